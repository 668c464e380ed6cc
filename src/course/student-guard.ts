import { WriteError } from "../io/write-atomically.js";
import { explainError } from "../text/errors.js";
import { shortened } from "../text/words.js";
import type { Concern } from "./concerns.js";
import { LockLostError } from "./export/results-folder.js";

/** These are about the results folder, so going on to the next student could not help. */
export function endsTheBatch(error: unknown): boolean {
  return error instanceof WriteError || error instanceof LockLostError;
}

/** Runs the steps for one student that no mark rests on. One that fails is left out, and listed for the instructor. */
export class StudentGuard {
  readonly concerns: Concern[] = [];

  /** `what` is what the step makes, as the start of a sentence. */
  async attempt<Result>(what: string, step: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      if (endsTheBatch(error)) throw error;
      this.concerns.push({
        kind: "step-failed",
        detail: `${what} is left out: ${shortened(explainError(error), 200)}`,
      });
      return undefined;
    }
  }
}
