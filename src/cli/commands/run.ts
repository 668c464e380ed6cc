import { Examination } from "../../grader/examination.js";
import { judgeTest } from "../../grader/judge-test.js";
import { readMazeFile } from "../../grader/maze-file.js";
import { RouteFinder } from "../../grader/route-finder.js";
import { shippedRubricFor } from "../../grader/rubric/for-world.js";
import type { Rubric, Test } from "../../grader/rubric/rubric.js";
import { shownSources } from "../../grader/shown-sources.js";
import { testOnMaze } from "../../grader/solver-trial.js";
import { writeTraceFile } from "../../grader/trace-file.js";
import { workAt } from "../../grader/work-at.js";
import { InputError } from "../../io/input-error.js";
import { printable } from "../../io/printable.js";
import { transcriptOf } from "../../maze-api/transcript.js";
import { findingLines } from "../../reports/finding-text.js";
import { findingsToShow } from "../../reports/text.js";
import { languageOf } from "../../sandbox/languages.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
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
  if (languageOf(mazePath)) {
    throw new InputError("this is a program, not a maze. The order is: run <solver> <maze>", { file: mazePath });
  }
  const rubric = await chooseRubric(flags.rubric, solver, () => shippedRubricFor(readMazeFile(mazePath).world));
  const maze = readMazeFile(mazePath, rubric.world);
  if (rubric.world !== maze.world) {
    throw new InputError(`this is a ${maze.world} maze, which the rubric ${rubric.file} is not for`, {
      file: mazePath,
    });
  }
  if (flags.trace) refuseToOverwrite(flags.trace, [solver, mazePath, ...filesOfRubric(rubric)]);
  const work = await workAt(solver, rubric);
  const test = await withRouteIfAny(testOnMaze(rubric, maze, mazePath), rubric);
  const examination = new Examination(rubric, work, { sandbox });
  const result = await judgeTest(test, examination).finally(() => examination.close());
  const trace = examination.traces.get(test.id);
  const findings = findingsToShow(result);
  const route = test.route?.map(({ direction }) => direction);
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

/** No test may use a maze that the route cannot solve, but a student may try one. */
async function withRouteIfAny(test: Test, rubric: Rubric): Promise<Test> {
  const finder = new RouteFinder(rubric);
  try {
    return await finder.addRoute(test);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`${error.message}. No test uses a maze like this, and the route is not checked.`);
    return test;
  } finally {
    await finder.close();
  }
}
