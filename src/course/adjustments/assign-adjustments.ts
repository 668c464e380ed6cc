import { InputError } from "../../io/input-error.js";
import { groupedBy } from "../../maze-api/grouped-by.js";
import type { Concern } from "../concerns.js";
import { looseId } from "../gradebook/match-rows.js";
import type { Student } from "../intake/layout.js";
import type { Roll } from "../roster/place-students.js";
import { type Adjustment, decisionOf, placeOf } from "./adjustment.js";

export interface Assigned {
  /** By the student's id. */
  readonly byStudent: ReadonlyMap<string, readonly Adjustment[]>;
  readonly concerns: readonly Concern[];
}

/** Finds each adjustment's students. Two rows that decide one thing in two ways are refused. */
export function assignAdjustments(adjustments: readonly Adjustment[], roll: Roll): Assigned {
  const studentsCalled = studentFinder(roll);
  const byStudent = new Map<string, Adjustment[]>();
  const concerns: Concern[] = [];
  for (const adjustment of adjustments) {
    const students = studentsCalled(adjustment.id);
    if (students.length === 0) {
      const detail = `${placeOf(adjustment)}: no work in the download has the id "${adjustment.id}"`;
      concerns.push({ kind: "unused-adjustment", detail });
    }
    for (const { id } of students) {
      const own = byStudent.get(id) ?? [];
      const rival = own.find((other) => overlap(other, adjustment));
      if (!rival) byStudent.set(id, [...own, { ...adjustment, id }]);
      else if (JSON.stringify(decisionOf(rival)) !== JSON.stringify(decisionOf(adjustment))) {
        const cause = `${placeOf(rival)} already decides this for ${id}. Keep one of the two.`;
        throw new InputError(cause, adjustment.place);
      }
    }
  }
  return { byStudent, concerns };
}

/**
 * Whom an id in the adjustments stands for: a whole group, a student, or the student with that login or email.
 * On Canvas a group's id is also one member's, and then it stands for the group.
 */
export function studentFinder({ download: { students }, rows }: Roll): (id: string) => readonly Student[] {
  const byId = groupedBy(students, ({ id }) => looseId(id));
  const byGroup = groupedBy(students, ({ group }) => group && looseId(group));
  // A number from another column could be the id of someone who has no work.
  const logins = students.flatMap((student) =>
    [...new Set(rows.get(student.id)?.otherIds.map(looseId))]
      .filter((id) => /\D/.test(id))
      .map((id) => ({ id, student })),
  );
  const byLogin = groupedBy(logins, ({ id }) => id);
  return (id: string): readonly Student[] => {
    const alike = byId.get(looseId(id)) ?? [];
    const student = alike.length === 1 ? alike[0] : alike.find((exact) => exact.id === id);
    const members = byGroup.get(looseId(id)) ?? [];
    const isOneGroup = new Set(members.map(({ group }) => group)).size === 1;
    if (isOneGroup && (!student || members.includes(student))) return members;
    const [login, rival] = byLogin.get(looseId(id)) ?? [];
    return student ? [student] : login && !rival && alike.length === 0 ? [login.student] : [];
  };
}

function overlap(first: Adjustment, second: Adjustment): boolean {
  if (first.kind === "note") return false;
  if (first.kind !== "marks" || second.kind !== "marks") return first.kind === second.kind;
  return first.test === second.test && (!first.part || !second.part || first.part === second.part);
}
