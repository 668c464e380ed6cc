import { InputError } from "../../io/input-error.js";
import { groupedBy } from "../../maze-api/grouped-by.js";
import type { Download, Student } from "../intake/layout.js";
import type { Gradebook, GradebookRow } from "./gradebook.js";

type Key = (row: GradebookRow) => string;

/** Each student's row, by the student's id. Names never match, and neither does an id that fits two people. */
export function matchRows({ kind, students }: Download, gradebook: Gradebook): Map<string, GradebookRow> {
  const { file, rows } = gradebook;
  const isLms = kind === "canvas" || kind === "moodle";
  if (isLms && kind !== gradebook.kind) {
    const [sheet, download] = kind === "canvas" ? ["Moodle", "Canvas"] : ["Canvas", "Moodle"];
    throw new InputError(`this sheet is from ${sheet}, but the download is from ${download}`, { file });
  }
  const own: Key = ({ id }: GradebookRow): string => id;
  const others = (rows[0]?.otherIds ?? []).map(
    (_, index): Key =>
      (row: GradebookRow): string =>
        row.otherIds[index] ?? "",
  );
  // Numbers of two kinds can be equal by chance, so one column serves the whole class. An email is unmistakable.
  const keys = isLms ? [own] : kind === "gradescope" ? others : [...others, own];
  const [byId = []] = keys.map((key) => pairs(students, rows, key, "id")).sort((a, b) => b.length - a.length);
  const byEmail = others.flatMap((key) => pairs(students, rows, key, "email"));
  const claims = groupedBy(new Map([...byEmail, ...byId]), ([, row]) => row.id);
  const matches = new Map([...claims.values()].filter((claim) => claim.length === 1).flat());
  if (matches.size === 0) {
    const cause = `no student here has work in the download, where the ids look like "${students[0]?.id}"`;
    throw new InputError(`${cause}. Are both from one course, and is grading not anonymous?`, { file });
  }
  return matches;
}

/** Ids are the same whatever their case, and after a spreadsheet has dropped their leading zeros. */
export function looseId(id: string): string {
  return id.toLowerCase().replace(/^0+(?=\d+$)/, "");
}

function pairs(
  students: readonly Student[],
  rows: readonly GradebookRow[],
  key: Key,
  field: "id" | "email",
): [string, GradebookRow][] {
  const index = groupedBy(rows, (row) => looseId(key(row)));
  return students.flatMap((student): [string, GradebookRow][] => {
    const [row, rival] = (student[field] && index.get(looseId(student[field]))) || [];
    return row && !rival ? [[student.id, row]] : [];
  });
}
