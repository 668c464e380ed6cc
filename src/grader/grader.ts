import { Sandbox } from "../sandbox/sandbox.js";
import { type Graded, gradeSubmission } from "./grade-submission.js";
import type { SweepResult } from "./report.js";
import { loadRubric } from "./rubric/load.js";
import type { Rubric } from "./rubric/rubric.js";
import { type StudentView, studentView } from "./student-view.js";
import { submissionAt } from "./submission/submission.js";
import { DEFAULT_MAX_SIZE, sweepWork } from "./sweep.js";
import { workAt } from "./work-at.js";

export interface GraderOptions {
  /** How many calls you mean to have under way at once. 1 by default. */
  readonly jobs?: number;
  /** Whether Java runs inside bubblewrap. "auto", the default, uses it where it works. */
  readonly jail?: "auto" | "required" | "off";
}

/** One rubric with a sandbox that stays warm. Close it when done, or its workers keep the process alive. */
export class Grader {
  readonly rubric: Rubric;
  readonly #sandbox: Sandbox;

  /** `rubric` is a shipped rubric's name, or a file. A fault in it is an `InputError`. */
  static async open(rubric: string, options: GraderOptions = {}): Promise<Grader> {
    return new Grader(await loadRubric(rubric), options);
  }

  private constructor(rubric: Rubric, options: GraderOptions) {
    this.rubric = rubric;
    this.#sandbox = new Sandbox(options);
  }

  /** Grades a file, folder or zip on the preliminary tests, or on all. Nothing in the result is hidden. */
  async grade(path: string, { final = false }: { readonly final?: boolean } = {}): Promise<Graded> {
    return gradeSubmission(submissionAt(path), this.rubric, { sandbox: this.#sandbox, final });
  }

  /** Hides the final tests' details, and puts the smallest failing maze in their place. */
  studentView(graded: Graded): Promise<StudentView> {
    return studentView(graded, this.rubric, { sandbox: this.#sandbox });
  }

  /** Tries every maze up to a size, as `mazegrade sweep` does. */
  async sweep(
    path: string,
    options: { readonly maxSize?: number; readonly rectangles?: boolean; readonly large?: boolean } = {},
  ): Promise<SweepResult> {
    const settings = { ...options, maxSize: options.maxSize ?? DEFAULT_MAX_SIZE, sandbox: this.#sandbox };
    return (await sweepWork(await workAt(path, this.rubric), this.rubric, settings)).result;
  }

  close(): Promise<void> {
    return this.#sandbox.close();
  }
}
