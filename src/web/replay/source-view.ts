import type { Site } from "../../maze-api/trace.js";
import type { SourceFile } from "../../sandbox/program.js";
import { element } from "../element.js";

const MAX_LINES = 5000;

/** The student's code, with one line lit. It turns to whichever file that line is in. */
export class SourceView {
  readonly #title = element("h3");
  readonly #lines = element("ol", { class: "code", tabindex: "0", "aria-label": "Your code" });
  readonly element: HTMLElement = element("section", { class: "panel source" }, this.#title, this.#lines);
  readonly #sources: readonly SourceFile[];
  #file: SourceFile | undefined;
  #lit: Element | undefined;

  constructor(sources: readonly SourceFile[]) {
    this.#sources = sources;
    this.element.hidden = sources.length === 0;
  }

  show(at: Site | undefined, isMistake: boolean): void {
    const file = this.#sources.find(({ path }) => path === at?.file) ?? this.#file ?? this.#sources[0];
    if (file && file !== this.#file) this.#open(file);
    this.#lit?.removeAttribute("aria-current");
    this.#lit?.removeAttribute("class");
    const line = at && at.file === file?.path ? this.#lines.children[at.line - 1] : undefined;
    this.#lit = line;
    this.#title.textContent = `${file?.path ?? ""}${line ? `, line ${at?.line}` : ""}`;
    if (!(line instanceof HTMLElement)) return;
    line.setAttribute("aria-current", "step");
    line.classList.toggle("mistake", isMistake);
    // scrollIntoView would move the whole page too, and on a phone take the board out of sight.
    const box = this.#lines;
    const offset = line.offsetTop - box.scrollTop;
    if (offset < line.offsetHeight || offset > box.clientHeight - 3 * line.offsetHeight) {
      box.scrollTop = line.offsetTop - box.clientHeight / 2;
    }
  }

  #open(file: SourceFile): void {
    this.#file = file;
    const lines = file.text.trimEnd().split("\n");
    this.#lines.replaceChildren(...lines.slice(0, MAX_LINES).map((text) => element("li", {}, text)));
    if (lines.length > MAX_LINES) this.#lines.append(element("li", {}, "[the rest is not shown]"));
  }
}
