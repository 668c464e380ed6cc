import { examplesOf } from "../disk/rubrics.js";
import { submissionAt } from "../disk/submissions.js";
import type { MazeToReplace } from "../grader/assignment.js";
import { judgeTest } from "../grader/grade-submission.js";
import { GradingContext } from "../grader/grading-context.js";
import { automaticMarksOf } from "../grader/marks.js";
import { prepareTests, refuseIfUnfair } from "../grader/rubric/parse.js";
import { type MazeTest, mazeTestsOf, type Rubric, type Test } from "../grader/rubric/rubric.js";
import { selectWork } from "../grader/submission/work.js";
import { findableTests } from "../grader/sweep.js";
import { TrialMazes } from "../grader/trial-mazes.js";
import { type Model, ModelJudge, usualMistakesOf } from "../grader/usual-mistakes.js";
import { toolsOf } from "../maze-api/maze-tools.js";
import type { Random } from "../maze-api/random.js";
import type { MazeFile } from "../maze-api/trace.js";
import { longerSideOf, openMaze } from "../maze-api/worlds.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";

const CANDIDATES = 60;
const CANDIDATES_WITH_MORE_ROOM = 200;
const LARGEST_THAT_MAY_GROW = 8;
const MOST_GROWTH = 6;

/**
 * The text of a new maze for each test. An assignment may promise things of its mazes that no key says, so a maze is
 * taken only if the rubric accepts it, and each example that earns full marks passes on it.
 */
export async function freshMazes(slots: readonly MazeToReplace[], rubric: Rubric, sandbox: Sandbox): Promise<string[]> {
  const [own] = rubric.catalogue.assignments.flatMap((one) => one.freshMazes?.(slots, rubric, sandbox) ?? []);
  if (own) return own;
  const fullMarks = automaticMarksOf(rubric.tests);
  const examples: Example[] = [];
  try {
    for (const { place, score } of examplesOf(rubric)) {
      const work = selectWork(await submissionAt(place).read(), rubric);
      examples.push({ context: new GradingContext(rubric, work, { sandbox }), isRight: score === fullMarks });
    }
    const taken = new Set(rubric.tests.map(({ maze }) => maze?.text));
    const judge = new ModelJudge(rubric);
    const staying = mazeTestsOf(rubric).filter(({ id }) => !slots.some(({ test }) => test.id === id));
    let uncaught = usualMistakesOf(rubric)
      .flatMap(({ forms }) => forms)
      .filter((model) => !staying.some((test) => judge.catches(test, model)));
    const texts: string[] = [];
    for (const slot of slots) {
      const catches = (test: MazeTest): Model[] => uncaught.filter((model) => judge.catches(test, model));
      const best = await bestOf(candidatesFor(slot, taken, rubric, sandbox), slot.test, examples, catches);
      if (!best) {
        const cause = `no fresh maze like that of ${slot.test.id} was found that the rubric's solutions pass, and that the search for a failing maze could not make too. Try another secret, or a larger maze in its place.`;
        throw new InputError(cause, { file: rubric.file });
      }
      const caught = catches(best);
      uncaught = uncaught.filter((model) => !caught.includes(model));
      taken.add(best.maze.text);
      texts.push(best.maze.text);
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
): AsyncGenerator<MazeTest> {
  for (const text of textsLike(await modelFor(test, rubric, sandbox), random, new TrialMazes(rubric, sandbox))) {
    const candidate = { ...test, maze: { ...test.maze, text }, route: undefined, moves: undefined };
    if (taken.has(candidate.maze.text)) continue;
    try {
      const prepared = { ...(await prepareTests([candidate], rubric, sandbox))[0], maze: candidate.maze } as MazeTest;
      await refuseIfUnfair(prepared);
      // A route that was spelt out for the old maze leaves the new one with none.
      if (!prepared.route && test.route) continue;
      if ((await findableTests(rubric, sandbox, [prepared])).length === 0) yield prepared;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Those that keep the model's size come first. What a very small one catches may show only in one with more room. */
function* textsLike(model: MazeFile, random: Random, mazes: TrialMazes): Generator<string> {
  const { world, start } = openMaze(model);
  for (let tried = 0; tried < CANDIDATES; tried++) {
    const fresh = toolsOf(model).makeLike(start, random);
    if (!fresh) break;
    yield world.print(fresh);
  }
  const side = longerSideOf(model);
  for (let tried = 0; side <= LARGEST_THAT_MAY_GROW && tried < CANDIDATES_WITH_MORE_ROOM; tried++) {
    const other = mazes.another(side + MOST_GROWTH / 2, random);
    if (other) yield other.text;
  }
}

/** The old maze, unless it is so small or plain that the search for a failing maze could make any that is like it. */
function modelFor({ maze, unsolvable }: MazeTest, rubric: Rubric, sandbox: Sandbox): Promise<MazeFile> {
  return TrialMazes.during(new TrialMazes(rubric, sandbox), async (mazes) => {
    if (!mazes.isPlain(maze)) return maze;
    for (let side = longerSideOf(maze); side <= longerSideOf(maze) + MOST_GROWTH; side++)
      for await (const larger of mazes.few(side))
        if (!mazes.isPlain(larger.maze) && !larger.unsolvable === !unsolvable) return larger.maze;
    return maze;
  });
}

/** The first on which the right examples pass, and which catches all that the old maze caught. If none does, the one that catches most. */
async function bestOf(
  candidates: AsyncIterable<MazeTest>,
  old: MazeTest,
  examples: readonly Example[],
  catches: (test: MazeTest) => Model[],
): Promise<MazeTest | undefined> {
  // An example that this machine cannot run has the status error, and says nothing of the maze.
  const failing = async (test: Test, some: readonly Example[]): Promise<Example[]> => {
    const found: Example[] = [];
    for (const one of some)
      if (["failed", "review"].includes((await judgeTest(test, one.context)).status)) found.push(one);
    return found;
  };
  const right = examples.filter(({ isRight }) => isRight);
  const wrong = await failing(
    old,
    examples.filter(({ isRight }) => !isRight),
  );
  const owed = catches(old);
  let best: { test?: MazeTest; count: number } = { count: -1 };
  for await (const test of candidates) {
    const count = catches(test).filter((model) => owed.includes(model)).length + (await failing(test, wrong)).length;
    if (count <= best.count || (await failing(test, right)).length > 0) continue;
    best = { test, count };
    if (count === owed.length + wrong.length) break;
  }
  return best.test;
}
