import { gunzipSync } from "fflate";

/** Files of the build, each gzipped and in base64, by their paths below dist/. A page on a disk can fetch nothing. */
export type PackedFiles = Readonly<Record<string, string>>;

export const WORKER_FILE = "playground/worker.js";
export const NOTICES_FILE = "THIRD-PARTY-NOTICES.txt";

export function unpack(files: PackedFiles, name: string): Uint8Array<ArrayBuffer> {
  if (files[name] === undefined) throw new Error(`This page does not have ${name}`);
  const characters = atob(files[name]);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return gunzipSync(bytes) as Uint8Array<ArrayBuffer>;
}
