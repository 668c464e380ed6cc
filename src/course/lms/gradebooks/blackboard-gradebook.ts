import { columnTitled, readDecimal, type Sheet } from "../../../io/csv.js";
import { InputError } from "../../../text/errors.js";
import { chooseColumn, type Gradebook, type GradebookOptions, type GradebookRow, withUniqueIds } from "./gradebook.js";

const USERNAME = ["Username", "Benutzername", "Nom d'utilisateur", "Nombre de usuario", "Gebruikersnaam"];
/** As in `P6 [Total Pts: 100 Score] |1344236`. A calculated column has words before its points: `up to 100`. */
const ASSIGNMENT = /^(.*?)\s*\[[^[\]:]*:\s*\d[^[\]]*\]\s*\|(\d+)$/s;
const POINTS = /:\s*([\d.,]+)\s*([^[\]]*)\]\s*\|\d+$/;
/** What the column shows while an attempt waits. The mark in brackets is that of an earlier attempt. */
const WAITING = /^(?:Needs (?:Grading|Marking)|In Progress)\s*(?:\((.*)\))?$/i;

export function isBlackboardHeader(titles: readonly string[]): boolean {
  return (
    columnTitled(titles, USERNAME) >= 0 && titles.some((title) => /^(lastaccess|availability)$|\d{2}$/.test(title))
  );
}

/** The upload holds the username and one assignment, which is all that Blackboard needs. */
export function blackboardGradebook(sheet: Sheet, options: GradebookOptions): Gradebook {
  const { file, header } = sheet;
  const index = chooseColumn(sheet, options.column, {
    pattern: ASSIGNMENT,
    none: 'no column is an assignment, such as "P6 [Total Pts: 100 Score] |1344236". Download it from the Grade Center.',
  });
  const column = header.cells[index] ?? "";
  const [, written = "", display = ""] = POINTS.exec(column) ?? [];
  const points = readDecimal(written);
  const place = { file, line: header.line };
  if (points === undefined) throw new InputError(`the points of "${column}" are not clear as a number`, place);
  if (/^(percent|letter|text|complete)/i.test(display)) {
    const remedy = "Set its Primary Display to Score, and download it again.";
    throw new InputError(`"${column}" does not show points, so a mark could be misread. ${remedy}`, place);
  }
  const at = (...titles: string[]): number => columnTitled(header.cells, titles);
  const username = at(...USERNAME);
  const named = [at("Last Name"), at("First Name")].filter((found) => found >= 0);
  // In every language the two names come before the username.
  const names = named.length > 0 ? named : [username - 2, username - 1];
  const [studentId, section] = [at("Student ID"), at("Section", "Child Course ID")];
  const rows = withUniqueIds(file, sheet.rows, { index: username, pattern: /^(\S+)$/ }).map(
    ({ id, cells }): GradebookRow => {
      const cell = (found: number): string => cells[found] ?? "";
      const waiting = WAITING.exec(cell(index));
      return {
        id,
        name: names.map(cell).filter(Boolean).join(", "),
        otherIds: [id, cell(studentId)],
        section: cell(section),
        grade: waiting ? (waiting[1] ?? "") : cell(index),
        closed: /^exempt/i.test(cell(index)) ? "excused" : undefined,
        isTestStudent: id.endsWith("_previewuser"),
        hasSubmitted: /^needs/i.test(cell(index)),
        timing: {},
        filled: (mark: string): string[] => [id, mark],
      };
    },
  );
  const heading = [[header.cells[username] ?? "", column]];
  return { kind: "blackboard", file, column, points, pointsLine: header.line, heading, rows };
}
