import type { Assignment } from "../../grader/assignment.js";
import { oddOnly } from "./odd-only.js";
import { printsSummary, printsTiles, summaryFormat, tileFormat } from "./printing-checks.js";
import { createsGrid, createsObjects, mainCreates } from "./structure-checks.js";

/** A program builds a door maze out of its own classes, and prints it. It is given no `Maze`. */
export const doorPrintingAssignment: Assignment = {
  checks: [mainCreates, createsGrid, createsObjects, oddOnly, printsTiles, printsSummary, tileFormat, summaryFormat],
};
