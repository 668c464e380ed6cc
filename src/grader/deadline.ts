import { didYouMean } from "../text/nearest.js";
import { isTimeZone, readTime } from "../text/written-time.js";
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

export function readDeadline(source: RubricSource): Deadline {
  const keys = source.keys.deadline ?? {};
  const refuse = (key: keyof typeof keys, cause: string): Error => source.error(["deadline", key], cause);
  const { timeZone = "UTC", latePenaltyPercent, latePenaltyPercentPerDay } = keys;
  if (!isTimeZone(timeZone)) {
    const guess = didYouMean(timeZone, Intl.supportedValuesOf("timeZone"));
    throw refuse("timeZone", `"${timeZone}" is not a time zone such as America/Denver.${guess}`);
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
