import type { Rubric } from "../../grader/rubric/rubric.js";
import { readSheet, type Sheet, titleKey } from "../../io/csv.js";
import { InputError } from "../../io/input-error.js";
import { didYouMean } from "../../io/nearest.js";
import type { DateOrder } from "../../io/written-date.js";
import {
  ADJUSTMENTS_VERSION,
  type Adjustment,
  type AdjustmentsFile,
  COLUMNS,
  type Column,
  type OpenRow,
} from "./adjustment.js";
import { decisionsIn } from "./decisions.js";

const COLUMN_BY_KEY = new Map<string, Column>([
  ...COLUMNS.map((column): [string, Column] => [titleKey(column), column]),
  ["studentid", "id"],
  ["mark", "marks"],
  ["score", "marks"],
  ["points", "marks"],
  ["notes", "note"],
  ["comment", "note"],
  ["comments", "note"],
  ["submittedat", "submitted"],
]);

/** Any fault in the file is an `InputError`, before anyone is graded. */
export function readAdjustments(file: string, rubric: Rubric, dateOrder?: DateOrder): AdjustmentsFile {
  const sheet = readSheet(file, {
    isHeader: (titles: readonly string[]): boolean =>
      titles.some((title) => COLUMN_BY_KEY.get(title) === "id") && titles.filter(Boolean).length > 1,
    expected: `no row names the columns: "id", and any of test, part, marks, note, submitted, extension and input`,
  });
  const columns = columnsOf(sheet);
  const adjustments: Adjustment[] = [];
  const open: OpenRow[] = [];
  let hasNotes = false;
  for (const { line, cells } of sheet.rows) {
    const cell = (column: Column): string => cells[columns.indexOf(column)] ?? "";
    const place = { file, line };
    if (!["", String(ADJUSTMENTS_VERSION)].includes(cell("version").replace(/[.,]0+$/, ""))) {
      throw new InputError(`"version" must be ${ADJUSTMENTS_VERSION}: a later one needs a newer mazegrade`, place);
    }
    const [id, note] = [cell("id").replace(/(?<=^\d+)[.,]0+$/, ""), cell("note")];
    // A note with no id is the instructor's own, such as a heading.
    const decisions = decisionsIn(cell, { rubric, dateOrder, place }).filter(
      ({ kind }) => id !== "" || kind !== "note",
    );
    if (id === "" && decisions.length > 0) throw new InputError("this row has no id", place);
    const fingerprint = cell("fingerprint").toLowerCase() || undefined;
    adjustments.push(...decisions.map((decision) => ({ ...decision, id, note, fingerprint, place })));
    if (cell("marks") === "") open.push({ id, test: cell("test"), part: cell("part") });
    hasNotes ||= note !== "" || fingerprint === undefined;
  }
  return { file, adjustments, open, isEdited: hasNotes || adjustments.length > 0 };
}

/** A misspelt title would drop a whole column of decisions, so none may be unknown. */
function columnsOf({ file, header, rows }: Sheet): (Column | undefined)[] {
  const place = { file, line: header.line };
  const columns = header.cells.map((title) => COLUMN_BY_KEY.get(titleKey(title)));
  for (const [index, title] of header.cells.entries()) {
    const column = columns[index];
    if (column && columns.indexOf(column) !== index)
      throw new InputError(`the column "${column}" is there twice`, place);
    if (column || (title === "" && rows.every(({ cells }) => cells[index] === ""))) continue;
    if (title === "") throw new InputError(`column ${index + 1} has values but no title`, place);
    throw new InputError(
      `unknown column "${title}".${didYouMean(title, COLUMNS)} If it is your own, take it out.`,
      place,
    );
  }
  return columns;
}
