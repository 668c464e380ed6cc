import type { Deadline } from "../grader/deadline.js";
import { latenessOf, type Timing } from "../grader/lateness.js";
import type { Adjustment } from "./decisions/adjustment.js";
import type { Attempt, Student } from "./lms/downloads/download.js";

export interface ChosenAttempt {
  readonly attempt: Attempt;
  readonly timing: Timing;
  /** Says which of several it is. */
  readonly note?: string;
}

/**
 * The latest attempt that the deadline allows, or else the latest. Its time is the download's, else the gradebook's,
 * else the one in the adjustments.
 */
export function chooseAttempt(
  { attempts }: Student,
  deadline: Deadline | undefined,
  inGradebook: Timing,
  adjustments: readonly Adjustment[],
): ChosenAttempt {
  const given = adjustments.find((adjustment) => adjustment.kind === "submitted");
  const extension = adjustments.find((adjustment) => adjustment.kind === "extension") ?? inGradebook.extension;
  const candidates = attempts.map((attempt, index) => {
    // One time for a student can only be that of the last attempt.
    const elsewhere = index === attempts.length - 1 ? (inGradebook.submittedMs ?? given?.ms) : undefined;
    const submittedMs = attempt.timing.submittedMs ?? elsewhere;
    return {
      attempt,
      timing: { submittedMs, flaggedLate: attempt.timing.flaggedLate ?? inGradebook.flaggedLate, extension },
    };
  });
  const chosen = candidates.findLast(({ timing }) => !latenessOf(deadline, timing).isRejected) ?? candidates.at(-1);
  if (!chosen) throw new Error("A student has no attempt");
  if (attempts.length === 1) return chosen;
  const which = chosen === candidates.at(-1) ? "the latest" : "the latest that the deadline allows";
  return { ...chosen, note: `Of ${attempts.length} attempts, ${which} was graded (${chosen.attempt.origin}).` };
}
