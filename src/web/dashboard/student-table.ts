import type { DashboardData, StudentRow } from "../../course/export/dashboard.js";
import { compareNaturally, counted } from "../../text/words.js";
import { button, element } from "../element.js";
import { panel } from "./panel.js";
import { matcher, wordsIn } from "./search.js";
import type { StudentLinks } from "./student-links.js";

/** Only so many rows are in the page at first, however large the class. */
const PAGE_ROWS = 100;

type SortKey = (student: StudentRow) => string | number;

const COLUMNS: Readonly<Record<string, SortKey>> = {
  Name: ({ name }) => name,
  Id: ({ id }) => id,
  Section: ({ section }) => section ?? "",
  Group: ({ group }) => group ?? "",
  Marks: ({ score }) => score ?? -1,
  Status: statusOf,
  "First cause": ({ cause }) => cause ?? "",
  Language: ({ language }) => language ?? "",
};

/** Each is shown only where some student has one. */
const MEMBERSHIPS = { Section: "section", Group: "group" } as const;
const STATUS_WORDS = "graded review error late";

/** All that says which rows are shown. It is kept in the page's history, so that Back finds the table as it was left. */
interface View {
  readonly search: string;
  /** A filter's label. */
  readonly filter?: string;
  readonly sort?: { readonly column: string; readonly sign: 1 | -1 };
  readonly showsAll?: boolean;
}

export class StudentTable {
  readonly panel: HTMLElement;
  readonly #links: StudentLinks;
  readonly #students: readonly { readonly student: StudentRow; readonly words: readonly string[] }[];
  readonly #keywords: ReadonlySet<string>;
  readonly #memberships: readonly (typeof MEMBERSHIPS)[keyof typeof MEMBERSHIPS][];
  readonly #filters = new Map<string, (student: StudentRow) => boolean>();
  readonly #headers: ReadonlyMap<string, HTMLElement>;
  readonly #body = element("tbody");
  readonly #scroller = element("div", { class: "scroller" });
  readonly #search = element("input", {
    type: "search",
    placeholder: "Name, id, status or cause",
    "aria-label": "Search",
    autocomplete: "off",
  });
  readonly #status = element("span", { class: "quiet", role: "status" });
  readonly #chip = button({ class: "chip", hidden: "" }, () => {
    this.#change({ filter: undefined });
    this.#search.focus();
  });
  readonly #more = button({ class: "chip" }, () => this.#show({ ...this.#view, showsAll: true }), "Show all");
  #view: View = { search: "" };

  constructor({ students }: DashboardData, links: StudentLinks) {
    this.#links = links;
    this.#students = students
      .toSorted((first, second) => compareNaturally(first.id, second.id))
      .map((student) => {
        const { name, id, cause, language, section, group } = student;
        return { student, words: wordsIn([name, id, statusOf(student), cause, language, section, group].join(" ")) };
      });
    this.#keywords = new Set(wordsIn([STATUS_WORDS, ...new Set(students.map(({ language }) => language))].join(" ")));
    const isUsed = ([, key]: [string, "section" | "group"]): boolean => students.some((student) => student[key]);
    const shown = new Map(Object.entries(MEMBERSHIPS).filter(isUsed));
    this.#memberships = [...shown.values()];
    const titles = Object.keys(COLUMNS).filter((title) => !(title in MEMBERSHIPS) || shown.has(title));
    this.#headers = new Map(titles.map((title) => [title, this.#header(title)]));
    const head = element("tr", {}, ...this.#headers.values(), element("th", { scope: "col" }, "Student's view"));
    this.#scroller.append(element("table", {}, element("thead", {}, head), this.#body));
    this.#search.addEventListener("input", () => this.#change({ search: this.#search.value }));
    const tools = element("div", { class: "tools" }, this.#search, this.#chip, this.#status);
    this.panel = panel("students", "Students", tools, this.#scroller, this.#more);
  }

  /** Gives what a bar or a card does: it shows only the students behind it. */
  narrowing(label: string, filter: (student: StudentRow) => boolean): () => void {
    this.#filters.set(label, filter);
    return (): void => {
      this.#change({ filter: label, search: "" });
      this.#chip.focus({ preventScroll: true });
      this.panel.scrollIntoView();
    };
  }

  /** To be called once every filter is known, and when the page's history moves. A jump within the page keeps the view. */
  restore(): void {
    const kept: View | undefined = history.state?.table;
    this.#show(kept ?? this.#view);
  }

  #header(column: string): HTMLElement {
    const sort = (): void => {
      const { sort } = this.#view;
      this.#change({ sort: { column, sign: sort?.column === column && sort.sign > 0 ? -1 : 1 } });
    };
    return element("th", { scope: "col", class: column === "Marks" ? "number" : "" }, button({}, sort, column));
  }

  #change(change: Partial<View>): void {
    this.#show({ ...this.#view, showsAll: false, ...change });
    this.#scroller.scrollTop = 0;
  }

  #show(view: View): void {
    this.#view = view;
    history.replaceState({ ...history.state, table: view }, "");
    const { search, filter: label = "", sort, showsAll } = view;
    const [filter, matches] = [this.#filters.get(label), matcher(search, this.#keywords)];
    const shown = this.#students.filter(({ student }) => filter?.(student) ?? true);
    // Word by word, "Lab 2" would also find a student of Lab 1 with a 2 in their id.
    const inSection = shown.filter(
      ({ student: { section } }) => section && `${wordsIn(section)}` === `${wordsIn(search)}`,
    );
    const found =
      inSection.length > 0 && wordsIn(search).length > 1 ? inSection : shown.filter(({ words }) => matches(words));
    const key = COLUMNS[sort?.column ?? ""];
    if (sort && key) {
      found.sort((first, second) => {
        const [a, b] = [key(first.student), key(second.student)];
        return sort.sign * (typeof a === "number" && typeof b === "number" ? a - b : compareNaturally(`${a}`, `${b}`));
      });
    }
    for (const [column, header] of this.#headers) {
      if (column === sort?.column) header.setAttribute("aria-sort", sort.sign > 0 ? "ascending" : "descending");
      else header.removeAttribute("aria-sort");
    }
    if (this.#search.value !== search) this.#search.value = search;
    this.#chip.hidden = !filter;
    this.#chip.textContent = `${label} ×`;
    this.#chip.setAttribute("aria-label", `Remove the filter: ${label}`);
    const isCut = !showsAll && found.length > PAGE_ROWS;
    this.#body.replaceChildren(...(isCut ? found.slice(0, PAGE_ROWS) : found).map(({ student }) => this.#row(student)));
    this.#status.textContent = `${isCut ? `The first ${PAGE_ROWS} of ` : ""}${counted(found.length, "student")}`;
    this.#more.hidden = !isCut;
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
