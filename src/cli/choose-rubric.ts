import { loadRubric } from "../grader/rubric/load.js";
import { LOCAL_RUBRIC, nearestRubric, shippedRubrics } from "../grader/rubric/locate.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { InputError } from "../io/input-error.js";
import { listed } from "../maze-api/words.js";

/** The rubric of `--rubric`, or else the one nearest to the work, or else to the current folder. */
export function chooseRubric(
  flag: string | undefined,
  work: string,
  fallback?: () => string | undefined,
): Promise<Rubric> {
  const name = flag ?? nearestRubric(work) ?? nearestRubric(".") ?? fallback?.();
  if (name !== undefined) return loadRubric(name);
  throw noRubricHere("with --rubric");
}

export function noRubricHere(howToName: string): InputError {
  const shipped = shippedRubrics();
  // A handout ships none, and its user has only wandered out of its folder.
  if (shipped.length === 0) return new InputError(`there is no ${LOCAL_RUBRIC} here. Go to your assignment's folder.`);
  const rubrics = listed(["a file", ...shipped], "or");
  return new InputError(
    `there is no ${LOCAL_RUBRIC} here or in a folder above. Name a rubric ${howToName}: ${rubrics}.`,
  );
}
