import { InputError } from "../../../text/errors.js";
import { allOf } from "../../../text/words.js";
import type { Concern } from "../../concerns.js";
import { type Download, LMS_NAMES, type Student } from "../downloads/download.js";
import type { Gradebook, GradebookRow } from "../gradebooks/gradebook.js";
import { looseId, matchRows, sharesIds } from "../gradebooks/match-rows.js";
import { type MoodleGroup, moodleGroups } from "../gradebooks/moodle-groups.js";
import type { RosterRow } from "./read-roster.js";
import { type Owner, type Owners, rosterOwners } from "./roster-owners.js";

/** Who is in a class, from its download, its gradebook and its roster. */
export interface ClassList {
  /** Its students are people: a group's work is there once for each member. */
  readonly download: Download;
  readonly gradebook?: Gradebook;
  /** Each student's row in the gradebook, by the student's id. */
  readonly rows: ReadonlyMap<string, GradebookRow>;
  /** Each work as the download has it. */
  readonly works: readonly Student[];
  /** Whose each work is. One that is not in here may be anybody's. */
  readonly owners: Owners;
  readonly roster?: readonly RosterRow[];
  /** Those to whom the roster gives a work that is not in the download. */
  readonly absent: readonly Owner[];
  /** Why a row with no mark must not be given 0: its student may have work that we could not place. */
  readonly withheldZeros: ReadonlyMap<GradebookRow, string>;
  readonly concerns: readonly Concern[];
}

/** The gradebook is for another class than the download. */
export class OtherClassError extends InputError {}

/** Finds whose each work is, and makes a student of each member of a group. */
export function placeStudents(download: Download, gradebook?: Gradebook, roster?: readonly RosterRow[]): ClassList {
  const works = download.students;
  if (gradebook && !roster) checkSameLms(download, gradebook);
  const groups =
    download.kind === "moodle" && gradebook?.kind === "moodle" ? moodleGroups(works, gradebook) : undefined;
  const found = ownersInDownload(download, gradebook, groups);
  const { owners, absent, concerns } = rosterOwners(roster ?? [], download, gradebook, found);
  if (gradebook && owners.size === 0 && download.kind !== "brightspace")
    throw nobodyMatches(download, gradebook, groups);

  const everyone = works.flatMap((work) => studentsOf(work, owners.get(work) ?? [], groups?.get(work.id)));
  const { placed, displaced } = withoutClashes(everyone);
  return {
    download: { ...download, students: placed, unplaced: [...download.unplaced, ...displaced] },
    gradebook,
    rows: new Map(placed.flatMap(({ id, row }) => (row ? [[id, row]] : []))),
    works,
    owners,
    roster,
    absent,
    withheldZeros: gradebook ? withheldZerosOf({ download, roster, owners, absent }, gradebook, found) : new Map(),
    concerns: [...concerns, ...(gradebook?.remarks ?? []).map((detail): Concern => ({ kind: "other-due", detail }))],
  };
}

type Placed = Student & { readonly row?: GradebookRow };

function checkSameLms({ kind }: Download, { kind: sheet, file }: Gradebook): void {
  if (kind === "folders" || kind === "gradescope" || kind === sheet) return;
  const cause = `this sheet is from ${LMS_NAMES[sheet]}, but the download is from ${LMS_NAMES[kind]}`;
  throw new OtherClassError(`${cause}. If that is meant, tie the two with --roster.`, { file });
}

function ownersInDownload(download: Download, gradebook?: Gradebook, groups?: Map<string, MoodleGroup>): Owners {
  const works = download.students;
  if (!gradebook) return new Map(download.kind === "brightspace" ? [] : works.map((work) => [work, [{ id: work.id }]]));
  if (!sharesIds(download, gradebook)) return new Map();
  const matches = groups ? undefined : matchRows(download, gradebook);
  return new Map(
    works.flatMap((work) => {
      const rows = groups?.get(work.id)?.rows ?? [matches?.get(work.id) ?? []].flat();
      return rows.length > 0 ? [[work, rows.map((row) => ({ id: row.id, row }))]] : [];
    }),
  );
}

function nobodyMatches({ kind, students, isAnonymous }: Download, { file }: Gradebook, groups: unknown): InputError {
  const [first] = students;
  const cause = groups
    ? `no group here has work in the download, where the names look like "${first?.name}"`
    : `no student here has work in the download, where the ids look like "${first?.id}"`;
  const remedy = isAnonymous
    ? "Grading is anonymous, so tie the two with --roster."
    : `Are both from one course? If so, ${kind === "folders" ? "name the folders by login, or " : ""}tie the two with --roster.`;
  return new OtherClassError(`${cause}. ${remedy}`, { file });
}

/** Work of one person keeps the download's id, so that its pages and adjustments stay when a roster comes. */
function studentsOf(work: Student, owners: readonly Owner[], moodle: MoodleGroup | undefined): Placed[] {
  // A Moodle group's number must never pass for a participant's.
  if (moodle?.name !== undefined && owners.length === 0) {
    const { name, whyNoRows } = moodle;
    return [{ ...work, id: name, name, group: name, workId: work.id, whyNoRow: whyNoRows }];
  }
  if (moodle?.name === undefined && owners.length < 2) {
    const row = owners[0]?.row;
    // A file's name holds a squeezed form of the student's, or none.
    return [{ ...work, name: row?.name || work.name, row }];
  }
  const group = moodle?.name ?? work.id;
  return owners.map(({ id, row }) => ({ ...work, id, name: row?.name || id, row, group, workId: work.id }));
}

/** A member of a group takes an id that other work may have, such as the draft that the roster gives to nobody. */
function withoutClashes(everyone: readonly Placed[]): { placed: Placed[]; displaced: Download["unplaced"] } {
  const members = new Set(everyone.flatMap(({ id, group }) => (group === undefined ? [] : looseId(id))));
  const clashes = ({ id, group }: Placed): boolean => group === undefined && members.has(looseId(id));
  return {
    placed: everyone.flatMap((student) => {
      if (!clashes(student)) return student;
      return student.row ? { ...student, id: `${student.id} (${student.row.id})` } : [];
    }),
    displaced: everyone
      .filter((student) => clashes(student) && !student.row)
      .map(({ id, attempts }) => ({
        name: attempts.at(-1)?.origin ?? id,
        reason: `the roster gives ${id} the mark of a group`,
      })),
  };
}

/**
 * The rows that must not be given 0 for want of work, each with its reason. `found` is whose each work is by the
 * download alone.
 */
function withheldZerosOf(
  { download, roster, owners, absent }: Pick<ClassList, "download" | "roster" | "owners" | "absent">,
  gradebook: Gradebook,
  found: Owners,
): Map<GradebookRow, string> {
  const unowned = download.students.filter((work) => !owners.has(work));
  // An LMS's own id that its gradebook lacks is that of someone who has left. Any other may be anybody's.
  const isOwnId = download.kind === gradebook.kind && sharesIds(download, gradebook);
  const needsRoster = download.kind === "brightspace" || (roster !== undefined && !isOwnId);
  if (needsRoster && unowned.length > 0) {
    return new Map(gradebook.rows.map((row) => [row, "some work has no student in the roster yet"]));
  }
  const strays = [
    ...unowned.map(({ id, email = "" }) => ({ name: id, words: spaced(id) + spaced(email) })),
    ...download.unplaced.map(({ name }) => ({ name, words: spaced(name) })),
  ];
  const withheldZeros = new Map<GradebookRow, string>();
  for (const row of gradebook.rows) {
    const ids = [row.id, ...row.otherIds].map(spaced).filter((id) => id.trim() !== "");
    const names = strays.filter(({ words }) => ids.some((id) => words.includes(id))).map(({ name }) => `"${name}"`);
    if (names.length > 0) withheldZeros.set(row, `${allOf(names)} may be theirs`);
  }
  for (const [work, members] of found) {
    if (owners.get(work) === members || owners.get(work)?.length === 0) continue;
    // A folder may have a student's number by chance, but only the roster can say so, by naming them elsewhere.
    const mayBeChance = !isOwnId && /^\d+$/.test(work.id);
    const reason = mayBeChance
      ? `the work ${work.id} has their number, but the roster gives it to others. Name them in the roster, under ${work.id} or under "none"`
      : `the roster leaves them out of their own work, ${work.id}`;
    for (const { row } of members) {
      if (row && !(mayBeChance && absent.some((owner) => owner.row === row))) withheldZeros.set(row, reason);
    }
  }
  // A team that handed in nothing goes by a member's id. Any other id of this kind may be a slip of the hand.
  const known = new Set(gradebook.rows.map(({ id }) => looseId(id)));
  for (const { row, said } of isOwnId ? absent : []) {
    if (row && said && !known.has(looseId(said.work)))
      withheldZeros.set(row, `their work "${said.work}" may be mistyped`);
  }
  return withheldZeros;
}

/** With a space round each word, so that `student01` is found in `P6_student01.zip` and not in `student012`. */
function spaced(text: string): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.map(looseId).join(" ")} `;
}
