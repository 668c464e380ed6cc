import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../io/digest.js";
import { realPlace } from "../../io/files.js";
import { BYTE_ORDER_MARK, type Cell, csvText } from "../../reports/csv-text.js";
import { groupedBy } from "../../text/maps.js";
import { printableLine } from "../../text/printable.js";
import type { Student } from "../lms/downloads/download.js";
import { type GradebookRow, nameWords } from "../lms/gradebooks/gradebook.js";
import type { ClassList } from "../lms/roster/place-students.js";
import { NOBODY, ROSTER_VERSION } from "../lms/roster/read-roster.js";
import { rowFinder } from "../lms/roster/roster-owners.js";
import type { ResultsFolder } from "./results-folder.js";

/**
 * Writes a roster to confirm while any Brightspace work has no student, and gives its path. `suggested` is as in the
 * folder's state, and is kept up to date. A roster that is in use or was edited is never written over.
 */
export function writeRosterToConfirm(
  folder: ResultsFolder,
  classList: ClassList,
  inUse: string | undefined,
  suggested: Record<string, string>,
): string | undefined {
  if (classList.download.kind !== "brightspace" || classList.works.every((work) => classList.owners.has(work)))
    return undefined;
  for (let number = 1; ; number++) {
    const name = number === 1 ? "roster.csv" : `roster-${number}.csv`;
    const file = join(folder.root, name);
    if (inUse !== undefined && realPlace(inUse) === realPlace(file)) continue;
    const isEdited = existsSync(file) && digestOf(readFileSync(file, "utf8")) !== suggested[name];
    // The instructor is at work on this one, and has only to pass it back.
    if (isEdited && inUse === undefined) return file;
    if (isEdited) continue;
    const text = suggestedRoster(classList);
    folder.write(name, text);
    suggested[name] = digestOf(text);
    return file;
  }
}

const COLUMNS = ["work", "student", "nameInDownload", "nameInGradebook", "note", "version"];

/**
 * A roster for the instructor to confirm: the rows that are confirmed already, and a suggestion by name for the rest.
 * A name that two people or two works have gets none.
 */
function suggestedRoster({ works, owners, gradebook, rows: placed }: ClassList): string {
  const keyOf = ({ name }: { name: string }): string => nameWords(name).join(" ");
  const [worksNamed, rowsNamed] = [groupedBy(works, keyOf), groupedBy(gradebook?.rows ?? [], keyOf)];
  const taken = new Set(placed.values());
  const rowsWith = gradebook && rowFinder(gradebook);
  const idOf = ({ id, otherIds }: GradebookRow): string =>
    [id, ...otherIds].find((one) => one !== "" && rowsWith?.(one).length === 1) ?? id;

  const suggestion = (work: Student): Cell[] => {
    const alike = keyOf(work) === "" ? [] : (rowsNamed.get(keyOf(work)) ?? []);
    const [row] = alike;
    if (!row) return ["", "", gradebook ? "Fill in: no student has this name." : "Fill in."];
    if (alike.length === 1 && worksNamed.get(keyOf(work))?.length === 1 && !taken.has(row)) {
      return [idOf(row), row.name, "Check: suggested by the name alone."];
    }
    return [
      "",
      "",
      `Fill in: this name is there more than once. The gradebook has it for ${alike.map(idOf).join(", ")}.`,
    ];
  };
  const rows = works.flatMap((work) => {
    const known = owners.get(work)?.map(({ id, row, said }): Cell[] => [said?.student ?? id, row?.name, "Confirmed."]);
    const lines = known?.length === 0 ? [[NOBODY, "", "Confirmed."]] : (known ?? [suggestion(work)]);
    const workName = printableLine(work.name);
    return lines.map(([student, name, note]) => [work.id, student, workName, name, note, ROSTER_VERSION]);
  });
  return BYTE_ORDER_MARK + csvText([COLUMNS, ...rows]);
}
