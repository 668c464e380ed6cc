import type { Rubric } from "../../grader/rubric/rubric.js";
import { readSheet, readWholeId, type Sheet, titleKey } from "../../io/csv.js";
import { InputError } from "../../text/errors.js";
import { isTypoOf } from "../../text/nearest.js";
import type { DateOrder } from "../../text/written-date.js";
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

const DECIDING: readonly Column[] = ["test", "part", "marks", "note", "submitted", "extension", "input", "fingerprint"];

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
    if (!["", String(ADJUSTMENTS_VERSION)].includes(readWholeId(cell("version")))) {
      throw new InputError(`"version" must be ${ADJUSTMENTS_VERSION}: a later one needs a newer mazegrade`, place);
    }
    const [id, note] = [readWholeId(cell("id")), cell("note")];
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
  const ownColumns = sheet.header.cells.filter((title, index) => title !== "" && !columns[index]);
  return { file, adjustments, open, ownColumns, isEdited: hasNotes || adjustments.length + ownColumns.length > 0 };
}

/** Gives nothing for a column of the instructor's own. */
function columnsOf({ file, header, rows }: Sheet): (Column | undefined)[] {
  const place = { file, line: header.line };
  const columns = header.cells.map((title) => COLUMN_BY_KEY.get(titleKey(title)));
  for (const [index, title] of header.cells.entries()) {
    const column = columns[index];
    if (column && columns.indexOf(column) !== index)
      throw new InputError(`the column "${column}" is there twice`, place);
    if (column || (title === "" && rows.every(({ cells }) => cells[index] === ""))) continue;
    if (title === "") throw new InputError(`column ${index + 1} has values but no title`, place);
    const meant = meantBy(title, columns);
    if (!meant) continue;
    const remedy = "If it is your own, give it a title that is less like that.";
    throw new InputError(`unknown column "${title}". Did you mean "${meant}"? ${remedy}`, place);
  }
  return columns;
}

/** A misspelt title would drop a whole column of decisions. So would "Extension (days)", where "extension" is absent. */
function meantBy(title: string, present: readonly (Column | undefined)[]): Column | undefined {
  const words =
    title
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  const deciding = [...COLUMN_BY_KEY].filter(([, column]) => DECIDING.includes(column));
  return deciding.find(
    ([key, column]) =>
      isTypoOf(titleKey(title), key) || (!present.includes(column) && words.some((word) => isTypoOf(word, key))),
  )?.[1];
}
