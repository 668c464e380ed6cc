import type { CsvRow } from "../../io/csv.js";
import { InputError } from "../../io/input-error.js";

/** Each row with its student's id. A row with a damaged or repeated id would send a mark astray, so it is refused. */
export function withUniqueIds(
  file: string,
  rows: readonly CsvRow[],
  column: { readonly index: number; readonly pattern: RegExp },
): (CsvRow & { readonly id: string })[] {
  const seen = new Map<string, CsvRow>();
  for (const row of rows) {
    const cell = row.cells[column.index] ?? "";
    // A total or a remark below the students.
    if (cell === "") continue;
    const id = column.pattern.exec(cell)?.[1];
    const place = { file, line: row.line };
    if (!id) throw new InputError(`"${cell}" is not an id as the LMS writes them. Export the sheet again.`, place);
    const earlier = seen.get(id);
    if (earlier && earlier.cells.join("\n") !== row.cells.join("\n")) {
      throw new InputError(`the id ${id} is also on line ${earlier.line}`, place);
    }
    seen.set(id, row);
  }
  return [...seen].map(([id, row]) => ({ ...row, id }));
}
