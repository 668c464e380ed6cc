import { openParts } from "../../grader/marks.js";
import type { Report } from "../../grader/report.js";
import { BYTE_ORDER_MARK, type Cell, csvText } from "../../reports/csv-text.js";
import { printableLine } from "../../text/printable.js";
import { questionOf } from "../concerns.js";
import { ADJUSTMENTS_VERSION, COLUMNS, type Column, type OpenRow } from "./adjustment.js";
import { ALONE } from "./assign-adjustments.js";

type TemplateRow = Partial<Record<Column, Cell>>;

/** A row for each open review, but for those that already wait in a sheet of the instructor's. A group is asked once. */
export function templateRows(
  students: readonly { readonly report: Report; readonly fingerprint: string; readonly group?: string }[],
  waiting: readonly OpenRow[],
  studentsCalled: (id: string) => readonly { readonly id: string }[],
): TemplateRow[] {
  const keyOf = (id: string, { test, part }: Omit<OpenRow, "id">): string => JSON.stringify([id, test, part]);
  const rows = students.flatMap(({ report: { id, name, tests }, fingerprint, group }) =>
    tests
      .filter(({ status }) => status === "review")
      .flatMap((test) =>
        openParts(test).map((open) => ({ id, test: test.id, ...open, question: questionOf(test, open.part) })),
      )
      .map((row) => ({ ...row, name: printableLine(name), fingerprint, group, version: ADJUSTMENTS_VERSION })),
  );
  const unasked = new Set(rows.map((row) => keyOf(row.id, row)));
  for (const row of waiting) for (const { id } of studentsCalled(row.id)) unasked.delete(keyOf(id, row));
  return rows.flatMap(({ group, ...row }) => {
    if (!unasked.has(keyOf(row.id, row))) return [];
    const keys = (group === undefined ? [] : studentsCalled(group)).map(({ id }) => keyOf(id, row));
    if (!keys.includes(keyOf(row.id, row)) || !keys.every((key) => unasked.has(key))) {
      return studentsCalled(row.id).length > 1 ? { ...row, id: row.id + ALONE } : row;
    }
    for (const key of keys) unasked.delete(key);
    return { ...row, id: group, name: `${row.name} and group` };
  });
}

export function templateCsv(rows: readonly TemplateRow[]): string {
  return BYTE_ORDER_MARK + csvText([COLUMNS, ...rows.map((row) => COLUMNS.map((column) => row[column]))]);
}
