import { DateTime } from "luxon";
import { counted } from "../text/words.js";
import { timeText } from "../text/written-time.js";
import { type Deadline, NO_DEADLINE } from "./deadline.js";
import { roundMarks } from "./marks.js";

/** What is known of when work came in. It never comes from the clock or from a file's date. */
export interface Timing {
  readonly submittedMs?: number;
  /** The LMS's own verdict, which counts only where times cannot decide. */
  readonly flaggedLate?: boolean;
  /** The student's own due date, if it has one. The late window moves with it. */
  readonly extension?: { readonly dueMs?: number };
}

export interface Lateness {
  readonly isLate: boolean;
  readonly isRejected: boolean;
  readonly penaltyPercent: number;
  readonly decidedBy: "time" | "flag" | "nothing";
  readonly reason: string;
}

export function latenessOf(rule: Deadline | undefined, { submittedMs, flaggedLate, extension }: Timing): Lateness {
  const deadline = extended(rule ?? NO_DEADLINE, extension?.dueMs);
  const { dueMs, lateUntilMs, timeZone } = deadline;
  if (submittedMs === undefined || dueMs === undefined) {
    // The flag knows nothing of an extension that was given here, so the student has the benefit of the doubt.
    if (flaggedLate && !extension) return late(deadline, "flag", 1, "marked late by the LMS");
    return onTime(flaggedLate === undefined ? "nothing" : "flag");
  }
  const atMs = Math.floor(submittedMs / 1000) * 1000;
  if (atMs <= dueMs) return onTime("time");
  const handedIn = `handed in ${timeText(atMs, timeZone)}`;
  if (lateUntilMs !== undefined && atMs > lateUntilMs) {
    const facts = `${handedIn}, after late work closed at ${timeText(lateUntilMs, timeZone)} ${timeZone}`;
    return late({ ...deadline, rejectsLate: true }, "time", 0, facts);
  }
  // A day ends at the deadline's time on the wall clock, also when daylight saving makes it 23 or 25 hours long.
  const days = Math.ceil(inZone(atMs, deadline).diff(inZone(dueMs, deadline), "days").days);
  return late(deadline, "time", days, `${handedIn}, due ${timeText(dueMs, timeZone)} ${timeZone}`);
}

/** The due date so much later on the wall clock. */
export function dueAfter(deadline: Deadline, more: { days?: number; hours?: number }): number | undefined {
  return deadline.dueMs === undefined ? undefined : inZone(deadline.dueMs, deadline).plus(more).toMillis();
}

function extended(deadline: Deadline, ownDueMs: number | undefined): Deadline {
  const { dueMs, lateUntilMs } = deadline;
  if (ownDueMs === undefined) return deadline;
  if (dueMs === undefined || lateUntilMs === undefined) return { ...deadline, dueMs: ownDueMs };
  const window = inZone(lateUntilMs, deadline).diff(inZone(dueMs, deadline), ["days", "milliseconds"]);
  return { ...deadline, dueMs: ownDueMs, lateUntilMs: inZone(ownDueMs, deadline).plus(window).toMillis() };
}

function inZone(ms: number, { timeZone }: Deadline): DateTime {
  return DateTime.fromMillis(ms, { zone: timeZone });
}

function onTime(decidedBy: Lateness["decidedBy"]): Lateness {
  return { isLate: false, isRejected: false, penaltyPercent: 0, decidedBy, reason: "on time" };
}

function late(deadline: Deadline, decidedBy: Lateness["decidedBy"], days: number, facts: string): Lateness {
  const { rejectsLate, isPerDay } = deadline;
  const penaltyPercent = rejectsLate ? 100 : Math.min(100, roundMarks(deadline.penaltyPercent * (isPerDay ? days : 1)));
  const verdict = rejectsLate ? "too late to count" : `${isPerDay ? `${counted(days, "day")} ` : ""}late`;
  const reason = `${verdict} (${penaltyPercent}%): ${facts}`;
  return { isLate: true, isRejected: rejectsLate, penaltyPercent, decidedBy, reason };
}
