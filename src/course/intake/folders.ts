import type { Entry } from "../../grader/submission/entries.js";
import { withoutZipEnding } from "../../io/zip-name.js";
import { type Item, isZip } from "./item.js";
import type { Download, Student, Unplaced } from "./layout.js";

/** A folder, a zip or a cloned repository for each student, named by the student's id. */
export function foldersLayout(items: readonly Item[]): Download {
  const students = new Map<string, Student>();
  const unplaced: Unplaced[] = [];
  for (const item of items) {
    const { name } = item;
    const id = item.kind === "folder" ? name : withoutZipEnding(name);
    const earlier = students.get(id)?.attempts[0]?.origin;
    if (item.kind === "file" && !isZip(item)) unplaced.push({ name, reason: "it is not a student's folder or zip" });
    else if (earlier) unplaced.push({ name, reason: `${earlier} was graded for this student` });
    else {
      const entries = (): Iterable<Entry> => (item.kind === "folder" ? item.entries() : [item.entry]);
      students.set(id, { id, name: id, attempts: [{ timing: {}, origin: name, entries }] });
    }
  }
  return { kind: "folders", students: [...students.values()], unplaced };
}
