import type { Report } from "../grader/report.js";
import { printableLine } from "../text/printable.js";
import { BYTE_ORDER_MARK, csvText } from "./csv-text.js";
import { deductionText } from "./text.js";

/** Where a student is in the class. */
export interface Membership {
  readonly section?: string;
  readonly group?: string;
}

/** A row a student and a column a test. Where the grader failed, or no person has marked yet, cells are empty rather than 0. */
export function gradesCsv(
  reports: readonly Report[],
  testIds: readonly string[],
  memberships: ReadonlyMap<string, Membership>,
): string {
  // These come last, so that the other columns have the same places in every class.
  const extras = (["section", "group"] as const).filter((key) => reports.some(({ id }) => memberships.get(id)?.[key]));
  const rows = reports.map((report) => [
    printableLine(report.id),
    printableLine(report.name),
    report.status,
    report.score,
    report.maxScore,
    ...report.tests.map(({ score, manual, status }) => (manual && status === "review" ? null : score)),
    report.rawScore,
    report.late ? "yes" : "no",
    [...report.notes, ...report.deductions.map((one) => `${deductionText(one)}.`)]
      .map((note) => note.replace(/[^.!?]$/, "$&."))
      .join(" "),
    ...extras.map((key) => memberships.get(report.id)?.[key]),
  ]);
  const header = ["id", "name", "status", "score", "maxScore", ...testIds, "rawScore", "late", "notes", ...extras];
  return BYTE_ORDER_MARK + csvText([header, ...rows]);
}
