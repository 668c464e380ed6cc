import { didYouMean } from "../../io/nearest.js";
import { isTimeZone, readTime } from "../../io/written-time.js";
import type { Layers } from "../rubric/layers.js";
import type { Deadline } from "./deadline.js";

export function readDeadline(layers: Layers): Deadline {
  const keys = layers.keys.deadline ?? {};
  const refuse = (key: keyof typeof keys, cause: string): Error => layers.error(["deadline", key], cause);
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
