import type { LineComment } from "../../grader/report.js";
import { type Site, withCallers } from "../../maze-api/trace.js";
import type { ColouredFile } from "../../reports/colour-code.js";
import { button, element } from "../element.js";
import { codeLines, lineOf } from "./code-lines.js";

/** Whatever shows the student's code beside a replay. */
export interface CodeView {
  readonly element: HTMLElement;
  show(at: Site | undefined, isMistake: boolean): void;
}

/** The student's code, with one line lit and its callers marked. It turns to whichever file that line is in. */
export class SourceView implements CodeView {
  readonly element: HTMLElement;
  readonly #title = element("h3");
  readonly #callers = element("p", { class: "callers" });
  readonly lines = element("ol", { class: "code", tabindex: "0", "aria-label": "Your code" });
  readonly #tabs: ReadonlyMap<ColouredFile, HTMLElement>;
  #file: ColouredFile | undefined;
  /** The student picked the open file, and so it stays open while it has a part in the moves. */
  #isChosen = false;
  #at: Site | undefined;
  #isMistake = false;
  #marked: HTMLElement[] = [];
  #comments: readonly LineComment[];

  constructor(sources: readonly ColouredFile[], comments: readonly LineComment[] = []) {
    this.#comments = comments;
    this.#tabs = new Map(sources.map((file) => [file, button({}, () => this.choose(file.path), file.path)]));
    this.element = element(
      "section",
      { class: "panel source" },
      element("div", { class: "heading" }, this.#title, this.#callers),
      sources.length > 1 &&
        element("div", { class: "files", role: "group", "aria-label": "Your files" }, ...this.#tabs.values()),
      this.lines,
    );
    this.element.hidden = sources.length === 0;
  }

  show(at: Site | undefined, isMistake: boolean): void {
    [this.#at, this.#isMistake] = [at, isMistake];
    this.#isChosen &&= !isMistake && (!at || this.#sitesHere().length > 0);
    if (!this.#isChosen) this.#open(this.#fileAt(at?.file) ?? this.#file ?? [...this.#tabs.keys()][0]);
    const links = (at?.callers ?? []).map(({ file, line }) =>
      button({}, () => this.choose(file, line), `called from ${file === at?.file ? "" : `${file}, `}line ${line}`),
    );
    this.#callers.replaceChildren(...links);
    this.#mark();
  }

  get file(): ColouredFile | undefined {
    return this.#file;
  }

  /** Each stands under its line. */
  showComments(comments: readonly LineComment[]): void {
    this.#comments = comments;
    for (const old of this.lines.querySelectorAll(".remark")) old.remove();
    for (const comment of comments) {
      const line = comment.file === this.#file?.path ? lineOf(comment, this.#file.text) : undefined;
      if (line) this.#lineAt(line)?.append(element("p", { class: "remark" }, comment.text));
    }
  }

  choose(path: string, line?: number): void {
    this.#isChosen = true;
    this.#open(this.#fileAt(path));
    this.#mark();
    const wanted = line && this.#lineAt(line);
    if (wanted) this.#scrollTo([wanted]);
  }

  #open(file: ColouredFile | undefined): void {
    if (!file || file === this.#file) return;
    // Scrolling lays the page out, which the first file can spare.
    if (this.#file) this.lines.scrollTop = 0;
    this.#file = file;
    this.lines.replaceChildren(...codeLines(file));
    this.showComments(this.#comments);
    for (const [own, tab] of this.#tabs) tab.setAttribute("aria-pressed", String(own === file));
  }

  #mark(): void {
    const at = this.#at;
    this.#title.textContent = at && this.#fileAt(at.file) ? `${at.file}, line ${at.line}` : (this.#file?.path ?? "");
    for (const line of this.#marked) {
      line.removeAttribute("aria-current");
      line.removeAttribute("class");
    }
    this.#marked = this.#sitesHere().flatMap((site) => {
      const line = this.#lineAt(site.line);
      if (site === at) line?.setAttribute("aria-current", "step");
      else line?.classList.add("caller");
      line?.classList.toggle("mistake", this.#isMistake);
      return line ?? [];
    });
    this.#scrollTo(this.#marked);
  }

  /** Brings the first line into view, and as many of the next as fit with it. */
  #scrollTo([first, ...rest]: readonly HTMLElement[]): void {
    if (!first) return;
    const box = this.lines;
    let [top, bottom] = [first.offsetTop, first.offsetTop + first.offsetHeight];
    for (const { offsetTop, offsetHeight } of rest) {
      const [above, below] = [Math.min(top, offsetTop), Math.max(bottom, offsetTop + offsetHeight)];
      if (below - above > box.clientHeight) break;
      [top, bottom] = [above, below];
    }
    const margin = first.offsetHeight;
    // scrollIntoView would move the whole page too, and on a phone take the board out of sight.
    if (top - margin < box.scrollTop || bottom + margin > box.scrollTop + box.clientHeight) {
      box.scrollTop = (top + bottom - box.clientHeight) / 2;
    }
  }

  /** The lit line and its callers, as far as they are in the open file. */
  #sitesHere(): Site[] {
    return withCallers(this.#at).filter(({ file }) => file === this.#file?.path);
  }

  #fileAt(path: string | undefined): ColouredFile | undefined {
    return [...this.#tabs.keys()].find((file) => file.path === path);
  }

  #lineAt(line: number): HTMLElement | undefined {
    const item = this.lines.children[line - 1];
    return item instanceof HTMLElement ? item : undefined;
  }
}
