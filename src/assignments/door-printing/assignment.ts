import type { Assignment } from "../../grader/assignment.js";
import { createsGrid } from "./creates-grid.js";
import { createsObjects } from "./creates-objects.js";
import { summaryFormat, tileFormat } from "./exact-format.js";
import { mainCreates } from "./main-creates.js";
import { oddOnly } from "./odd-only.js";
import { printsSummary } from "./prints-summary.js";
import { printsTiles } from "./prints-tiles.js";

/** A program builds a door maze out of its own classes, and prints it. It is given no `Maze`. */
export const doorPrintingAssignment: Assignment = {
  checks: [mainCreates, createsGrid, createsObjects, oddOnly, printsTiles, printsSummary, tileFormat, summaryFormat],
};
