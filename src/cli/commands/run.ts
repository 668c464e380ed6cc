import { Examination } from "../../grader/examination.js";
import { judgeTest } from "../../grader/judge-test.js";
import { readMazeFile } from "../../grader/maze-file.js";
import { RouteFinder } from "../../grader/route-finder.js";
import type { Rubric, Test } from "../../grader/rubric/rubric.js";
import { testOnMaze, workOf } from "../../grader/solver-trial.js";
import { readSolver } from "../../grader/submission/solver.js";
import { InputError } from "../../io/input-error.js";
import { printable } from "../../io/printable.js";
import { writeAtomically } from "../../io/write-atomically.js";
import { transcriptOf } from "../../maze-api/transcript.js";
import { findingLines } from "../../reports/finding-text.js";
import { findingsToShow } from "../../reports/text.js";
import { chooseRubric } from "../choose-rubric.js";
import { type ExitCode, exitCodeFor } from "../exit-codes.js";
import { paintErr, warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

interface Flags extends JailFlags {
  readonly rubric?: string;
  readonly trace?: string;
}

const SHIPPED_RUBRIC_OF: Record<string, string> = { chihiro: "chihiro" };

export async function run(solver: string, mazePath: string, flags: Flags): Promise<ExitCode> {
  const maze = readMazeFile(mazePath);
  const rubric = await chooseRubric(flags.rubric, solver, SHIPPED_RUBRIC_OF[maze.world]);
  if (rubric.world !== maze.world) {
    throw new InputError(`this is a ${maze.world} maze, which the rubric ${rubric.file} is not for`, {
      file: mazePath,
    });
  }
  const work = workOf(readSolver(solver, rubric));
  const test = await withRouteIfAny(testOnMaze(rubric, maze, mazePath), rubric);
  return withSandbox(flags, async (sandbox) => {
    const examination = new Examination(rubric, work, { sandbox });
    const result = await judgeTest(test, examination).finally(() => examination.close());
    const trace = examination.traces.get(test.id);
    if (trace) process.stdout.write(printable(transcriptOf({ ...trace, maze })));
    if (trace?.outputCut) warn("the program printed more than is kept.");
    for (const finding of findingsToShow(result))
      process.stderr.write(`\n${findingLines(finding, paintErr).join("\n")}\n`);
    if (trace && flags.trace) writeAtomically(flags.trace, `${JSON.stringify(trace)}\n`);
    return exitCodeFor([result]);
  });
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
