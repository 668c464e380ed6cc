export const REPORT_VERSION = 1;

export interface Finding {
  readonly code: string;
  readonly message: string;
  /** Counted from 1. */
  readonly move?: number;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The text of that line. */
  readonly source?: string;
  /** The student's own calls that led there, innermost first. */
  readonly callers?: readonly { readonly file: string; readonly line: number }[];
  readonly drawing?: readonly string[];
  /** The letters L, R, U and D of a shortest way on, from where the walker stood before `move`, or else from the start. */
  readonly shortestWay?: string;
  readonly hint?: string;
  /** Set where this is a question for a person rather than a mistake: the id of the part that waits. */
  readonly reviewOf?: string;
  /** Set where a limit of the grader's stood in the way. The marks that hang on it wait for a person. */
  readonly ourLimit?: boolean;
}

export type Status = "passed" | "failed" | "skipped" | "review" | "error";
export type Stage = "preliminary" | "final";

export interface PartResult {
  readonly id: string;
  readonly status: Status;
  readonly score: number;
  readonly maxScore: number;
}

export interface TestResult {
  readonly id: string;
  readonly title: string;
  readonly stage: Stage;
  readonly status: Status;
  /** Null under `error`, so that a fault of ours can never be read as a 0. */
  readonly score: number | null;
  readonly maxScore: number;
  /** Given where a test has several checks and gives partial credit. */
  readonly parts?: readonly PartResult[];
  /** The first is the first cause. */
  readonly findings: readonly Finding[];
  /** The end of what the program printed. Shown, never scored. */
  readonly output?: string;
}

export interface Deduction {
  readonly reason: string;
  readonly marks: number;
}

export interface Counterexample {
  /** The longer side. */
  readonly size: number;
  /** The text of a maze file. */
  readonly maze: string;
  readonly findings: readonly Finding[];
}

export interface SweepResult {
  /** How many were tried. */
  readonly mazes: number;
  readonly counterexample: Counterexample | null;
}

/** One decision of the instructor's. */
export interface AdjustmentShown {
  readonly kind: "marks" | "submitted" | "extension" | "input" | "note";
  /** The decision and the instructor's note, as a sentence. It is among the report's notes too. */
  readonly text: string;
  /** The submission has changed since the decision was made. It still applies. */
  readonly stale: boolean;
}

/** One submission's marks. It holds no timing and no path of this machine, so equal work gives equal bytes. */
export interface Report {
  readonly version: typeof REPORT_VERSION;
  readonly id: string;
  readonly name: string;
  /** Whether the marks are final: `review` and `error` say that some test has that status. */
  readonly status: "graded" | "review" | "error";
  readonly language?: string;
  readonly late: boolean;
  /** What the checks gave, before adjustments and deductions. */
  readonly rawScore: number | null;
  readonly score: number | null;
  readonly maxScore: number;
  readonly deductions: readonly Deduction[];
  readonly adjustments?: readonly AdjustmentShown[];
  /** What was decided about the files, such as which of two was graded. */
  readonly notes: readonly string[];
  readonly tests: readonly TestResult[];
  /** Only in a student's view: the search for a maze to show in place of the hidden ones that failed. */
  readonly sweep?: SweepResult;
}
