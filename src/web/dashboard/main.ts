import type { DashboardData } from "../../course/export/dashboard.js";
import { counted } from "../../text/words.js";
import { element, embeddedData } from "../element.js";
import { causesPanel, concernsPanel, similarityPanel, spreadPanel, testsPanel } from "./panels.js";
import { StudentLinks, StudentTable } from "./student-table.js";

const data = embeddedData<DashboardData>();
const links = new StudentLinks(data.students);
const table = new StudentTable(data, links);

const panels = [
  concernsPanel(data, links),
  spreadPanel(data, table),
  testsPanel(data, table),
  causesPanel(data, links, table),
  table.panel,
  similarityPanel(data, links),
];

const about = `${counted(data.students.length, "submission")}. For staff only: it shows the final tests.`;
const sections = panels.map((panel) =>
  element("a", { href: `#${panel.id}` }, panel.querySelector("h2")?.textContent ?? ""),
);
const nav = element("nav", { "aria-label": "Sections" }, ...sections);
const header = element("header", {}, element("h1", {}, data.title), element("p", { class: "quiet" }, about), nav);
document.body.append(header, element("main", {}, ...panels));
