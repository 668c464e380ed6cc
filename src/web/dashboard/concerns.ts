import type { ConcernSection } from "../../course/concerns.js";
import type { DashboardData } from "../../course/output/dashboard.js";
import { element } from "../element.js";
import { disclosure, panel } from "./panel.js";
import type { Roster } from "./roster.js";

const OPEN_UP_TO = 6;

export function concernsPanel({ concerns }: DashboardData, roster: Roster): HTMLElement {
  const sections = concerns.map((section) => {
    const count = section.lines.reduce((sum, { students }) => sum + Math.max(1, students.length), 0);
    const summary = [element("span", { class: `count ${section.kind}` }, String(count)), ` ${section.title}`];
    return disclosure(summary, () => [list(section, roster)], count <= OPEN_UP_TO && section.kind !== "note");
  });
  const empty = sections.length === 0 && element("p", { class: "quiet" }, "Nothing does.");
  return panel("attention", "What needs a person", empty, ...sections);
}

function list({ lines }: ConcernSection, roster: Roster): HTMLElement {
  const items = lines.map(({ students, detail }) => {
    const names = students.flatMap(({ id, name }, index) => [
      index > 0 && ", ",
      roster.link(id, roster.label(id, name)),
    ]);
    return element("li", {}, ...names, students.length > 0 && detail !== "" && ": ", detail);
  });
  return element("ul", {}, ...items);
}
