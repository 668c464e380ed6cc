import { element } from "../element.js";

/** With any other type, a browser may add an ending to the name. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}
