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
  /** A person gave these marks. */
  readonly marked?: boolean;
}

/** A reusable reason for marks, such as "no comments" at -2. */
export interface Item {
  readonly text: string;
  readonly marks: number;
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
  /** What a person is to mark, where no check does. */
  readonly manual?: string;
  /** A person gave the marks. `status` then says only whether they are full, and `findings` are still the program's. */
  readonly marked?: boolean;
  /** The reasons that the person ticked. */
  readonly items?: readonly Item[];
}

export interface LineComment {
  readonly file: string;
  readonly line: number;
  /** The text of that line when the comment was made. */
  readonly source: string;
  readonly text: string;
}

/** A marker's change to a copy of the code. The report's tests are those of the copy. */
export interface Fix {
  /** The lines of a unified diff. */
  readonly diff: readonly string[];
  /** What the checks gave the work as it was handed in. */
  readonly scoreBefore: number | null;
  /** Its first mistake in a test that students can see. */
  readonly findingBefore?: Finding;
}

export interface Deduction {
  readonly reason: string;
  /** Below 0 where marks were added. */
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
  readonly kind: "marks" | "change" | "submitted" | "extension" | "input" | "note" | "waiver" | "file" | "fix" | "held";
  /** The decision and the instructor's note, as a sentence. It is among the report's notes or deductions too. */
  readonly text: string;
  /** The submission has changed since the decision was made. It still applies. */
  readonly stale: boolean;
}

/** One submission's marks. It holds no timing and no path of this machine, so equal work gives equal bytes. */
export interface Report {
  readonly version: typeof REPORT_VERSION;
  readonly id: string;
  readonly name: string;
  /** Whether the marks are final: `review` and `error` say that some test has that status, or a decision is held. */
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
  readonly comments?: readonly LineComment[];
  readonly fix?: Fix;
  /** Only in a student's view: the search for a maze to show in place of the hidden ones that failed. */
  readonly sweep?: SweepResult;
}
