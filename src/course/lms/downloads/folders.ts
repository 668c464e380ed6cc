import type { Entry } from "../../../disk/entries.js";
import { isArchiveName, isOpenableName, withoutArchiveEnding } from "../../../text/paths.js";
import type { Download, Student, Unplaced } from "./download.js";
import { type Item, isArchive } from "./item.js";

/** A folder, a zip or a cloned repository for each student, named by the student's id. */
export function foldersLayout(items: readonly Item[]): Download {
  const students = new Map<string, Student>();
  const unplaced: Unplaced[] = [];
  // Of two under one id, the first counts, so a .7z must not come before its zip.
  const rank = ({ kind, name }: Item): number =>
    Number(kind === "file" && isArchiveName(name) && !isOpenableName(name));
  for (const item of items.toSorted((first, second) => rank(first) - rank(second))) {
    const { name } = item;
    const id = item.kind === "folder" ? name : withoutArchiveEnding(name);
    const earlier = students.get(id)?.attempts[0]?.origin;
    if (item.kind === "file" && !isArchive(item))
      unplaced.push({ name, reason: "it is not a student's folder or zip" });
    else if (earlier) unplaced.push({ name, reason: `${earlier} was graded for this student` });
    else {
      const entries = (): Iterable<Entry> => (item.kind === "folder" ? item.entries() : [item.entry]);
      students.set(id, { id, name: id, attempts: [{ timing: {}, origin: name, entries }] });
    }
  }
  return { kind: "folders", students: [...students.values()], unplaced };
}
