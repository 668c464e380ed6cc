import { LOCAL_RUBRIC, loadRubric, nearestRubric } from "../disk/rubrics.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { shippedRubrics } from "../io/package-paths.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";
import { oneOf } from "../text/words.js";
import { warn } from "./terminal.js";

/** The rubric of `--rubric`, or else the one nearest to the work, or else to the current folder. */
export async function chooseRubric(
  flag: string | undefined,
  work: string,
  sandbox: Sandbox,
  fallback?: () => string | undefined,
): Promise<Rubric> {
  const name = flag ?? nearestRubric(work) ?? nearestRubric(".") ?? fallback?.();
  if (name === undefined) throw noRubricHere("with --rubric");
  const rubric = await loadRubric(name, sandbox);
  for (const warning of rubric.source.warnings) warn(warning);
  return rubric;
}

export function noRubricHere(howToName: string): InputError {
  const shipped = shippedRubrics();
  // A handout ships none, and its user has only wandered out of its folder.
  if (shipped.length === 0) return new InputError(`there is no ${LOCAL_RUBRIC} here. Go to your assignment's folder.`);
  const rubrics = oneOf(["a file", ...shipped]);
  return new InputError(
    `there is no ${LOCAL_RUBRIC} here or in a folder above. Name a rubric ${howToName}: ${rubrics}.`,
  );
}
