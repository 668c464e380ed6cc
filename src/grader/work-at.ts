import { isArchiveName } from "../io/archive-name.js";
import type { Rubric } from "./rubric/rubric.js";
import { workOf } from "./solver-trial.js";
import { readSolver } from "./submission/solver.js";
import { statOf, submissionAt } from "./submission/submission.js";
import { selectWork, type Work } from "./submission/work.js";

/** A lone file may have any name. In a folder or an archive, the rubric's names pick the program. */
export async function workAt(path: string, rubric: Rubric): Promise<Work> {
  if (!statOf(path).isDirectory() && !isArchiveName(path)) return workOf(readSolver(path, rubric), rubric);
  return selectWork(await submissionAt(path).read(), rubric);
}
