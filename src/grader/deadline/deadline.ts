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
