import { columnTitled, readDecimal, type Sheet, titleKey } from "../../../io/csv.js";
import { InputError } from "../../../text/errors.js";
import { chooseColumn, type Gradebook, type GradebookOptions, type GradebookRow, withUniqueIds } from "./gradebook.js";

/** In the order and spelling that the importer insists on. */
const NAMES = ["Student", "LastName", "FirstName"];
const OTHER_IDS = ["SIS User ID", "SIS Login ID", "Integration ID"];
const IDENTITY = [...NAMES, "ID", ...OTHER_IDS, "Root Account", "Section"];
const ASSIGNMENT = /^(.*?)\s*\((\d+)\)$/s;
/** The importer drops a column that it takes for one of its own totals, such as "P6 Final Grade". */
const LIKE_A_TOTAL = /(?:(?:Final|Current|Override) )+(?=Score|Points|Grade)/gi;
const CLOSED = new Map(Object.entries({ ex: "excused", excused: "excused", na: "not assigned" } as const));

export function isCanvasHeader(titles: readonly string[]): boolean {
  return (
    (titles.includes("student") || titles.includes("lastname")) &&
    ["id", "section"].every((title) => titles.includes(title))
  );
}

/** The import holds the identity columns and one assignment: any other column could erase or create grades. */
export function canvasGradebook(sheet: Sheet, options: GradebookOptions): Gradebook {
  const { file, header } = sheet;
  const indexOf = (title: string): number => columnTitled(header.cells, [title]);
  const present = (titles: readonly string[]): string[] => titles.filter((title) => indexOf(title) >= 0);
  const pick = (cells: readonly string[], titles: readonly string[]): string[] =>
    present(titles).map((title) => cells[indexOf(title)] ?? "");
  const index = chooseColumn(sheet, options.column, {
    pattern: ASSIGNMENT,
    none: 'no column is an assignment, such as "P6 (12345)". Create it in Canvas, and export again.',
  });
  const column = header.cells[index] ?? "";
  const pointsRow = sheet.rows.find(({ cells }) => pick(cells, NAMES).map(titleKey).includes("pointspossible"));
  const written = pointsRow?.cells[index] ?? "";
  const points = readDecimal(written);
  if (!pointsRow || points === undefined) {
    const cause = pointsRow ? `"${written}" is not clear as a number` : 'the row "Points Possible" is missing';
    throw new InputError(`${cause}, so the points of "${column}" are unknown`, {
      file,
      line: (pointsRow ?? header).line,
    });
  }
  const students = withUniqueIds(file, sheet.rows, { index: indexOf("ID"), pattern: /^(\d+)(?:[.,]0+)?$/ });
  const rows = students.map(({ id, cells }): GradebookRow => {
    const name = pick(cells, NAMES).join(", ");
    const grade = cells[index] ?? "";
    return {
      id,
      name,
      otherIds: pick(cells, OTHER_IDS),
      section: cells[indexOf("Section")],
      grade,
      closed: CLOSED.get(titleKey(grade)),
      isTestStudent: name === "Student, Test" || name === "Test Student",
      timing: {},
      filled: (mark: string): string[] => [...pick(cells.with(indexOf("ID"), id), IDENTITY), mark],
    };
  });
  const identity = present(IDENTITY);
  // Canvas finds the assignment by the number in its title, and the separator by a header that has no quotes.
  const title = column
    .replace(/[\s,;"]+/g, " ")
    .replace(LIKE_A_TOTAL, "")
    .replace(/^[=+\-@ ]+/, "");
  const heading = [
    [...identity, title],
    ["    Points Possible", ...identity.slice(1).map(() => ""), String(points)],
  ];
  return { kind: "canvas", file, column, points, pointsLine: pointsRow.line, heading, rows };
}
