import type { Report } from "../grader/report.js";
import { printableLine } from "../io/printable.js";
import { BYTE_ORDER_MARK, csvText } from "./csv-text.js";

/** A row a student and a column a test. Where the grader failed, cells are empty rather than 0. */
export function gradesCsv(reports: readonly Report[], testIds: readonly string[]): string {
  const rows = reports.map((report) => [
    printableLine(report.id),
    printableLine(report.name),
    report.status,
    report.score,
    report.maxScore,
    ...report.tests.map(({ score }) => score),
    report.rawScore,
    report.late ? "yes" : "no",
    [...report.notes, ...report.deductions.map(({ marks, reason }) => `Deducted ${marks}: ${reason}.`)]
      .map((note) => note.replace(/[^.!?]$/, "$&."))
      .join(" "),
  ]);
  const header = ["id", "name", "status", "score", "maxScore", ...testIds, "rawScore", "late", "notes"];
  return BYTE_ORDER_MARK + csvText([header, ...rows]);
}
