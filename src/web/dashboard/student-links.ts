import type { StudentRow } from "../../course/export/dashboard.js";
import { element } from "../element.js";

/** Links to the students' pages. */
export class StudentLinks {
  readonly #byId: ReadonlyMap<string, StudentRow>;

  constructor(students: readonly StudentRow[]) {
    this.#byId = new Map(students.map((student) => [student.id, student]));
  }

  label(id: string, name = this.#byId.get(id)?.name ?? id): string {
    return name === id ? id : `${name} (${id})`;
  }

  /** Plain text for someone who handed nothing in. */
  link(id: string, text: string, to: { folder?: "replays" | "feedback"; test?: string } = {}): HTMLElement {
    const file = this.#byId.get(id)?.file;
    if (file === undefined) return element("span", {}, text);
    const anchor = to.test === undefined ? "" : `#${encodeURIComponent(to.test)}`;
    return element("a", { href: `${to.folder ?? "replays"}/${encodeURIComponent(file)}.html${anchor}` }, text);
  }
}
