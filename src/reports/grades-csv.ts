import { stringify } from "csv-stringify/sync";
import type { Report } from "../grader/report.js";
import { printableLine } from "../io/printable.js";

/** A row a student and a column a test. Where the grader failed, cells are empty rather than 0. */
export function gradesCsv(reports: readonly Report[], testIds: readonly string[]): string {
  const rows = reports.map((report) => [
    printableLine(report.id),
    printableLine(report.name),
    report.status,
    report.score,
    report.maxScore,
    ...report.tests.map(({ score }) => score),
    report.notes.join(" "),
  ]);
  // Excel needs the byte order mark to read UTF-8, and would run a cell that starts like a formula.
  return stringify([["id", "name", "status", "score", "maxScore", ...testIds, "notes"], ...rows], {
    bom: true,
    record_delimiter: "windows",
    escape_formulas: true,
    quoted_match: /[;\t]/,
  });
}
