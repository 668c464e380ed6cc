import { DISK, shippedRubricFor, shippedRubricOf } from "../../disk/rubrics.js";
import { workAt } from "../../disk/submissions.js";
import { writeTraceFile } from "../../disk/trace-file.js";
import { readMazeFile } from "../../grader/maze-file.js";
import { shownSources } from "../../grader/saved-run.js";
import { tryMaze } from "../../grader/try-maze.js";
import { languageOfFile } from "../../languages/languages.js";
import { directionsOf } from "../../maze-api/route.js";
import { findingLines } from "../../reports/finding-text.js";
import { transcriptOf } from "../../reports/run-text.js";
import { findingsToShow } from "../../reports/text.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { InputError } from "../../text/errors.js";
import { printable } from "../../text/printable.js";
import { chooseRubric } from "../choose-rubric.js";
import { type ExitCode, exitCodeFor } from "../exit-codes.js";
import { filesOfRubric, refuseToOverwrite } from "../output-file.js";
import { forThisLog, paintErr, warn } from "../terminal.js";
import { playInTerminal } from "../terminal-player.js";

interface Flags {
  readonly rubric?: string;
  readonly trace?: string;
  readonly animate?: boolean;
  readonly speed?: number;
}

export async function run(solver: string, mazePath: string, flags: Flags, sandbox: Sandbox): Promise<ExitCode> {
  if (languageOfFile(mazePath)) {
    throw new InputError("this is a program, not a maze. The order is: run <solver> <maze>", { file: mazePath });
  }
  const rubric = await chooseRubric(
    flags.rubric,
    solver,
    sandbox,
    () => shippedRubricOf(solver, mazePath) ?? shippedRubricFor(readMazeFile(mazePath, DISK).world),
  );
  const maze = readMazeFile(mazePath, DISK, rubric);
  if (rubric.world !== maze.world) {
    const cause = `this is a ${maze.world} maze, which the rubric ${rubric.file} is not for`;
    throw new InputError(cause, { file: mazePath });
  }
  if (flags.trace) refuseToOverwrite(flags.trace, [solver, mazePath, ...filesOfRubric(rubric)]);
  const work = await workAt(solver, rubric);
  const { test, result, trace, withoutRoute } = await tryMaze(work, { maze, path: mazePath }, rubric, sandbox);
  if (withoutRoute) warn(withoutRoute);
  const findings = findingsToShow(result);
  const route = test.route && directionsOf(test.route);
  const saved = trace && { ...trace, sources: shownSources(work, [trace], findings), findings, route };
  if (saved && flags.trace) writeTraceFile(flags.trace, saved);
  if (saved && flags.animate) {
    if (process.stderr.isTTY) await playInTerminal(saved, { screen: process.stderr, speed: flags.speed, waits: false });
    else warn("--animate needs a terminal, so only the moves are listed.");
  }
  if (trace) process.stdout.write(forThisLog(printable(transcriptOf({ ...trace, maze }))));
  if (trace?.outputCut) warn("the program printed more than is kept.");
  for (const finding of findings) process.stderr.write(forThisLog(`\n${findingLines(finding, paintErr).join("\n")}\n`));
  return exitCodeFor([result]);
}
