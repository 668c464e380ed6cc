import { solutionOf } from "../maze-api/maze-tools.js";
import type { MazeFile, Trace } from "../maze-api/trace.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";
import { judgeTest } from "./grade-submission.js";
import { GradingContext } from "./grading-context.js";
import type { TestResult } from "./report.js";
import { prepareTests } from "./rubric/parse.js";
import { allowsNoWay, type Rubric, type Test, testOnMaze } from "./rubric/rubric.js";
import type { Work } from "./submission/work.js";

export interface Tried {
  readonly test: Test;
  readonly result: TestResult;
  readonly trace?: Trace;
  /** Why the route was not checked, for a maze that it cannot solve. No test may use one, but a student may try it. */
  readonly withoutRoute?: string;
}

/** Runs a program on a maze of the student's choice, with the rubric's usual checks. */
export async function tryMaze(
  work: Work,
  { maze, path }: { readonly maze: MazeFile; readonly path: string },
  rubric: Rubric,
  sandbox: Sandbox,
): Promise<Tried> {
  const usual = testOnMaze(rubric, maze, path);
  if (usual.parts.length === 0)
    throw new InputError("this rubric knows the right output only for its own mazes. Give one of those.", {
      file: path,
    });
  let test: Test = { ...usual, unsolvable: allowsNoWay(rubric) && solutionOf(usual.maze).status === "unsolvable" };
  let withoutRoute: string | undefined;
  try {
    test = (await prepareTests([test], rubric, sandbox))[0] ?? test;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    withoutRoute = `${error.message}. No test uses a maze like this, and the route is not checked.`;
  }
  const context = new GradingContext(rubric, work, { sandbox });
  const result = await judgeTest(test, context).finally(() => context.close());
  return { test, result, trace: context.traces.get(test.id), withoutRoute };
}
