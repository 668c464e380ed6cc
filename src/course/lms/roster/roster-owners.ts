import { InputError } from "../../../text/errors.js";
import { groupedBy } from "../../../text/maps.js";
import { didYouMean } from "../../../text/nearest.js";
import type { Concern } from "../../concerns.js";
import type { Download, Student } from "../downloads/download.js";
import type { Gradebook, GradebookRow } from "../gradebooks/gradebook.js";
import { looseId } from "../gradebooks/match-rows.js";
import { NOBODY, type RosterRow } from "./read-roster.js";

/** Someone who gets the mark for a work. */
export interface Owner {
  readonly id: string;
  /** Absent where there is no gradebook. */
  readonly row?: GradebookRow;
  /** Absent where the download itself says so. */
  readonly said?: RosterRow;
}

export type Owners = ReadonlyMap<Student, readonly Owner[]>;

/**
 * Lays the roster over what the download itself says. Whatever could send a mark astray is refused: a student whom the
 * gradebook lacks or has twice, and a student with two works. `absent` are those whose work is not in the download.
 */
export function rosterOwners(
  roster: readonly RosterRow[],
  download: Download,
  gradebook: Gradebook | undefined,
  found: Owners,
): { owners: Owners; absent: Owner[]; concerns: Concern[] } {
  const [worksCalled, ownerOf] = [workFinder(download), ownerFinder(download, gradebook)];
  const owners = new Map(found);
  const absent: Owner[][] = [];
  const concerns: Concern[] = [];
  const decided = roster.filter(({ student }) => student !== "");
  for (const [work, said] of groupedBy(decided, (row) => worksCalled(row) ?? looseId(row.work))) {
    const named = said.filter(({ student }) => looseId(student) !== NOBODY).map(ownerOf);
    const members = [...new Map(named.map((owner) => [personOf(owner), owner])).values()];
    if (typeof work !== "string") {
      owners.set(work, members);
      continue;
    }
    absent.push(members);
    for (const { place, work: id } of said.slice(0, 1)) {
      const detail = `${place.file}:${place.line}: no work in the download has the id "${id}"`;
      concerns.push({ kind: "unused-roster", detail });
    }
  }
  checkOneWorkEach(owners, absent);
  return { owners, absent: absent.flat(), concerns };
}

/** Every row that has an id, in any of its columns. */
export function rowFinder({ rows }: Gradebook): (id: string) => GradebookRow[] {
  const ids = rows.flatMap((row) => [...new Set([row.id, ...row.otherIds].map(looseId))].map((id) => ({ id, row })));
  const index = groupedBy(ids, ({ id }) => id);
  // Brightspace writes `#` before an id, and Moodle the word for a participant.
  return (id: string): GradebookRow[] =>
    (index.get(looseId(id)) ?? index.get(looseId(id.replace(/^#|^Participant\s+/i, ""))) ?? []).map(({ row }) => row);
}

/** A work goes by its id or by its whole name in the download. Moodle's go by the group's name too. */
function workFinder({ kind, students }: Download): (row: RosterRow) => Student | undefined {
  const byId = groupedBy(students, ({ id }) => looseId(id));
  const names = students.flatMap((work) =>
    [...work.attempts.map(({ origin }) => origin), ...(kind === "moodle" ? [work.name] : [])].map((name) => ({
      name,
      work,
    })),
  );
  const byName = groupedBy(names, ({ name }) => looseId(name));
  return ({ work: id, place }: RosterRow): Student | undefined => {
    const alike = byId.get(looseId(id)) ?? byName.get(looseId(id))?.map(({ work }) => work) ?? [];
    const exact = alike.find((work) => work.id === id);
    if (exact || alike.length < 2) return exact ?? alike[0];
    throw new InputError(
      `"${id}" could be the work "${alike[0]?.id}" or "${alike[1]?.id}". Write one of those.`,
      place,
    );
  };
}

function ownerFinder(download: Download, gradebook: Gradebook | undefined): (row: RosterRow) => Owner {
  if (!gradebook) return (said: RosterRow): Owner => ({ id: said.student, said });
  const rowsWith = rowFinder(gradebook);
  return (said: RosterRow): Owner => {
    const { student, place } = said;
    const [row, rival] = rowsWith(student);
    if (!row) {
      const logins = gradebook.rows.flatMap(({ otherIds }) => otherIds).filter((id) => /\D/.test(id));
      const remedy = `Give one id a row, not a name, or "${NOBODY}" for someone who has left.`;
      const guess = /\D/.test(student) ? didYouMean(student, logins) : "";
      throw new InputError(`no student in ${gradebook.file} has the id "${student}".${guess} ${remedy}`, place);
    }
    if (rival) {
      const both = `${row.name || row.id} and of ${rival.name || rival.id}`;
      throw new InputError(`"${student}" is an id of ${both}. Use a login or an email instead.`, place);
    }
    // A member gets the kind of id that their classmates have.
    return { id: download.kind === gradebook.kind ? row.id : student, row, said };
  };
}

function personOf({ id, row }: Owner): GradebookRow | string {
  return row ?? looseId(id);
}

function checkOneWorkEach(owners: Owners, absent: readonly Owner[][]): void {
  const claims = groupedBy(
    [...owners].flatMap(([work, members]) => members.map((owner) => ({ ...owner, work }))),
    personOf,
  );
  for (const [first, second] of claims.values()) {
    const said = second?.said ?? first?.said;
    // Without a gradebook, the folders `a` and `A` are two students.
    if (!first || !second || !(said || first.row)) continue;
    const cause = `${said?.student ?? (first.row?.name || first.id)} has two works, "${first.work.id}" and "${second.work.id}"`;
    const remedy = `${said ? "Give" : "With --roster, give"} the one that does not count to the student "${NOBODY}".`;
    throw new InputError(`${cause}. ${remedy}`, said?.place);
  }
  // The LMS picks the member who stands for a group, and the others would pass for having handed in nothing.
  for (const member of absent.filter(({ length }) => length > 1).flat()) {
    const [{ work } = {}] = claims.get(personOf(member)) ?? [];
    if (!work || !member.said) continue;
    const cause = `no work in the download has the id "${member.said.work}", but ${member.said.student} has "${work.id}"`;
    throw new InputError(`${cause}. If that is the group's, write it in each member's row.`, member.said.place);
  }
}
