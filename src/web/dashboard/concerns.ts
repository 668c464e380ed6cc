import type { ConcernSection } from "../../course/concerns.js";
import type { DashboardData } from "../../course/export/dashboard.js";
import { element } from "../element.js";
import { disclosure, panel } from "./panel.js";
import type { StudentLinks } from "./student-links.js";

const OPEN_UP_TO = 6;

export function concernsPanel({ concerns }: DashboardData, links: StudentLinks): HTMLElement {
  const sections = concerns.map((section) => {
    const count = section.lines.reduce((sum, { students }) => sum + Math.max(1, students.length), 0);
    const summary = [element("span", { class: `count ${section.kind}` }, String(count)), ` ${section.title}`];
    return disclosure(summary, () => [list(section, links)], count <= OPEN_UP_TO && section.kind !== "note");
  });
  const empty = sections.length === 0 && element("p", { class: "quiet" }, "Nothing does.");
  return panel("attention", "What needs a person", empty, ...sections);
}

function list({ lines }: ConcernSection, links: StudentLinks): HTMLElement {
  const items = lines.map(({ students, detail }) => {
    const names = students.flatMap(({ id, name }, index) => [index > 0 && ", ", links.link(id, links.label(id, name))]);
    return element("li", {}, ...names, students.length > 0 && detail !== "" && ": ", detail);
  });
  return element("ul", {}, ...items);
}
