import type { DashboardData } from "../../course/output/dashboard.js";
import { counted } from "../../maze-api/words.js";
import { element } from "../element.js";
import { embeddedData } from "../embedded-data.js";
import { causesPanel } from "./causes.js";
import { concernsPanel } from "./concerns.js";
import { Roster } from "./roster.js";
import { similarityPanel } from "./similarity.js";
import { spreadPanel } from "./spread.js";
import { StudentTable } from "./student-table.js";
import { testsPanel } from "./tests.js";

const data = embeddedData<DashboardData>();
const roster = new Roster(data.students);
const table = new StudentTable(data, roster);

const panels = [
  concernsPanel(data, roster),
  spreadPanel(data, table),
  testsPanel(data, table),
  causesPanel(data, roster, table),
  table.panel,
  similarityPanel(data, roster),
];

document.body.append(
  element(
    "header",
    {},
    element("h1", {}, data.title),
    element(
      "p",
      { class: "quiet" },
      `${counted(data.students.length, "submission")}. For staff only: it shows the final tests.`,
    ),
    element(
      "nav",
      { "aria-label": "Sections" },
      ...panels.map((panel) => element("a", { href: `#${panel.id}` }, panel.querySelector("h2")?.textContent ?? "")),
    ),
  ),
  element("main", {}, ...panels),
);
