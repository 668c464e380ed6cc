import { examplesOf } from "../disk/rubrics.js";
import { submissionAt } from "../disk/submissions.js";
import type { MazeToReplace } from "../grader/assignment.js";
import { judgeTest } from "../grader/grade-submission.js";
import { GradingContext } from "../grader/grading-context.js";
import { sumOfMarks } from "../grader/marks.js";
import { prepareTests, refuseIfUnfair } from "../grader/rubric/parse.js";
import type { Rubric, Test } from "../grader/rubric/rubric.js";
import { selectWork } from "../grader/submission/work.js";
import { toolsOf } from "../maze-api/maze-tools.js";
import { openMaze } from "../maze-api/worlds.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";

const CANDIDATES = 40;

/**
 * The text of a new maze for each test. An assignment may promise things of its mazes that no key says, so a maze is
 * taken only if the rubric accepts it, and each example that earns full marks passes on it.
 */
export async function freshMazes(slots: readonly MazeToReplace[], rubric: Rubric, sandbox: Sandbox): Promise<string[]> {
  const [own] = rubric.catalogue.assignments.flatMap((one) => one.freshMazes?.(slots, rubric, sandbox) ?? []);
  if (own) return own;
  const fullMarks = sumOfMarks(rubric.tests.map(({ points }) => points));
  const solvers: GradingContext[] = [];
  try {
    for (const { place } of examplesOf(rubric).filter(({ score }) => score === fullMarks)) {
      solvers.push(new GradingContext(rubric, selectWork(await submissionAt(place).read(), rubric), { sandbox }));
    }
    const taken = new Set(rubric.tests.map(({ maze }) => maze?.text));
    const texts: string[] = [];
    for (const slot of slots) {
      const text = await freshMaze(
        slot,
        async (test) => !taken.has(test.maze?.text) && (await isFit(test, rubric, sandbox, solvers)),
      );
      taken.add(text);
      texts.push(text);
    }
    return texts;
  } finally {
    for (const solver of solvers) solver.close();
  }
}

async function freshMaze({ test, random }: MazeToReplace, accepts: (test: Test) => Promise<boolean>): Promise<string> {
  const { world, start } = openMaze(test.maze);
  for (let tried = 0; tried < CANDIDATES; tried++) {
    const fresh = toolsOf(test.maze).makeLike(start, random);
    if (!fresh) break;
    const text = world.print(fresh);
    const candidate = { ...test, maze: { ...test.maze, text }, route: undefined, moves: undefined };
    if (await accepts(candidate)) return text;
  }
  throw new InputError(
    `no fresh maze like that of ${test.id} was found that the rubric's examples solve. Try another secret.`,
  );
}

async function isFit(
  candidate: Test,
  rubric: Rubric,
  sandbox: Sandbox,
  solvers: readonly GradingContext[],
): Promise<boolean> {
  try {
    const [test = candidate] = await prepareTests([candidate], rubric, sandbox);
    await refuseIfUnfair(test);
    if (!test.route && !test.unsolvable && test.parts.some(({ check }) => check.needsRoute)) return false;
    // An example that this machine cannot run says nothing of the maze.
    for (const solver of solvers)
      if (["failed", "review"].includes((await judgeTest(test, solver)).status)) return false;
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
