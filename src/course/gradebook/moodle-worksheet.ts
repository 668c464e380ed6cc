import type { Timing } from "../../grader/deadline/lateness.js";
import type { Report } from "../../grader/report.js";
import { readDecimal, type Sheet, titleKey } from "../../io/csv.js";
import { InputError, type Place } from "../../io/input-error.js";
import { readTime } from "../../io/written-time.js";
import type { Gradebook, GradebookOptions, GradebookRow } from "./gradebook.js";
import { gradeColumn, moodleColumns, PARTICIPANT } from "./moodle-columns.js";
import { withUniqueIds } from "./unique-ids.js";

const OUR_COMMENT = "Autograder:";
/** "Draft (not submitted)" is the only status with brackets, in each language that was looked at. */
const DRAFT = /^[^-–—(]+\([^)\d]+\)\s*(?:[-–—]|$)/;

export function isMoodleHeader(titles: readonly string[]): boolean {
  return gradeColumn(titles) >= 0;
}

/** Every cell but the grade and the comment goes back as it came: Moodle checks "Last modified (grade)". */
export function moodleWorksheet(sheet: Sheet, options: GradebookOptions): Gradebook {
  const { file, header } = sheet;
  const at = moodleColumns(sheet);
  const column = header.cells[at.grade] ?? "";
  if (options.column !== undefined && titleKey(options.column) !== titleKey(column)) {
    throw new InputError("a Moodle worksheet is for one assignment, so leave out --column", { file });
  }
  const students = withUniqueIds(file, sheet.rows, { index: at.identifier, pattern: PARTICIPANT });
  const [first] = students;
  if (!first) throw new InputError("this worksheet has no students", { file });
  const points = readDecimal(first.cells[at.maximum] ?? "");
  if (points === undefined) {
    throw new InputError(`the maximum grade "${first.cells[at.maximum]}" is not clear as a number`, {
      file,
      line: first.line,
    });
  }
  const rows = students.map(({ id, line, cells }): GradebookRow => {
    const cell = (index: number): string => cells[index] ?? "";
    const [submitted, due] = [at.submitted, at.due].map((index) => (/\d/.test(cell(index)) ? cell(index) : undefined));
    const status = cell(at.status);
    const filled = (grade: string, report?: Report): string[] => {
      const row = cells.with(at.grade, grade).with(at.maximum, points.toFixed(2));
      const isOurs = cell(at.comments) === "" || cell(at.comments).startsWith(OUR_COMMENT);
      return at.comments >= 0 && isOurs ? row.with(at.comments, commentOn(report)) : row;
    };
    return {
      id,
      name: cell(at.name),
      otherIds: [at.idNumber, at.username, at.email].map(cell),
      grade: cell(at.grade),
      closed: /^(no|nein|non)$/i.test(cell(at.changeable)) ? "locked" : undefined,
      hasSubmitted: submitted !== undefined,
      isDraft: DRAFT.test(status),
      timing: timingOf({ submitted, due, status }, options, { file, line }),
      cells,
      filled,
    };
  });
  const [heading, groupColumn] = [[[...header.cells]], at.group < 0 ? undefined : at.group];
  return { kind: "moodle", file, column, points, pointsLine: first.line, heading, rows, groupColumn };
}

/** The sheet's times are in the time zone of whoever downloaded it, which is taken to be the rubric's. */
function timingOf(
  { submitted, due, status }: { submitted?: string; due?: string; status: string },
  options: GradebookOptions,
  place: Place,
): Timing {
  const { deadline, dateOrder } = options;
  const remarks = status.split(/\s+[-–—](?:\s+|$)/);
  // Moodle's own verdict can be told only in English.
  const flaggedLate = status.startsWith("Submitted") ? remarks.some((remark) => /\d.* late$/.test(remark)) : undefined;
  if (deadline?.dueMs === undefined) return { flaggedLate };
  const read = (text: string, role: "event" | "limit"): number => {
    const time = readTime(text, { timeZone: deadline.timeZone, role, dateOrder });
    if ("problem" in time) throw new InputError(time.problem, place);
    return time.ms;
  };
  // "Extension granted until: Wednesday, 11 March 2015, 6:00 PM" is the only remark with a date.
  const until = remarks.map((remark) => /^\D+: (.*\b\d{4}\b.*)$/.exec(remark)?.[1]).find(Boolean);
  // Once anyone has a date of their own, the others have the class's in that column, and that extends nothing.
  const ownDueMs = due === undefined ? undefined : read(due, "limit");
  const laterMs = ownDueMs !== undefined && ownDueMs > deadline.dueMs ? ownDueMs : undefined;
  const dueMs = until === undefined ? laterMs : Math.max(read(until, "limit"), laterMs ?? 0);
  return {
    flaggedLate,
    submittedMs: submitted === undefined ? undefined : read(submitted, "event"),
    extension: dueMs === undefined ? undefined : { dueMs },
  };
}

function commentOn(report: Report | undefined): string {
  if (!report) return `${OUR_COMMENT} no work was handed in.`;
  const deductions = report.deductions.map(({ marks, reason }) => ` Deducted ${marks}: ${reason}.`);
  return `${OUR_COMMENT} ${report.score} of ${report.maxScore}.${deductions.join("")}`;
}
