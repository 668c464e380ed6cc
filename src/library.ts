import type { RouteRubric } from "./assignments/route/rubric-keys.js";
import { loadRubric } from "./disk/rubrics.js";
import { submissionAt, workAt } from "./disk/submissions.js";
import { type Graded, gradeSubmission } from "./grader/grade-submission.js";
import type { SweepResult } from "./grader/report.js";
import type { Rubric } from "./grader/rubric/rubric.js";
import { type StudentView, studentView } from "./grader/student-view.js";
import { sweepWork } from "./grader/sweep.js";
import { LANGUAGES } from "./languages/languages.js";
import { Sandbox } from "./sandbox/sandbox.js";

/** A rubric, with the fields that the shipped languages and assignments add to it. */
export type LoadedRubric = RouteRubric & { readonly javaRelease: number };

export interface GraderOptions {
  /** How many calls you mean to have under way at once. 1 by default. */
  readonly jobs?: number;
  /** Whether Java runs inside bubblewrap. "auto", the default, uses it where it works. */
  readonly jail?: "auto" | "required" | "off";
}

/** One rubric with a sandbox that stays warm. Close it when done, or its workers keep the process alive. */
export class Grader {
  readonly rubric: LoadedRubric;
  readonly #sandbox: Sandbox;

  /** `rubric` is a shipped rubric's name, or a file. A fault in it is an `InputError`. */
  static async open(rubric: string, options: GraderOptions = {}): Promise<Grader> {
    return new Grader(await loadRubric(rubric), new Sandbox(LANGUAGES, options));
  }

  private constructor(rubric: Rubric, sandbox: Sandbox) {
    this.rubric = rubric as LoadedRubric;
    this.#sandbox = sandbox;
  }

  /** Grades a file, folder or zip on the preliminary tests, or on all. Nothing in the result is hidden. */
  async grade(path: string, { final = false }: { readonly final?: boolean } = {}): Promise<Graded> {
    return gradeSubmission(submissionAt(path), this.rubric, { sandbox: this.#sandbox, final });
  }

  /** Hides the final tests' details, and puts the smallest failing maze in their place. */
  studentView(graded: Graded): Promise<StudentView> {
    return studentView(graded, this.rubric, { sandbox: this.#sandbox });
  }

  /** Looks for the smallest maze on which the program fails, as `mazegrade sweep` does. */
  async sweep(
    path: string,
    options: { readonly maxSize?: number; readonly rectangles?: boolean; readonly large?: boolean } = {},
  ): Promise<SweepResult> {
    const settings = { ...options, sandbox: this.#sandbox };
    return (await sweepWork(await workAt(path, this.rubric), this.rubric, settings)).result;
  }

  close(): Promise<void> {
    return this.#sandbox.close();
  }
}
