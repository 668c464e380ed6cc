import type { StudentRow } from "../../course/export/dashboard.js";
import { compareNaturally } from "../../text/words.js";
import { button, element } from "../element.js";

interface Destination {
  readonly folder?: "replays" | "feedback";
  readonly test?: string;
}

type AddressOf = (student: StudentRow, to: Destination) => string;

/** Links to the students' pages, which are files beside the dashboard and screens in the marking app. */
export class StudentLinks {
  readonly #byId: ReadonlyMap<string, StudentRow>;
  readonly #addressOf: AddressOf;

  constructor(students: readonly StudentRow[], addressOf: AddressOf) {
    this.#byId = new Map(students.map((student) => [student.id, student]));
    this.#addressOf = addressOf;
  }

  label(id: string, name = this.#byId.get(id)?.name ?? id): string {
    return name === id ? id : `${name} (${id})`;
  }

  /** Plain text for someone who handed nothing in. */
  link(id: string, text: string, to: Destination = {}): HTMLElement {
    const student = this.#byId.get(id);
    return student ? element("a", { href: this.#addressOf(student, to) }, text) : element("span", {}, text);
  }

  /** A long list shows its start, and the rest when asked. */
  list(students: readonly { readonly id: string; readonly name?: string }[]): HTMLElement {
    const inOrder = students.toSorted((first, second) => compareNaturally(first.id, second.id));
    const names = (some: typeof students): (Node | string)[] =>
      some.flatMap(({ id, name }) => [", ", this.link(id, this.label(id, name))]).slice(1);
    const list = element("span", {}, ...names(inOrder.slice(0, LISTED)));
    const showAll = (): void => list.replaceChildren(...names(inOrder));
    if (inOrder.length > LISTED)
      list.append(" ", button({ class: "chip" }, showAll, `and ${inOrder.length - LISTED} more`));
    return list;
  }
}

const LISTED = 12;
