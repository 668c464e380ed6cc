import type { DashboardData } from "../../course/export/dashboard.js";
import { counted } from "../../text/words.js";
import { button, element } from "../element.js";
import { panel } from "./panel.js";
import type { StudentLinks } from "./student-links.js";
import type { StudentTable } from "./student-table.js";

export function causesPanel({ causes }: DashboardData, links: StudentLinks, table: StudentTable): HTMLElement {
  const cards = causes.map(({ code, count, example: { id, test, finding } }) => {
    const place = finding.file && `${finding.file}${finding.line ? `:${finding.line}` : ""}`;
    const narrow = (): void => table.narrow(`first cause ${code}`, ({ cause }) => cause === code);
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
