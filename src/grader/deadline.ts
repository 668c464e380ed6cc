import { DateTime } from "luxon";
import { askIfMeant, nearest } from "../text/nearest.js";
import { counted } from "../text/words.js";
import { isTimeZone, readTime, timeText } from "../text/written-time.js";
import { roundMarks } from "./marks.js";
import type { RubricSource } from "./rubric/source.js";

/** A rubric's rule for late work. Without dates it still says what an LMS's late flag costs. */
export interface Deadline {
  readonly dueMs?: number;
  /** Later work earns nothing. */
  readonly lateUntilMs?: number;
  readonly timeZone: string;
  readonly rejectsLate: boolean;
  readonly penaltyPercent: number;
  /** Whether the penalty is for each day begun. */
  readonly isPerDay: boolean;
}

/** Late work is marked as late, and costs nothing. */
export const NO_DEADLINE: Deadline = { timeZone: "UTC", rejectsLate: false, penaltyPercent: 0, isPerDay: false };

/** @internal */
export function readDeadline(source: RubricSource): Deadline {
  const keys = source.keys.deadline ?? {};
  const refuse = (key: keyof typeof keys, cause: string): Error => source.error(["deadline", key], cause);
  const { timeZone = "UTC", latePenaltyPercent, latePenaltyPercentPerDay } = keys;
  if (!isTimeZone(timeZone)) {
    const cityOf = (zone: string): string => zone.replace(/.*\//, "");
    const zones = Intl.supportedValuesOf("timeZone");
    const cities = nearest(cityOf(timeZone), zones.map(cityOf));
    const guess = askIfMeant(zones.filter((zone) => cities.includes(cityOf(zone))));
    const rule = "A zone is named after one large city in it, such as America/New_York or Europe/Berlin.";
    throw refuse("timeZone", `"${timeZone}" is not a time zone. ${rule}${guess}`);
  }
  const [dueMs, lateUntilMs] = (["due", "lateUntil"] as const).map((key) => {
    const text = keys[key];
    if (text === undefined) return undefined;
    if (!keys.timeZone) throw refuse(key, `"${key}" needs a "timeZone" beside it, such as America/Denver`);
    const time = readTime(text, { timeZone, role: "limit" });
    if ("problem" in time) throw refuse(key, time.problem);
    return time.ms;
  });
  if (lateUntilMs !== undefined && (dueMs === undefined || lateUntilMs < dueMs)) {
    throw refuse("lateUntil", '"lateUntil" needs a "due" that comes before it');
  }
  const [rule, second] = (["late", "latePenaltyPercent", "latePenaltyPercentPerDay"] as const).filter(
    (key) => keys[key] !== undefined,
  );
  const clash = second ?? (keys.late && keys.lateUntil ? "lateUntil" : undefined);
  if (clash) throw refuse(clash, `give either "${rule}" or "${clash}", not both`);
  return {
    dueMs,
    lateUntilMs,
    timeZone,
    rejectsLate: keys.late === "reject",
    penaltyPercent: latePenaltyPercent ?? latePenaltyPercentPerDay ?? 0,
    isPerDay: latePenaltyPercentPerDay !== undefined,
  };
}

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
    const counting = deadline.isPerDay ? ", which does not say by how much, so it counts as one day" : "";
    if (flaggedLate && !extension) return late(deadline, "flag", 1, `marked late by the LMS${counting}`);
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
