import type { DashboardData, StudentRow } from "../../course/export/dashboard.js";
import { counted, inPlainLetters } from "../../text/words.js";
import { button, element } from "../element.js";
import { panel } from "./panel.js";

/** Only so many rows are in the page at first, however large the class. */
const PAGE_ROWS = 100;

type SortKey = (student: StudentRow) => string | number;

const COLUMNS: Readonly<Record<string, SortKey>> = {
  Name: ({ name }) => name,
  Id: ({ id }) => id,
  Marks: ({ score }) => score ?? -1,
  Status: statusOf,
  "First cause": ({ cause }) => cause ?? "",
  Language: ({ language }) => language ?? "",
};

/** Each is shown only where some student has one. */
const MEMBERSHIPS = { Section: "section", Group: "group" } as const;

const collator = new Intl.Collator(undefined, { numeric: true });

export class StudentTable {
  readonly panel: HTMLElement;
  readonly #links: StudentLinks;
  readonly #students: { readonly student: StudentRow; readonly words: string }[];
  readonly #memberships: readonly (typeof MEMBERSHIPS)[keyof typeof MEMBERSHIPS][];
  readonly #body = element("tbody");
  readonly #search = element("input", {
    type: "search",
    placeholder: "Name, id, status or cause",
    "aria-label": "Search",
  });
  readonly #status = element("span", { class: "quiet", role: "status" });
  readonly #chip = button({ class: "chip", hidden: "" }, () => this.#clearFilter());
  readonly #more = button({ class: "chip" }, () => this.#show(Number.POSITIVE_INFINITY), "Show all");
  #filter: ((student: StudentRow) => boolean) | undefined;

  constructor({ students }: DashboardData, links: StudentLinks) {
    this.#links = links;
    this.#students = students.map((student) => {
      const { name, id, cause = "", language = "", section = "", group = "" } = student;
      return {
        student,
        words: inPlainLetters([name, id, statusOf(student), cause, language, section, group].join(" ")),
      };
    });
    const shown = Object.entries(MEMBERSHIPS).filter(([, key]) => students.some((student) => student[key]));
    this.#memberships = shown.map(([, key]) => key);
    const extras = shown.map(([title, key]): [string, SortKey] => [
      title,
      (student: StudentRow): string => student[key] ?? "",
    ]);
    const headers = Object.entries(COLUMNS)
      .toSpliced(2, 0, ...extras)
      .map(([title, key]) => {
        const header: HTMLElement = element(
          "th",
          { scope: "col", class: title === "Marks" ? "number" : "" },
          button({}, () => this.#sort(header, key), title),
        );
        return header;
      });
    const head = element("thead", {}, element("tr", {}, ...headers, element("th", { scope: "col" }, "Student's view")));
    this.#search.addEventListener("input", () => this.#show());
    this.panel = panel(
      "students",
      "Students",
      element("div", { class: "tools" }, this.#search, this.#chip, this.#status),
      element("div", { class: "scroller" }, element("table", {}, head, this.#body)),
      this.#more,
    );
    this.#show();
  }

  /** Shows only the students behind a bar or a card. */
  narrow(label: string, filter: (student: StudentRow) => boolean): void {
    this.#filter = filter;
    this.#search.value = "";
    this.#chip.textContent = `${label} ×`;
    this.#chip.setAttribute("aria-label", `Remove the filter: ${label}`);
    this.#chip.hidden = false;
    this.#show();
    this.#chip.focus({ preventScroll: true });
    this.panel.scrollIntoView();
  }

  #clearFilter(): void {
    this.#filter = undefined;
    this.#chip.hidden = true;
    this.#search.focus();
    this.#show();
  }

  #sort(header: HTMLElement, key: SortKey): void {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of this.panel.querySelectorAll("th")) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    this.#students.sort((first, second) => {
      const [a, b] = [key(first.student), key(second.student)];
      return sign * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`));
    });
    this.#show();
  }

  #show(limit = PAGE_ROWS): void {
    const wanted = inPlainLetters(this.#search.value).split(/\s+/);
    const found = this.#students.filter(
      ({ student, words }) => (this.#filter?.(student) ?? true) && wanted.every((word) => words.includes(word)),
    );
    this.#body.replaceChildren(...found.slice(0, limit).map(({ student }) => this.#row(student)));
    this.#status.textContent = `${found.length > limit ? `The first ${limit} of ` : ""}${counted(found.length, "student")}`;
    this.#more.hidden = found.length <= limit;
  }

  #row(student: StudentRow): HTMLElement {
    const { id, name, score, cause, language } = student;
    return element(
      "tr",
      {},
      element("td", {}, this.#links.link(id, name)),
      element("td", {}, id),
      ...this.#memberships.map((key) => element("td", {}, student[key])),
      element("td", { class: "number" }, String(score ?? "-")),
      ...[statusOf(student), cause, language].map((text) => element("td", {}, text)),
      element("td", {}, this.#links.link(id, "feedback", { folder: "feedback" })),
    );
  }
}

function statusOf({ status, late }: StudentRow): string {
  return late ? `${status}, late` : status;
}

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
