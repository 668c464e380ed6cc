import type { ChalkInstance } from "chalk";
import type { SweepResult } from "../grader/report.js";
import { counted } from "../text/words.js";
import { findingLines, indented, wrapped } from "./finding-text.js";

const HOW_TO_TRY = "To try it yourself, save these lines as a maze file and give that to mazegrade run:";

export function sweepTitle({ counterexample }: SweepResult): string {
  return counterexample ? "The smallest failing maze" : "No failing maze found";
}

export function sweepSummary({ mazes, counterexample }: SweepResult): string {
  return counterexample
    ? "A hidden test failed, so the grader made up other mazes. This is the smallest it found on which your program fails."
    : `A hidden test failed, so the grader tried your program on ${counted(mazes, "other maze")}, but found none on ` +
        "which it fails. Look for anything that it assumes about the size, the start or the place of Haku.";
}

/** What a student is shown in place of the hidden tests that failed. */
export function sweepLines(sweep: SweepResult, paint: ChalkInstance): string[] {
  const { counterexample } = sweep;
  const body = wrapped(sweepSummary(sweep));
  if (counterexample) {
    const [first] = counterexample.findings;
    if (first) body.push("", ...findingLines(first, paint));
    body.push("", ...wrapped(HOW_TO_TRY), "", ...indented(counterexample.maze.trimEnd().split("\n")));
  }
  return [paint.bold(sweepTitle(sweep)), "", ...indented(body)];
}
