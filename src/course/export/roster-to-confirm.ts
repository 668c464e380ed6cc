import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../io/digest.js";
import { realPlace } from "../../io/files.js";
import type { ClassList } from "../lms/roster/place-students.js";
import { suggestedRoster } from "../lms/roster/suggest-roster.js";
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
