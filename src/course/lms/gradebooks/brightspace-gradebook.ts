import { columnTitled, readDecimal, type Sheet } from "../../../io/csv.js";
import { InputError } from "../../../text/errors.js";
import { chooseColumn, type Gradebook, type GradebookOptions, type GradebookRow, withUniqueIds } from "./gradebook.js";

const IDS = ["OrgDefinedId", "Username"];
const END = "End-of-Line Indicator";
/** As in `P6 Points Grade <Numeric MaxPoints:100 Weight:10>`. */
const ASSIGNMENT = /^((.*?) Points Grade)(?:\s*<.*>)?$/is;
const ID = /^#?([^#\s]\S*)$/;

export function isBrightspaceHeader(titles: readonly string[]): boolean {
  const isOwn = (title: string): boolean => /^(orgdefinedid|endoflineindicator)$|pointsgrade(numeric|$)/.test(title);
  return columnTitled(titles, IDS) >= 0 && titles.some(isOwn);
}

/** The import holds the ids and one grade item. Brightspace does not take names or emails back. */
export function brightspaceGradebook(sheet: Sheet, options: GradebookOptions): Gradebook {
  const { file, header } = sheet;
  const place = { file, line: header.line };
  const index = chooseColumn(sheet, options.column, {
    pattern: ASSIGNMENT,
    none: 'no column is a grade item, such as "P6 Points Grade <Numeric MaxPoints:100>". Export with "Points grade" ticked.',
  });
  const title = header.cells[index] ?? "";
  const points = readDecimal(/<Numeric MaxPoints:\s*([\d.,]+)/i.exec(title)?.[1] ?? "");
  if (points === undefined) {
    throw new InputError(`"${title}" lacks its points, as in "<Numeric MaxPoints:100>". Export it again.`, place);
  }
  const at = (...titles: string[]): number => columnTitled(header.cells, titles);
  const present = IDS.filter((id) => at(id) >= 0);
  // An export puts `#` before a student's ids and at the row's end. A row with no `#` or no id is a total or a remark.
  const withHash = sheet.rows.filter(({ cells }) => cells.some((cell) => cell.startsWith("#")));
  const students = (withHash.length > 0 ? withHash : sheet.rows).filter(({ cells }) =>
    present.some((id) => ID.test(cells[at(id)] ?? "")),
  );
  // What Brightspace does with an empty cell is unknown, so an id that some students lack is left out.
  const complete = present.filter((id) => students.every(({ cells }) => ID.test(cells[at(id)] ?? "")));
  const key = complete.at(-1);
  if (!key) throw new InputError('some rows lack an id. Export it again, with "Both" as the key field.', place);
  const names = [at("Last Name"), at("First Name")];
  const [others, section] = [[...IDS, "Email"].map((id) => at(id)), at("Section", "Sections", "Section Membership")];
  const rows = withUniqueIds(file, students, { index: at(key), pattern: ID }).map(({ id, cells }): GradebookRow => {
    const cell = (found: number): string => cells[found] ?? "";
    return {
      id,
      name: names.map(cell).filter(Boolean).join(", "),
      otherIds: others.map((found) => cell(found).replace(/^#/, "")),
      section: cell(section),
      grade: cell(index),
      closed: /^exempt/i.test(cell(index)) ? "excused" : undefined,
      timing: {},
      filled: (mark: string): string[] => [...complete.map((one) => cell(at(one))), mark, "#"],
    };
  });
  const column = `${ASSIGNMENT.exec(title)?.[2]} Points Grade`;
  const heading = [[...complete, column, END]];
  return { kind: "brightspace", file, column, points, pointsLine: header.line, heading, rows };
}
