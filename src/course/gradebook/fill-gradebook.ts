import { roundMarks } from "../../grader/marks.js";
import type { Report } from "../../grader/report.js";
import { readDecimal } from "../../io/csv.js";
import { csvText } from "../../reports/csv-text.js";
import type { Concern } from "../concerns.js";
import type { Gradebook, GradebookRow } from "./gradebook.js";

export interface FilledGradebook {
  readonly text: string;
  readonly marked: number;
  readonly concerns: readonly Concern[];
}

/** A row with no final mark is left out, since a blank cell would erase a grade. */
export function fillGradebook(
  gradebook: Gradebook,
  matches: ReadonlyMap<string, GradebookRow>,
  reports: readonly Report[],
  missing: "skip" | "zero",
): FilledGradebook {
  const byRow = new Map(reports.map((report) => [matches.get(report.id), report]));
  const concerns: Concern[] = reports
    .filter(({ id }) => !matches.has(id))
    .map(({ id, name }) => ({ kind: "no-student", id, name }));
  let marked = 0;
  const rows = gradebook.rows.flatMap((row) => {
    const report = byRow.get(row);
    const { grade, concern } = report ? withWork(row, report, gradebook.points) : withoutWork(row, missing);
    if (concern) concerns.push({ ...concern, id: report?.id ?? row.id, name: row.name });
    if (grade !== undefined) marked++;
    if (row.closed === "excused") return [row.filled("EX")];
    return grade === undefined ? [] : [row.filled(String(grade), report)];
  });
  return { text: csvText([...gradebook.heading, ...rows]), marked, concerns };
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

function withoutWork(row: GradebookRow, missing: "skip" | "zero"): RowOutcome {
  if (row.closed || row.isTestStudent) return {};
  if (row.hasSubmitted)
    return { concern: { kind: "left-out", detail: "the LMS has work that is not in the download" } };
  if (missing === "skip") return { concern: { kind: "no-work" } };
  // It may be a group's mark, or for work that came in another way.
  if (!/^[0.,-]*$/.test(row.grade)) {
    return { concern: { kind: "left-out", detail: `no work, but the gradebook already has ${row.grade}` } };
  }
  return { grade: 0, concern: { kind: "zeroed" } };
}
