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

const CANDIDATES = 60;

/**
 * The text of a new maze for each test. An assignment may promise things of its mazes that no key says, so a maze is
 * taken only if the rubric accepts it, and each example that earns full marks passes on it.
 */
export async function freshMazes(slots: readonly MazeToReplace[], rubric: Rubric, sandbox: Sandbox): Promise<string[]> {
  const [own] = rubric.catalogue.assignments.flatMap((one) => one.freshMazes?.(slots, rubric, sandbox) ?? []);
  if (own) return own;
  const fullMarks = sumOfMarks(rubric.tests.map(({ points }) => points));
  const examples: Example[] = [];
  try {
    for (const { place, score } of examplesOf(rubric)) {
      const work = selectWork(await submissionAt(place).read(), rubric);
      examples.push({ context: new GradingContext(rubric, work, { sandbox }), isRight: score === fullMarks });
    }
    const taken = new Set(rubric.tests.map(({ maze }) => maze?.text));
    const texts: string[] = [];
    for (const slot of slots) {
      const text = await bestOf(candidatesFor(slot, taken, rubric, sandbox), slot.test, examples);
      if (text === undefined) {
        const cause = `no fresh maze like that of ${slot.test.id} was found that the rubric's solutions pass. Try another secret.`;
        throw new InputError(cause, { file: rubric.file });
      }
      taken.add(text);
      texts.push(text);
    }
    return texts;
  } finally {
    for (const { context } of examples) context.close();
  }
}

interface Example {
  readonly context: GradingContext;
  readonly isRight: boolean;
}

async function* candidatesFor(
  { test, random }: MazeToReplace,
  taken: ReadonlySet<string | undefined>,
  rubric: Rubric,
  sandbox: Sandbox,
): AsyncGenerator<Test> {
  const { world, start } = openMaze(test.maze);
  for (let tried = 0; tried < CANDIDATES; tried++) {
    const fresh = toolsOf(test.maze).makeLike(start, random);
    if (!fresh) return;
    const candidate = { ...test, maze: { ...test.maze, text: world.print(fresh) }, route: undefined, moves: undefined };
    if (taken.has(candidate.maze.text)) continue;
    try {
      const [prepared = candidate] = await prepareTests([candidate], rubric, sandbox);
      await refuseIfUnfair(prepared);
      // A route that was spelt out for the old maze leaves the new one with none.
      if (prepared.route || !test.route) yield prepared;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** The first on which the right examples pass, and which catches the wrong ones that the old maze caught, if any does. */
async function bestOf(
  candidates: AsyncIterable<Test>,
  old: Test,
  examples: readonly Example[],
): Promise<string | undefined> {
  // An example that this machine cannot run has the status error, and says nothing of the maze.
  const failing = async (test: Test, some: readonly Example[]): Promise<Example[]> => {
    const found: Example[] = [];
    for (const one of some)
      if (["failed", "review"].includes((await judgeTest(test, one.context)).status)) found.push(one);
    return found;
  };
  const right = examples.filter(({ isRight }) => isRight);
  const caught = await failing(
    old,
    examples.filter(({ isRight }) => !isRight),
  );
  let best: { text?: string; count: number } = { count: -1 };
  for await (const test of candidates) {
    if ((await failing(test, right)).length > 0) continue;
    const count = (await failing(test, caught)).length;
    if (count > best.count) best = { text: test.maze?.text, count };
    if (count === caught.length) break;
  }
  return best.text;
}
