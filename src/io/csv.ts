import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../text/errors.js";
import { readTextFile } from "./text.js";

export interface CsvRow {
  readonly line: number;
  /** Trimmed, and as many as the header has. */
  readonly cells: readonly string[];
}

export interface Sheet {
  readonly file: string;
  readonly header: CsvRow;
  /** Those below the header that are not empty. */
  readonly rows: readonly CsvRow[];
}

export interface SheetKind {
  /** Tells the header from any title above it. It is given the titles as `titleKey` spells them. */
  isHeader(titles: readonly string[]): boolean;
  /** What to say when no row is the header. */
  readonly expected: string;
}

const MAX_BYTES = 64 * 2 ** 20;
const SEPARATORS = [",", ";", "\t", "|"];
const MAX_TITLE_ROWS = 30;

/** Reads a CSV file as spreadsheets save them: in any encoding, with any separator, and with titles above the header. */
export function readSheet(file: string, kind: SheetKind): Sheet {
  const text = readTextFile(file, MAX_BYTES).normalize("NFC");
  if (text.startsWith("PK\x03\x04") || text.startsWith("ÐÏ\x11à")) {
    throw new InputError("this is a workbook or a zip, not a CSV file. Save the sheet as CSV.", { file });
  }
  for (const separator of SEPARATORS) {
    const { rows, unclosedAt } = rowsOf(text, separator);
    const top = rows.slice(0, MAX_TITLE_ROWS).findIndex(({ cells }) => kind.isHeader(cells.map(titleKey)));
    const header = rows[top];
    if (!header) continue;
    if (unclosedAt) throw new InputError("a quotation mark here is never closed", { file, line: unclosedAt });
    return { file, ...squared(file, header, rows.slice(top + 1)) };
  }
  throw new InputError(kind.expected, { file });
}

/** A column's title without its case, spaces and punctuation. */
export function titleKey(title: string): string {
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}()]/gu, "");
}

/** The index of the first column with one of these titles, or -1. */
export function columnTitled(header: readonly string[], titles: readonly string[]): number {
  const keys = titles.map(titleKey);
  return header.findIndex((title) => keys.includes(titleKey(title)));
}

/** An id without the decimals that a spreadsheet gives to a column of numbers. */
export function readWholeId(text: string): string {
  return text.replace(/(?<=^\d+)[.,]0+$/, "");
}

/** A number with a decimal point or comma. `1,000` could be either, and is not read. */
export function readDecimal(text: string): number | undefined {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  const bare = text.replace(/^\+/, "").replace(/(?<=^\d{1,3})(?:,(?=\d{3}\.\d+$)|\.(?=\d{3},\d+$)|\s(?=\d{3}))/, "");
  return /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(bare) ? Number(bare.replace(",", ".")) : undefined;
}

function rowsOf(text: string, delimiter: string): { rows: CsvRow[]; unclosedAt?: number } {
  const rows: CsvRow[] = [];
  let line = 1;
  const keep = (record: string[], { lines }: { lines: number }): null => {
    const cells = record.map(cleaned);
    if (cells.some(Boolean)) rows.push({ line, cells });
    line = lines + 1;
    return null;
  };
  const options = { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, ltrim: true };
  try {
    parse(text, { ...options, on_record: keep });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, unclosedAt: line };
  }
}

/** Takes off odd spaces, and the guards that keep a spreadsheet from running a cell or dropping its zeros. */
function cleaned(cell: string): string {
  return cell
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[\u00a0\u202f]/g, " ")
    .trim()
    .replace(/^'(?=[=+\-@\d])|^="(.*)"$/s, "$1");
}

/** Drops columns with no title at either side. A value past the last title is refused, since a separator has slipped. */
function squared(file: string, header: CsvRow, rows: readonly CsvRow[]): Omit<Sheet, "file"> {
  const start = header.cells.findIndex(Boolean);
  const end = header.cells.findLastIndex(Boolean) + 1;
  const fit = ({ line, cells }: CsvRow): CsvRow => {
    if (cells.slice(end).some(Boolean)) {
      const cause = "this row has more cells than the header. Put a cell that holds the separator in double quotes.";
      throw new InputError(cause, { file, line });
    }
    return { line, cells: Array.from({ length: end - start }, (_, index) => cells[start + index] ?? "") };
  };
  const isRepeat = ({ cells }: CsvRow): boolean => header.cells.every((title, index) => title === cells[index]);
  return { header: fit(header), rows: rows.filter((row) => !isRepeat(row)).map(fit) };
}
