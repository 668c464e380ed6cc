import type { DashboardData } from "../../course/export/dashboard.js";
import { button, element } from "../element.js";
import { panel } from "./panel.js";
import type { StudentTable } from "./student-table.js";

const STATUSES = ["passed", "review", "failed", "skipped", "error"] as const;

export function testsPanel({ tests, students }: DashboardData, table: StudentTable): HTMLElement {
  const rows = tests.map(({ id, title, isFinal, counts }, index) => {
    const present = STATUSES.filter((status) => counts[status]);
    const words = present.map((status) => `${counts[status]} ${status}`).join(", ");
    // A fault of ours says nothing of how hard a test is.
    const graded = students.length - (counts.error ?? 0);
    return button(
      { class: "rate", title: `${title}: ${words}` },
      () => table.narrow(`did not pass ${id}`, ({ missed }) => missed.includes(index)),
      element("span", {}, id, isFinal && element("small", { class: "quiet" }, " final")),
      element(
        "span",
        { class: "stack", role: "img", "aria-label": words },
        ...present.map((status) => element("span", { class: status, style: `flex:${counts[status]}` })),
      ),
      element("span", { class: "number" }, graded > 0 ? `${Math.floor(((counts.passed ?? 0) * 100) / graded)}%` : "-"),
    );
  });
  const legend = STATUSES.filter((status) => tests.some(({ counts }) => counts[status])).map((status) =>
    element("span", {}, element("i", { class: status }), status),
  );
  return panel("tests", "Pass rates", ...rows, element("p", { class: "legend quiet" }, ...legend));
}
