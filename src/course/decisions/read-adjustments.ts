import { dueAfter, NO_DEADLINE } from "../../grader/deadline.js";
import type { Decision } from "../../grader/final-report.js";
import { hasScoredParts, mostFor, roundMarks, type Scheme } from "../../grader/marks.js";
import { readDecimal, readSheet, readWholeId, type Sheet, titleKey } from "../../io/csv.js";
import { InputError, type Place } from "../../text/errors.js";
import { helpWith, isTypoOf } from "../../text/nearest.js";
import type { DateOrder } from "../../text/written-date.js";
import { readTime } from "../../text/written-time.js";
import {
  ADJUSTMENTS_VERSION,
  type Adjustment,
  type AdjustmentsFile,
  COLUMNS,
  type Column,
  type OpenRow,
} from "./adjustment.js";

const COLUMN_BY_KEY = new Map<string, Column>([
  ...COLUMNS.map((column): [string, Column] => [titleKey(column), column]),
  ...Object.entries<Column>({ studentid: "id", mark: "marks", score: "marks", points: "marks" }),
  ...Object.entries<Column>({ notes: "note", comment: "note", comments: "note", submittedat: "submitted" }),
]);

export const DATE_ORDER_ADVICE = ", or add --date-order dmy or mdy";

const DECIDING: readonly Column[] = [
  "test",
  "part",
  "marks",
  "change",
  "note",
  "submitted",
  "extension",
  "input",
  "fingerprint",
];

/** Any fault in the file is an `InputError`, before anyone is graded. */
export function readAdjustments(file: string, rubric: Scheme, dateOrder?: DateOrder): AdjustmentsFile {
  const sheet = readSheet(file, {
    isHeader: (titles: readonly string[]): boolean =>
      titles.some((title) => COLUMN_BY_KEY.get(title) === "id") && titles.filter(Boolean).length > 1,
    expected: `no row names the columns. It needs "id", and any of test, part, marks, change, note, submitted, extension and input`,
  });
  const columns = columnsOf(sheet, rubric);
  const adjustments: Adjustment[] = [];
  const open: OpenRow[] = [];
  let hasOwnWriting = false;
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
    // Every row of the template has a fingerprint, so one without it is the instructor's.
    hasOwnWriting ||= note !== "" || fingerprint === undefined;
  }
  const ownColumns = sheet.header.cells.filter((title, index) => title !== "" && !columns[index]);
  return { file, adjustments, open, ownColumns, isEdited: hasOwnWriting || adjustments.length + ownColumns.length > 0 };
}

/** Gives nothing for a column of the instructor's own. */
function columnsOf({ file, header, rows }: Sheet, { tests }: Scheme): (Column | undefined)[] {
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
    if (tests.some(({ id }) => id === title)) {
      const remedy = `Give each mark a row of its own, with ${title} under "test" and the mark under "marks".`;
      throw new InputError(`a test cannot be a column. ${remedy}`, place);
    }
    const remedy = "If it is only for your own notes, give it another title, and it will be ignored.";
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

interface RowContext {
  readonly rubric: Scheme;
  readonly dateOrder?: DateOrder;
  readonly place?: Place;
}

/** What one row of the adjustments file decides. */
function decisionsIn(cell: (column: Column) => string, context: RowContext): Decision[] {
  const decisions: Decision[] = [];
  if (cell("marks")) decisions.push(marksOf(cell, context));
  if (cell("change")) decisions.push(changeOf(cell, context));
  if (cell("submitted")) decisions.push({ kind: "submitted", ms: timeOf(cell("submitted"), "event", context) });
  if (cell("extension")) decisions.push({ kind: "extension", dueMs: ownDueOf(cell("extension"), context) });
  const input = cell("input").replace(/(\\n)+$/, "");
  if (cell("input")) decisions.push({ kind: "input", text: `${input.replaceAll("\\n", "\n")}\n` });
  return decisions.length === 0 && cell("note") ? [{ kind: "note", test: cell("test") }] : decisions;
}

function marksOf(cell: (column: Column) => string, { rubric, place }: RowContext): Decision {
  const refuse = (cause: string): InputError => new InputError(cause, place);
  const named = (kind: string, wanted: string, ids: readonly string[]): string => {
    const id = ids.find((id) => id === wanted) ?? ids.find((id) => id.toLowerCase() === wanted.toLowerCase());
    if (id === undefined) throw refuse(`there is no ${kind} "${wanted}".${helpWith(wanted, ids, `${kind}s`)}`);
    return id;
  };
  if (!cell("test"))
    throw refuse(
      '"marks" needs a "test" beside it, since it sets the marks of one test. To alter the total, use "change".',
    );
  const testIds = rubric.tests.map(({ id }) => id);
  const testId = named("test", cell("test"), testIds);
  const test = rubric.tests.find(({ id }) => id === testId);
  const parts = test && hasScoredParts(test) ? test.parts.map(({ id }) => id) : [];
  if (cell("part") && parts.length === 0) throw refuse(`${testId} is marked as a whole, so leave "part" empty`);
  const part = cell("part") ? named("part", cell("part"), parts) : undefined;
  const most = mostFor({ test: testId, part }, rubric) ?? 0;
  const marks = readDecimal(cell("marks"));
  if (marks === undefined || marks < 0 || roundMarks(marks) > roundMarks(most)) {
    throw refuse(`the marks for ${part ?? testId} must be a number from 0 to ${most}, not "${cell("marks")}"`);
  }
  return { kind: "marks", test: testId, part, marks: roundMarks(marks) };
}

function changeOf(cell: (column: Column) => string, { place }: RowContext): Decision {
  // Word processors make a dash of a minus, and an apostrophe keeps Excel from reading a sign as a formula.
  const marks = readDecimal(
    cell("change")
      .replace(/^'/, "")
      .replace(/^[-\u2212\u2013] ?/, "-"),
  );
  if (marks === undefined || Math.abs(marks) > 1_000_000) {
    throw new InputError(`"change" must be a number of marks, such as -20 or 5, not "${cell("change")}"`, place);
  }
  if (cell("test") && !cell("marks")) {
    const remedy = `Leave "test" empty, or give what ${cell("test")} is to get under "marks".`;
    throw new InputError(`"change" is to the total, and not to one test. ${remedy}`, place);
  }
  return { kind: "change", marks: roundMarks(marks) };
}

/** A new due date, or a length such as "1 week", "36 hours" or "1 week and 2 days". */
export function ownDueOf(text: string, context: RowContext): number | undefined {
  const deadline = context.rubric.deadline ?? NO_DEADLINE;
  const length = lengthOf(text);
  if (length) return dueAfter(deadline, length);
  if (readDecimal(text) !== undefined || !/\d/.test(text)) {
    throw new InputError(
      `the extension "${text}" must be a date, or a number with a unit, as in "2 days"`,
      context.place,
    );
  }
  const dueMs = timeOf(text, "limit", context);
  if (deadline.dueMs !== undefined && dueMs < deadline.dueMs) {
    throw new InputError(`the extension "${text}" ends before the rubric's own due date`, context.place);
  }
  return dueMs;
}

export function lengthOf(text: string): { days: number; hours: number } | undefined {
  const length = { days: 0, hours: 0 };
  for (const piece of text.toLowerCase().split(/(?<=[a-z]),? ?(?:and |\+ ?)?(?=\d)/)) {
    const [, written = "", unit = ""] = /^\+?([\d.,]+)[ -]?(w(?:ee)?ks?|w|days?|d|h(?:ou)?rs?|h)$/.exec(piece) ?? [];
    const amount = readDecimal(written);
    if (amount === undefined) return undefined;
    if (unit.startsWith("h")) length.hours += amount;
    else length.days += amount * (unit.startsWith("w") ? 7 : 1);
  }
  return length;
}

function timeOf(text: string, role: "event" | "limit", { rubric, dateOrder, place }: RowContext): number {
  const time = readTime(text, { timeZone: (rubric.deadline ?? NO_DEADLINE).timeZone, role, dateOrder });
  if ("ms" in time) return time.ms;
  const flag = time.problem.includes("the month first") ? DATE_ORDER_ADVICE : "";
  throw new InputError(time.problem + flag, place);
}
