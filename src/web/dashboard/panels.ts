import type { ConcernSection } from "../../course/concerns.js";
import type { DashboardData } from "../../course/export/dashboard.js";
import { meanOf, roundMarks } from "../../grader/marks.js";
import { counted } from "../../text/words.js";
import { button, element } from "../element.js";
import { disclosure, panel } from "./panel.js";
import type { StudentLinks } from "./student-links.js";
import type { StudentTable } from "./student-table.js";

const OPEN_UP_TO = 6;

export function concernsPanel({ concerns }: DashboardData, links: StudentLinks): HTMLElement {
  const sections = concerns.map((section) => {
    const count = section.lines.reduce((sum, { students }) => sum + Math.max(1, students.length), 0);
    const summary = [element("span", { class: `count ${section.kind}` }, String(count)), ` ${section.title}`];
    return disclosure(
      summary,
      () => [list(section, links)],
      section.lines.length <= OPEN_UP_TO && section.kind !== "note",
    );
  });
  const empty = sections.length === 0 && element("p", { class: "quiet" }, "Nothing does.");
  return panel("attention", "What needs a person", empty, ...sections);
}

function list({ lines }: ConcernSection, links: StudentLinks): HTMLElement {
  const items = lines.map(({ students, detail }) => {
    return element("li", {}, links.list(students), students.length > 0 && detail !== "" && ": ", detail);
  });
  return element("ul", {}, ...items);
}

/** Ten bands of a tenth each, and one for full marks. */
const BANDS = 11;

export function spreadPanel({ students, maxScore }: DashboardData, table: StudentTable): HTMLElement {
  const scores = students.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const bandOf = (score: number): number =>
    score >= maxScore ? BANDS - 1 : Math.floor((score * 10) / maxScore + 1e-9);
  const counts = Array.from({ length: BANDS }, (_, band) => scores.filter((score) => bandOf(score) === band).length);
  const bars = counts.map((count, band) => {
    const from = String(roundMarks((band * maxScore) / 10));
    const range = band === BANDS - 1 ? "full marks" : `${from} to under ${roundMarks(((band + 1) * maxScore) / 10)}`;
    const label = `${range}: ${counted(count, "student")}`;
    return button(
      { class: "band", title: label, "aria-label": label },
      table.narrowing(range, ({ score }) => score !== null && bandOf(score) === band),
      element("span", {}, count > 0 && String(count)),
      element("span", { class: "bar", style: `height:${(count / Math.max(1, ...counts)) * 11}rem` }),
      element("span", { class: "tick" }, from),
    );
  });
  const middle = scores.slice((scores.length - 1) >> 1, (scores.length >> 1) + 1);
  const figures = [
    ["Mean", scores.length > 0 ? meanOf(scores) : "-"],
    ["Median", scores.length > 0 ? meanOf(middle) : "-"],
    ["Out of", String(maxScore)],
    ["Late", String(students.filter(({ late }) => late).length)],
  ].map(([term, value]) => element("div", {}, element("dt", {}, `${term}`), element("dd", {}, `${value}`)));
  const histogram = element("div", { class: "histogram" }, ...bars);
  return panel("spread", "Spread of marks", element("dl", {}, ...figures), histogram);
}

const STATUSES = ["passed", "marked", "review", "failed", "skipped", "error"] as const;

export function testsPanel({ tests, students }: DashboardData, table: StudentTable): HTMLElement {
  const rows = tests.map(({ id, title, isFinal, isManual, counts }, index) => {
    const present = STATUSES.filter((status) => counts[status]);
    const words = present.map((status) => `${counts[status]} ${status}`).join(", ");
    // A fault of ours says nothing of how hard a test is.
    const graded = students.length - (counts.error ?? 0);
    const stack = present.map((status) => element("span", { class: status, style: `flex:${counts[status]}` }));
    return button(
      { class: "rate", title: `${title}: ${words}` },
      table.narrowing(`${isManual ? "not marked for" : "did not pass"} ${id}`, ({ missed }) => missed.includes(index)),
      element(
        "span",
        {},
        id,
        (isFinal || isManual) && element("small", { class: "quiet" }, isManual ? " manual" : " final"),
      ),
      element("span", { class: "stack", role: "img", "aria-label": words }, ...stack),
      element(
        "span",
        { class: "number" },
        graded > 0 ? `${Math.floor(((counts[isManual ? "marked" : "passed"] ?? 0) * 100) / graded)}%` : "-",
      ),
    );
  });
  const legend = STATUSES.filter((status) => tests.some(({ counts }) => counts[status])).map((status) =>
    element("span", {}, element("i", { class: status }), status),
  );
  return panel("tests", "Pass rates", ...rows, element("p", { class: "legend quiet" }, ...legend));
}

export function causesPanel({ causes }: DashboardData, links: StudentLinks, table: StudentTable): HTMLElement {
  const cards = causes.map(({ code, count, example: { id, test, finding } }) => {
    const place = finding.file && `${finding.file}${finding.line ? `:${finding.line}` : ""}`;
    const narrow = table.narrowing(`first cause ${code}`, ({ cause }) => cause === code);
    return element(
      "article",
      {},
      element("h3", {}, code, button({ class: "chip" }, narrow, counted(count, "student"))),
      element("p", { class: "message" }, finding.message),
      place && element("pre", {}, `${place}  ${finding.source?.trim() ?? ""}`),
      element("p", {}, links.link(id, `Example: ${links.label(id)} on ${test}`, { test })),
    );
  });
  const body =
    cards.length > 0
      ? element("div", { class: "cards" }, ...cards)
      : element("p", { class: "quiet" }, "There are none.");
  return panel("causes", "Mistakes by first cause", body);
}
