import { stringify } from "csv-stringify/sync";
import { printable } from "../text/printable.js";

export type Cell = string | number | null | undefined;

/** Excel needs it to read a file as UTF-8. */
export const BYTE_ORDER_MARK = "\ufeff";

/** Rows as CSV, in which no text can pass for a formula. */
export function csvText(
  rows: readonly (readonly Cell[])[],
  { quotesAll = false }: { quotesAll?: boolean } = {},
): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === "string" ? asText(cell) : cell))),
    { record_delimiter: "windows", quoted: quotesAll, quoted_match: /[;\t\n]/ },
  );
}

/** Puts a quote before what a spreadsheet would take for a formula. A lone dash, Moodle's word for "never", is none. */
function asText(cell: string): string {
  return printable(cell).replace(/^(?=\s*[=+@＝＋－＠]|\s*-.)/s, "'");
}
