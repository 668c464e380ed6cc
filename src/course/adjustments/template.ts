import { OUR_LIMIT } from "../../grader/findings/our-limit.js";
import type { Report, TestResult } from "../../grader/report.js";
import { printableLine } from "../../io/printable.js";
import { BYTE_ORDER_MARK, type Cell, csvText } from "../../reports/csv-text.js";
import { looseId } from "../gradebook/match-rows.js";
import { ADJUSTMENTS_VERSION, COLUMNS, type Column, type OpenRow } from "./adjustment.js";

type TemplateRow = Partial<Record<Column, Cell>>;

/** A row for each open review, but for those that already wait in a sheet of the instructor's. */
export function templateRows(
  students: readonly { readonly report: Report; readonly fingerprint: string }[],
  waiting: readonly OpenRow[],
): TemplateRow[] {
  const keyOf = ({ id, test, part }: OpenRow): string => JSON.stringify([looseId(id), test, part]);
  const known = new Set(waiting.map(keyOf));
  return students.flatMap(({ report: { id, name, tests }, fingerprint }) =>
    tests
      .filter(({ status }) => status === "review")
      .flatMap((test) =>
        openParts(test).map((open) => ({ id, test: test.id, ...open, question: questionOf(test, open.part) })),
      )
      .filter((row) => !known.has(keyOf(row)))
      .map((row) => ({ ...row, name: printableLine(name), fingerprint, version: ADJUSTMENTS_VERSION })),
  );
}

export function templateCsv(rows: readonly TemplateRow[]): string {
  return BYTE_ORDER_MARK + csvText([COLUMNS, ...rows.map((row) => COLUMNS.map((column) => row[column]))]);
}

/** Parts that wait for one reason share its finding. */
export function questionOf({ findings, title }: TestResult, part?: string): string {
  const questions = findings.filter(({ reviewOf }) => reviewOf !== undefined);
  const finding = questions.find(({ reviewOf }) => reviewOf === part) ?? questions[0] ?? findings[0];
  return finding?.message.replace(`\n${OUR_LIMIT}`, "").replace(/\s+/g, " ") ?? title;
}

function openParts({ parts, maxScore }: TestResult): { part: string; outOf: number }[] {
  const open = parts?.filter(({ status }) => status === "review");
  return open?.map(({ id, maxScore: outOf }) => ({ part: id, outOf })) ?? [{ part: "", outOf: maxScore }];
}
