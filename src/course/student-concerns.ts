import { latenessOf, type Timing } from "../grader/deadline/lateness.js";
import type { Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { questionOf } from "./adjustments/template.js";
import type { Concern } from "./concerns.js";

export function openTests({ tests }: Report): Concern[] {
  const fault = tests.find(({ status }) => status === "error");
  const reviews = tests.filter(({ status }) => status === "review");
  return [
    ...(fault ? [{ kind: "error", detail: questionOf(fault) } as const] : []),
    ...reviews.map((test): Concern => ({ kind: "review", detail: `${test.id}: ${questionOf(test)}` })),
  ];
}

export function timeConcerns({ deadline }: Rubric, timing: Timing): Concern[] {
  const { decidedBy, penaltyPercent } = latenessOf(deadline, timing);
  if (decidedBy === "flag" && timing.flaggedLate) {
    const free = timing.extension ? "no penalty, because of an extension" : "the rubric sets no penalty";
    return [{ kind: "late-flag", detail: penaltyPercent > 0 ? `${penaltyPercent}% off` : free }];
  }
  if (decidedBy !== "nothing" || !deadline) return [];
  const detail =
    timing.submittedMs === undefined ? "no time of submission was given" : 'the rubric has no "due" to compare it with';
  return [{ kind: "no-time", detail }];
}
