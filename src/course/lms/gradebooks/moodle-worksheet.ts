import { type Deadline, NO_DEADLINE } from "../../../grader/deadline.js";
import type { Report } from "../../../grader/report.js";
import { readDecimal, type Sheet, titleKey } from "../../../io/csv.js";
import { deductionText } from "../../../reports/text.js";
import { InputError } from "../../../text/errors.js";
import { groupedBy } from "../../../text/maps.js";
import { readTime, timeText } from "../../../text/written-time.js";
import { type Gradebook, type GradebookOptions, type GradebookRow, withUniqueIds } from "./gradebook.js";
import { gradeColumn, moodleColumns, PARTICIPANT } from "./moodle-columns.js";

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
    const cause = `the maximum grade "${first.cells[at.maximum]}" is not clear as a number`;
    throw new InputError(cause, { file, line: first.line });
  }
  const { deadline, dateOrder } = options;
  const timeIn = (text: string | undefined, role: "event" | "limit", line: number): number | undefined => {
    if (deadline?.dueMs === undefined || !text || !/\d/.test(text)) return undefined;
    // The sheet's times are in the time zone of whoever downloaded it, which is taken to be the rubric's.
    const time = readTime(text, { timeZone: deadline.timeZone, role, dateOrder });
    if ("problem" in time) throw new InputError(time.problem, { file, line });
    return time.ms;
  };
  const dates = students.map(({ cells, line }) => timeIn(cells[at.due], "limit", line));
  const { ownMs, remarks } = ownDueDates(dates, deadline);
  const rows = students.map(({ id, line, cells }, position): GradebookRow => {
    const cell = (index: number): string => cells[index] ?? "";
    const status = cell(at.status);
    const { flaggedLate, extendedUntil } = readStatus(status);
    const laterMs = [ownMs[position], timeIn(extendedUntil, "limit", line)].filter((ms) => ms !== undefined);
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
      hasSubmitted: /\d/.test(cell(at.submitted)),
      isDraft: DRAFT.test(status),
      timing: {
        flaggedLate,
        submittedMs: timeIn(cell(at.submitted), "event", line),
        extension: laterMs.length > 0 ? { dueMs: Math.max(...laterMs) } : undefined,
      },
      cells,
      filled,
    };
  });
  const [heading, groupColumn] = [[[...header.cells]], at.group < 0 ? undefined : at.group];
  return { kind: "moodle", file, column, points, pointsLine: first.line, heading, rows, groupColumn, remarks };
}

function readStatus(status: string): { flaggedLate?: boolean; extendedUntil?: string } {
  const remarks = status.split(/\s+[-–—](?:\s+|$)/);
  return {
    // Moodle's own verdict can be told only in English.
    flaggedLate: status.startsWith("Submitted") ? remarks.some((remark) => /\d.* late$/.test(remark)) : undefined,
    // "Extension granted until: Wednesday, 11 March 2015, 6:00 PM" is the only remark with a date.
    extendedUntil: remarks.map((remark) => /^\D+: (.*\b\d{4}\b.*)$/.exec(remark)?.[1]).find(Boolean),
  };
}

/**
 * Of each student's due date, those that are extensions. Once anyone has a date of their own, the others have the
 * class's in that column, which extends nothing even if it is later than the rubric's.
 */
function ownDueDates(
  dates: readonly (number | undefined)[],
  { dueMs = Infinity, timeZone }: Deadline = NO_DEADLINE,
): { ownMs: (number | undefined)[]; remarks: string[] } {
  const isShared = ({ length }: readonly unknown[]): boolean => length > 1 && length * 2 > dates.length;
  const [usualMs] = [...groupedBy(dates, (ms) => ms).values()].find(isShared) ?? [];
  // Where someone has the rubric's date, that is the class's, however many have another.
  const classMs = usualMs !== undefined && usualMs > dueMs && !dates.includes(dueMs) ? usualMs : undefined;
  const ownMs = dates.map((ms) => (ms !== undefined && ms > dueMs && ms !== classMs ? ms : undefined));
  if (classMs === undefined) return { ownMs, remarks: [] };
  const [theirs, ours] = [classMs, dueMs].map((ms) => timeText(ms, timeZone));
  return {
    ownMs,
    remarks: [`Moodle has ${theirs} for most of the class, but lateness goes by the rubric's "due", ${ours}.`],
  };
}

function commentOn(report: Report | undefined): string {
  if (!report) return `${OUR_COMMENT} no work was handed in.`;
  const deductions = report.deductions.map((one) => ` ${deductionText(one)}.`);
  return `${OUR_COMMENT} ${report.score} of ${report.maxScore}.${deductions.join("")}`;
}
