import type { DashboardData } from "../../course/export/dashboard.js";
import { counted } from "../../text/words.js";
import { button, element } from "../element.js";
import { panel } from "./panel.js";
import type { StudentTable } from "./student-table.js";

/** Ten bands of a tenth each, and one for full marks. */
const BANDS = 11;

export function spreadPanel({ students, maxScore }: DashboardData, table: StudentTable): HTMLElement {
  const scores = students.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const bandOf = (score: number): number =>
    score >= maxScore ? BANDS - 1 : Math.floor((score * 10) / maxScore + 1e-9);
  const counts = Array.from({ length: BANDS }, (_, band) => scores.filter((score) => bandOf(score) === band).length);
  const bars = counts.map((count, band) => {
    const from = rounded((band * maxScore) / 10);
    const range = band === BANDS - 1 ? "full marks" : `${from} to under ${rounded(((band + 1) * maxScore) / 10)}`;
    const label = `${range}: ${counted(count, "student")}`;
    return button(
      { class: "band", title: label, "aria-label": label },
      () => table.narrow(range, ({ score }) => score !== null && bandOf(score) === band),
      element("span", {}, count > 0 && String(count)),
      element("span", { class: "bar", style: `height:${(count / Math.max(1, ...counts)) * 11}rem` }),
      element("span", { class: "tick" }, from),
    );
  });
  const middle = scores.slice((scores.length - 1) >> 1, (scores.length >> 1) + 1);
  const figures = [
    ["Mean", mean(scores)],
    ["Median", mean(middle)],
    ["Out of", String(maxScore)],
    ["Late", String(students.filter(({ late }) => late).length)],
  ].map(([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value)));
  return panel(
    "spread",
    "Spread of marks",
    element("dl", {}, ...figures),
    element("div", { class: "histogram" }, ...bars),
  );
}

function mean(scores: readonly number[]): string {
  return scores.length === 0 ? "-" : rounded(scores.reduce((sum, score) => sum + score, 0) / scores.length);
}

function rounded(marks: number): string {
  return String(Math.round(marks * 100) / 100);
}
