import { InputError } from "../../io/input-error.js";
import { groupedBy } from "../../maze-api/grouped-by.js";
import type { Concern } from "../concerns.js";
import { looseId } from "../gradebook/match-rows.js";
import type { Student } from "../intake/layout.js";
import { type Adjustment, decisionOf, placeOf } from "./adjustment.js";

export interface Assigned {
  /** By the student's id. */
  readonly byStudent: ReadonlyMap<string, readonly Adjustment[]>;
  readonly concerns: readonly Concern[];
}

/** Finds each adjustment's student. Two rows that decide one thing in two ways are refused. */
export function assignAdjustments(adjustments: readonly Adjustment[], students: readonly Student[]): Assigned {
  const alike = groupedBy(
    students.map(({ id }) => id),
    looseId,
  );
  const byStudent = new Map<string, Adjustment[]>();
  const concerns: Concern[] = [];
  for (const adjustment of adjustments) {
    const candidates = alike.get(looseId(adjustment.id)) ?? [];
    const id = candidates.length === 1 ? candidates[0] : candidates.find((exact) => exact === adjustment.id);
    if (id === undefined) {
      const detail = `${placeOf(adjustment)}: no work in the download has the id "${adjustment.id}"`;
      concerns.push({ kind: "unused-adjustment", detail });
      continue;
    }
    const own = byStudent.get(id) ?? [];
    const rival = own.find((other) => overlap(other, adjustment));
    if (!rival) byStudent.set(id, [...own, { ...adjustment, id }]);
    else if (JSON.stringify(decisionOf(rival)) !== JSON.stringify(decisionOf(adjustment))) {
      throw new InputError(`${placeOf(rival)} already decides this for ${id}. Keep one of the two.`, adjustment.place);
    }
  }
  return { byStudent, concerns };
}

function overlap(first: Adjustment, second: Adjustment): boolean {
  if (first.kind === "note") return false;
  if (first.kind !== "marks" || second.kind !== "marks") return first.kind === second.kind;
  return first.test === second.test && (!first.part || !second.part || first.part === second.part);
}
