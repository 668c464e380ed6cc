import type { DashboardData } from "../../course/export/dashboard.js";
import { element } from "../element.js";
import { causesPanel, concernsPanel, spreadPanel, testsPanel } from "./panels.js";
import { similarityPanel } from "./similar-work.js";
import type { StudentLinks } from "./student-links.js";
import { StudentTable } from "./student-table.js";

/** The class at a glance, for the offline dashboard and the marking app alike. */
export function classPanels(data: DashboardData, links: StudentLinks): HTMLElement[] {
  const table = new StudentTable(data, links);
  const panels = [
    concernsPanel(data, links),
    spreadPanel(data, table),
    testsPanel(data, table),
    causesPanel(data, links, table),
    table.panel,
    similarityPanel(data, links),
  ];
  table.restore();
  window.onpopstate = (): void => table.restore();
  return panels;
}

export function navigationTo(panels: readonly HTMLElement[]): HTMLElement {
  const links = panels.map((panel) =>
    element("a", { href: `#${panel.id}` }, panel.querySelector("h2")?.textContent ?? ""),
  );
  return element("nav", { "aria-label": "Sections" }, ...links);
}
