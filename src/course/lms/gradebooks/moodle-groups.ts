import { InputError } from "../../../text/errors.js";
import { groupedBy } from "../../../text/maps.js";
import type { Student } from "../downloads/download.js";
import { type Gradebook, type GradebookRow, nameWords } from "./gradebook.js";

/** Whose a folder of a Moodle download is, where the assignment is for groups. */
export interface MoodleGroup {
  /** No two groups have the same. Absent where the folder is one person's after all. */
  readonly name?: string;
  /** None where the worksheet does not say for certain. */
  readonly rows: readonly GradebookRow[];
  readonly whyNoRows?: string;
}

/**
 * Each work's group, by the work's id, or nothing if the assignment is not for groups. A folder's number is then the
 * group's, and can equal some participant's, so it is the name that counts.
 */
export function moodleGroups(works: readonly Student[], gradebook: Gradebook): Map<string, MoodleGroup> | undefined {
  const rows = withGroups(works, gradebook);
  if (!rows) return undefined;
  const byGroup = groupedBy(rows, ({ group }) => asInFolder(group));
  const byFolder = groupedBy(works, ({ name }) => asInFolder(name));
  const byId = new Map(rows.map((one) => [one.row.id, one]));
  const groupOf = ({ id, name }: Student): MoodleGroup => {
    const unplaced = (cause: string): MoodleGroup => ({
      name: `${name} (${id})`,
      rows: [],
      whyNoRows: `${cause}. Name its members with --roster, under the work ${id}`,
    });
    const unknown = unplaced("the worksheet has no group of this name");
    const members = byGroup.get(asInFolder(name));
    if (members) {
      const hasNamesake = byFolder.get(asInFolder(name))?.length !== 1;
      if (hasNamesake || new Set(members.map(({ group }) => group)).size > 1)
        return unplaced("two groups have this name");
      // Moodle gives all members the group's time. A row without it is of another group of the same name.
      const timed = members.filter(({ row }) => row.hasSubmitted);
      return { name: members[0]?.group, rows: (timed.length > 0 ? timed : members).map(({ row }) => row) };
    }
    // Older versions write a copy for each member, named `<group>-<member>`, with the member's own number.
    const own = byId.get(id);
    if (!own) return unknown;
    const [folder, start, member] = [asInFolder(name), asInFolder(`${own.group}-`), asInFolder(own.row.name)];
    if (folder === member) return { rows: [own.row] };
    const isCopy = member === "" ? folder.startsWith(start) : folder === start + member;
    return isCopy ? { name: own.group, rows: [own.row] } : unknown;
  };
  return new Map(works.map((work) => [work.id, groupOf(work)]));
}

/** The column is found by its title or, in a language that we lack, by holding the folders' names. */
function withGroups(
  works: readonly Student[],
  { file, rows, groupColumn }: Gradebook,
): { row: GradebookRow; group: string }[] | undefined {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const isOwners = ({ id, name }: Student): boolean => {
    const words = nameWords(byId.get(id)?.name ?? "");
    return words.length > 0 && words.every((word) => nameWords(name).includes(word));
  };
  const folders = new Set(works.map(({ name }) => asInFolder(name)));
  const holdsFolders = (_: string, index: number): boolean =>
    rows.some(({ cells = [], name }) => cells[index] !== name && folders.has(asInFolder(cells[index] ?? "")));
  // A group may be named after a member, so one such folder proves nothing.
  const isByPerson = works.filter(isOwners).length * 2 > works.length;
  const index = groupColumn ?? (isByPerson ? -1 : (rows[0]?.cells?.findIndex(holdsFolders) ?? -1));
  if (index >= 0) return rows.map((row) => ({ row, group: row.cells?.[index] ?? "" }));
  // Blind marking gives every folder one name. Several names that are not their participants' are those of groups.
  const ids = new Set(works.map(({ id }) => id));
  const hasTeammates = rows.some(({ id, hasSubmitted }) => hasSubmitted && !ids.has(id));
  if (isByPerson || folders.size < 2 || !hasTeammates || !rows.some(({ id, name }) => ids.has(id) && name)) {
    return undefined;
  }
  const cause = `the folder "${works.find((work) => !isOwners(work))?.name}" lacks its participant's name, so it looks like a group`;
  throw new InputError(`${cause}, but there is no column "Group". Download the worksheet again.`, { file });
}

/** A name as Moodle, and then any system's unzip, leaves it in a folder's. */
function asInFolder(name: string): string {
  return name
    .normalize("NFC")
    .replace(/&?(amp|lt|gt|quot);|[&<>"`|':\\/*?\p{Cc}]/gu, "")
    .replace(/[\s_]+/g, " ")
    .trim();
}
