import { roundMarks } from "../../../grader/marks.js";
import type { Report } from "../../../grader/report.js";
import { readDecimal } from "../../../io/csv.js";
import { csvText } from "../../../reports/csv-text.js";
import type { Concern } from "../../concerns.js";
import { hasGroups } from "../downloads/download.js";
import type { ClassList } from "../roster/place-students.js";
import type { Gradebook, GradebookRow } from "./gradebook.js";

export interface FilledGradebook {
  readonly text: string;
  readonly marked: number;
  readonly concerns: readonly Concern[];
}

const TEAMMATE_WARNING = "if this is group work, a teammate's 0 can replace the whole group's mark in Canvas.";

/** A row with no final mark is left out, since a blank cell would erase a grade. */
export function fillGradebook(
  gradebook: Gradebook,
  classList: ClassList,
  reports: readonly Report[],
  missing: "skip" | "zero",
): FilledGradebook {
  const byRow = new Map(reports.map((report) => [classList.rows.get(report.id), report]));
  const concerns: Concern[] = classList.download.students
    .filter(({ id }) => !classList.rows.has(id))
    .map(({ id, name, whyNoRow }) => ({ kind: "no-student", id, name, detail: whyNoRow }));
  const warningFor = zeroWarnings(gradebook, classList);
  let marked = 0;
  const rows = gradebook.rows.flatMap((row) => {
    const report = byRow.get(row);
    const { grade, concern } = report
      ? withWork(row, report, gradebook.points)
      : withoutWork(row, missing, { whyNoZero: classList.withheldZeros.get(row), warning: warningFor(row) });
    const who = { id: report?.id ?? row.id, name: row.name || row.id };
    if (concern) concerns.push({ ...concern, ...who });
    if (report && row.isDraft) concerns.push({ kind: "draft", ...who });
    if (grade !== undefined) marked++;
    if (row.closed === "excused" && gradebook.kind === "canvas") return [row.filled("EX")];
    return grade === undefined ? [] : [row.filled(String(grade), report)];
  });
  const text = csvText([...gradebook.heading, ...rows], { quotesAll: gradebook.kind === "blackboard" });
  return { text, marked, concerns };
}

/** What to check before a row's 0 is uploaded. A roster vouches only for the students whom it names. */
function zeroWarnings({ kind }: Gradebook, classList: ClassList): (row: GradebookRow) => string | undefined {
  const { download, roster, rows, absent } = classList;
  if (kind === "canvas" && (download.kind === "canvas" || (roster && hasGroups(download)))) {
    const remedy = roster ? "The roster does not name this student" : "Name the groups with --roster";
    const named = new Set(absent.map(({ row }) => row));
    return (row: GradebookRow): string | undefined => (named.has(row) ? undefined : `${TEAMMATE_WARNING} ${remedy}`);
  }
  const mayBeTheirs = download.kind !== kind && !roster && download.students.some(({ id }) => !rows.has(id));
  return (): string | undefined => (mayBeTheirs ? "check that the work with no student is not theirs" : undefined);
}

interface RowOutcome {
  readonly grade?: number;
  readonly concern?: Concern;
}

function withWork(
  { closed, grade: old }: GradebookRow,
  { status, score, maxScore }: Report,
  points: number,
): RowOutcome {
  if (closed) return { concern: { kind: "left-out", detail: `the gradebook says ${closed}` } };
  if (score === null) return { concern: { kind: "left-out", detail: "the grader failed" } };
  if (status === "review") return { concern: { kind: "left-out", detail: "a review is open" } };
  const grade = points === maxScore ? score : roundMarks((score * points) / maxScore);
  const isSame = /^-?$/.test(old) || readDecimal(old) === grade;
  return { grade, concern: isSame ? undefined : { kind: "replaced", detail: `${old} becomes ${grade}` } };
}

function withoutWork(
  row: GradebookRow,
  missing: "skip" | "zero",
  { whyNoZero, warning }: { whyNoZero?: string; warning?: string },
): RowOutcome {
  if (row.closed || row.isTestStudent) return {};
  if (row.hasSubmitted)
    return { concern: { kind: "left-out", detail: "the LMS has work that is not in the download" } };
  if (whyNoZero) return { concern: { kind: "left-out", detail: whyNoZero } };
  if (missing === "skip") return { concern: { kind: "no-work" } };
  // It may be a group's mark, or for work that came in another way.
  if (!/^[0.,-]*$/.test(row.grade)) {
    return { concern: { kind: "left-out", detail: `no work, but the gradebook already has ${row.grade}` } };
  }
  return { grade: 0, concern: { kind: "zeroed", detail: warning } };
}
