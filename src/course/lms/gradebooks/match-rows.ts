import { groupedBy } from "../../../text/maps.js";
import type { Download, Student } from "../downloads/download.js";
import type { Gradebook, GradebookRow } from "./gradebook.js";

type Key = (row: GradebookRow) => string;
type Pair = [work: string, row: GradebookRow];

/** Whether a download's ids mean anything to a gradebook, without a roster. */
export function sharesIds({ kind, isAnonymous }: Download, gradebook: Gradebook): boolean {
  if (isAnonymous) return false;
  return kind === "folders" || kind === "gradescope" || (kind === gradebook.kind && kind !== "brightspace");
}

/** Each work's row, by the work's id. Names never match, and neither does an id that fits two people. */
export function matchRows({ kind, students }: Download, { rows }: Gradebook): Map<string, GradebookRow> {
  const own: Key = ({ id }: GradebookRow): string => id;
  const others = (rows[0]?.otherIds ?? []).map<Key>((_, index) => (row) => row.otherIds[index] ?? "");
  const keys = { folders: [...others, own], gradescope: others }[kind as string] ?? [own];
  const prefixes = kind === "folders" ? sharedPrefixes(students.map(({ id }) => looseId(id))) : [];
  const afterPrefix = (prefix: string, key: Key): Pair[] => {
    const found = pairs(students, rows, key, ({ id }) => loginIn(id, prefix));
    // The number of `submission_4102` is somebody's by chance, unless most of the folders have one.
    return found.filter(([, row]) => found.length * 2 > students.length || /\D/.test(key(row)));
  };
  // Numbers of two kinds can be equal by chance, so one column serves the whole class. An email is unmistakable.
  const [byId = []] = [
    ...keys.map((key) => pairs(students, rows, key, ({ id }) => id)),
    ...prefixes.flatMap((prefix) => others.map((key) => afterPrefix(prefix, key))),
  ].sort((first, second) => second.length - first.length);
  const byEmail = others.flatMap((key) => pairs(students, rows, key, ({ email }) => email));
  const claims = groupedBy(new Map([...byEmail, ...byId]), ([, row]) => row.id);
  return new Map([...claims.values()].filter((claim) => claim.length === 1).flat());
}

/** Ids are the same whatever their case or the spaces round them, and after a spreadsheet has dropped their zeros. */
export function looseId(id: string): string {
  return id
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, "");
}

/** What most of the folders start with, such as `cs1-` and `cs1-p6-`, the shortest first. */
function sharedPrefixes(names: readonly string[]): string[] {
  const starts = names.flatMap((name) => [...name.matchAll(/[-_]/g)].map(({ index }) => name.slice(0, index + 1)));
  return (
    [...groupedBy(starts, (prefix) => prefix)]
      // Where one folder alone has it, it may be half of a double name, and those have no digits.
      .filter(([prefix, { length }]) => length * 2 >= names.length && (length > 1 || /\d/.test(prefix)))
      .map(([prefix]) => prefix)
      .sort((first, second) => first.length - second.length)
  );
}

function loginIn(name: string, prefix: string): string {
  const rest = looseId(name).slice(prefix.length);
  // The 7 of `team-7` counts the folders, and is nobody's id.
  return looseId(name).startsWith(prefix) && !/^\d{0,3}$/.test(rest) ? rest : name;
}

function pairs(
  students: readonly Student[],
  rows: readonly GradebookRow[],
  key: Key,
  idOf: (student: Student) => string | undefined,
): Pair[] {
  const index = groupedBy(rows, (row) => looseId(key(row)));
  index.delete("");
  return students.flatMap((student): Pair[] => {
    const id = idOf(student) ?? "";
    const alike = index.get(looseId(id)) ?? [];
    const [row, rival] = alike.length > 1 ? alike.filter((exact) => key(exact) === id) : alike;
    return row && !rival ? [[student.id, row]] : [];
  });
}
