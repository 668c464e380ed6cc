import { columnTitled, readSheet, readWholeId } from "../../../io/csv.js";
import { InputError, type Place } from "../../../text/errors.js";

export const ROSTER_VERSION = 1;
/** In place of a student, for work that is to go to nobody's row. An empty cell is only not decided yet. */
export const NOBODY = "nobody";

export interface RosterRow {
  /** The id in the download. */
  readonly work: string;
  /** Any id of the gradebook, `NOBODY`, or nothing. */
  readonly student: string;
  readonly place: Required<Place>;
}

/** Other columns than these are the instructor's own. */
export function readRoster(file: string): RosterRow[] {
  const { header, rows } = readSheet(file, {
    isHeader: (titles: readonly string[]): boolean => titles.includes("work") && titles.includes("student"),
    expected: 'no row names the columns "work" (the id in the download) and "student" (any id of the gradebook)',
  });
  const [work = -1, student = -1, version = -1] = ["work", "student", "version"].map((title) => {
    const index = columnTitled(header.cells, [title]);
    if (columnTitled(header.cells.slice(index + 1), [title]) < 0) return index;
    const remedy = "Give each member of a group a row of their own.";
    throw new InputError(`the column "${title}" is there twice. ${remedy}`, { file, line: header.line });
  });
  // "student2" beside "student" would be passed over, and that member would get no mark.
  const second = header.cells.find((title) => /^student\W*\d+$/i.test(title));
  if (second) {
    const cause = `the column "${second}" would not be read. Give each member of a group a row of their own.`;
    throw new InputError(cause, { file, line: header.line });
  }
  return rows.flatMap(({ line, cells }): RosterRow[] => {
    const cell = (index: number): string => readWholeId(cells[index] ?? "");
    const place = { file, line };
    if (!["", String(ROSTER_VERSION)].includes(cell(version))) {
      throw new InputError(`"version" must be ${ROSTER_VERSION}: a later one needs a newer mazegrade`, place);
    }
    if (cell(work) !== "") return [{ work: cell(work), student: cell(student), place }];
    if (cell(student) === "") return [];
    throw new InputError(`"work" is empty. Every member's row needs the id of the group's work.`, place);
  });
}
