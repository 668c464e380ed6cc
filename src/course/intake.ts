import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { isClutter } from "../grader/submission/entries.js";
import { type Submission, statOf, submissionAt } from "../grader/submission/submission.js";
import { InputError } from "../io/input-error.js";
import { compareText } from "../maze-api/words.js";

export interface Intake {
  readonly submissions: readonly Submission[];
  /** Whatever belongs to no student. Nothing is dropped in silence. */
  readonly unplaced: readonly string[];
}

/** Reads a folder that holds a folder or a zip for each student. `out` is passed over if it lies inside. */
export function takeIn(folder: string, out: string): Intake {
  if (!statOf(folder).isDirectory()) throw new InputError("this must be a folder of student folders", { file: folder });
  const submissions = new Map<string, Submission>();
  const unplaced: string[] = [];
  for (const name of readdirSync(folder).sort(compareText)) {
    const path = join(folder, name);
    if (isClutter(name) || resolve(path) === resolve(out)) continue;
    const stats = statSync(path, { throwIfNoEntry: false });
    const submission =
      stats?.isDirectory() || (stats?.isFile() && /\.zip$/i.test(name)) ? submissionAt(path) : undefined;
    if (submission && !submissions.has(submission.id)) submissions.set(submission.id, submission);
    else unplaced.push(name);
  }
  if (submissions.size === 0) {
    throw new InputError("there is no student folder or zip in here. To grade one submission, use: mazegrade test", {
      file: folder,
    });
  }
  return { submissions: [...submissions.values()], unplaced };
}
