import type { Assignment } from "../../grader/assignment.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { allOf } from "../../text/words.js";
import { oddOnly } from "./odd-only.js";
import { printsSummary, printsTiles, summaryFormat, tileFormat } from "./printing-checks.js";
import { createsGrid, createsObjects, mainCreates } from "./structure-checks.js";

const CHECKS: Assignment["checks"] = [
  mainCreates,
  createsGrid,
  createsObjects,
  oddOnly,
  printsTiles,
  printsSummary,
  tileFormat,
  summaryFormat,
];
/** The checks read and change the source, and know the syntax of only these languages. */
const LANGUAGES = ["java", "ts", "js"];

/** A program builds a door maze out of its own classes, and prints it. It is given no `Maze`. */
export const doorPrintingAssignment: Assignment = {
  checks: CHECKS,
  read(rubric: Rubric): Rubric {
    const index = rubric.languages.findIndex((name) => !LANGUAGES.includes(name));
    const part = rubric.tests.flatMap(({ parts }) => parts).find(({ check }) => CHECKS.includes(check));
    if (index === -1 || !part) return rubric;
    const cause = `the check ${part.check.name} knows only ${allOf(LANGUAGES)}, so leave ${rubric.languages[index]} out of "languages"`;
    throw rubric.source.error(["languages"], cause);
  },
};
