import { InputError } from "../../text/errors.js";
import { groupedBy } from "../../text/maps.js";
import type { Concern } from "../concerns.js";
import type { Student } from "../lms/downloads/download.js";
import { looseId } from "../lms/gradebooks/match-rows.js";
import type { ClassList } from "../lms/roster/place-students.js";
import { type Adjustment, overlap, placeOf, sameOutcome } from "./adjustment.js";

export interface Assigned {
  /** By the student's id. */
  readonly byStudent: ReadonlyMap<string, readonly Adjustment[]>;
  readonly concerns: readonly Concern[];
}

/** After an id that is also a group's, this keeps it to the one student. */
export const ALONE = " alone";

/**
 * Finds each adjustment's students. Two rows that decide one thing in two ways are refused. `earlier` are the students
 * of the last run, from which the instructor will have taken the ids, and `hadGroups` says whether any were in groups.
 */
export function assignAdjustments(
  adjustments: readonly Adjustment[],
  classList: ClassList,
  earlier: readonly Pick<Student, "id" | "name">[],
  hadGroups: boolean,
): Assigned {
  const hasLostGroups = hadGroups && classList.download.kind === "moodle" && !classList.gradebook;
  const studentsCalled = studentFinder(classList);
  const byStudent = new Map<string, Adjustment[]>();
  const concerns: Concern[] = [];
  for (const adjustment of adjustments) {
    const students = studentsCalled(adjustment.id);
    if (students.length === 0) {
      const detail = `${placeOf(adjustment)}: no work in the download has the id "${adjustment.id}"`;
      concerns.push({ kind: "unused-adjustment", detail });
    }
    if (hasLostGroups) checkSamePerson(adjustment, students, earlier);
    concerns.push(...twoMeanings(adjustment, students, classList, earlier));
    for (const { id } of students) {
      const own = byStudent.get(id) ?? [];
      // Remarks and changes never contradict each other.
      const rival = own.find((other) => other.kind !== "change" && other.kind !== "note" && overlap(other, adjustment));
      if (!rival) byStudent.set(id, [...own, { ...adjustment, id }]);
      else if (!sameOutcome(rival, adjustment)) {
        const cause = `${placeOf(rival)} already decides this for ${id}. Keep one of the two.`;
        throw new InputError(cause, adjustment.place);
      }
    }
  }
  return { byStudent, concerns };
}

/** Without Moodle's worksheet a group goes by its number, which may have been a student's id in the last run. */
function checkSamePerson(
  { id, place }: Adjustment,
  [student]: readonly Student[],
  earlier: readonly Pick<Student, "id" | "name">[],
): void {
  const before = earlier.find((one) => one.id === student?.id);
  if (!before || before.name === student?.name) return;
  const remedy = "Give the worksheet with --gradebook, or take this row out.";
  throw new InputError(`${id} was ${before.name} in the last run, and is now ${student?.name}. ${remedy}`, place);
}

/** The number of a group's work can be the id of a student in another group. */
function twoMeanings(
  adjustment: Adjustment,
  [student]: readonly Student[],
  { download, works }: ClassList,
  earlier: readonly Pick<Student, "id" | "name">[],
): Concern[] {
  const { id, place } = adjustment;
  const members = download.students.filter(({ workId }) => workId === id);
  if (!student || !members[0] || members.includes(student)) return [];
  const { group } = members[0];
  const forGroup = group === id ? `a row for each of ${members.map((member) => member.id).join(", ")}` : `"${group}"`;
  const remedy = `Write "${id}${ALONE}" for the student, or ${forGroup} for the group.`;
  const workName = works.find((work) => work.id === id)?.name;
  if (earlier.some((before) => before.id === id && before.name === workName)) {
    throw new InputError(`${id} was a group's work in the last run, and is now ${student.name}. ${remedy}`, place);
  }
  const detail = `${placeOf(adjustment)}: ${id} was taken to be ${student.name}, but is also a group's number. ${remedy}`;
  return [{ kind: "note", detail }];
}

/**
 * Whom an id in the adjustments stands for: a whole group, a student, or the student with that login or email.
 * On Canvas a group's id is also one member's, and then it stands for the group.
 */
export function studentFinder({ download: { students }, rows }: ClassList): (id: string) => readonly Student[] {
  const byId = groupedBy(students, ({ id }) => looseId(id));
  const byGroup = groupedBy(students, ({ group }) => group && looseId(group));
  const byWork = groupedBy(students, ({ workId }) => workId && looseId(workId));
  // A number from another column could be the id of someone who has no work.
  const logins = students.flatMap((student) =>
    [...new Set(rows.get(student.id)?.otherIds.map(looseId))]
      .filter((id) => /\D/.test(id))
      .map((id) => ({ id, student })),
  );
  const byLogin = groupedBy(logins, ({ id }) => id);
  const studentCalled = (id: string): Student | undefined => {
    const alike = byId.get(looseId(id)) ?? [];
    if (alike.length > 0) return alike.length === 1 ? alike[0] : alike.find((exact) => exact.id === id);
    const [login, rival] = byLogin.get(looseId(id)) ?? [];
    return rival ? undefined : login?.student;
  };
  return (id: string): readonly Student[] => {
    const student = studentCalled(id);
    // A Moodle group's number was its id while there was no worksheet.
    const members = byGroup.get(looseId(id)) ?? (student ? [] : (byWork.get(looseId(id)) ?? []));
    const isOneGroup = new Set(members.map(({ group }) => group)).size === 1;
    if (isOneGroup && (!student || members.includes(student))) return members;
    const one = student ?? (id.toLowerCase().endsWith(ALONE) ? studentCalled(id.slice(0, -ALONE.length)) : undefined);
    return one ? [one] : [];
  };
}
