import { MOVE_METHODS } from "../maze-api/api.js";
import type { Leeway } from "../maze-api/family.js";
import { GraphTooLargeError } from "../maze-api/move-graph.js";
import { type Direction, lettersOf } from "../maze-api/position.js";
import { longerSideOf } from "../maze-api/worlds.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { cached } from "../text/maps.js";
import { allOf } from "../text/words.js";
import { losesMarks, ModelRun } from "./model-run.js";
import { type MazeTest, mazeTestsOf, type Rubric } from "./rubric/rubric.js";
import { shrink } from "./shrink.js";
import { DEFAULT_MAX_SIZE } from "./sweep.js";
import { TrialMazes } from "./trial-mazes.js";

/** A mistake that students often make, as models of programs that have it. */
export interface UsualMistake {
  readonly kind: string;
  /** The part of the program that has the mistake, such as "the search". */
  readonly stretch: string;
  /** The forms that it takes, such as each order of the four directions. The one that is hardest to catch is reported. */
  readonly forms: readonly Model[];
}

/** Plays a student's program that has one form of a mistake. */
export interface Model {
  readonly title: string;
  /** Nothing where the program would do as a right one does. */
  play(test: MazeTest): Play | undefined;
}

/** What a model does in a maze. */
export interface Play {
  readonly moves: readonly Direction[];
  /** After its moves, it crashes or never ends. */
  readonly breaksDown?: boolean;
}

export function oneForm(kind: string, stretch: string, title: string, play: Model["play"]): UsualMistake {
  return { kind, stretch, forms: [{ title, play }] };
}

export const BREAKS_DOWN: Play = { moves: [], breaksDown: true };

/** Says which tests catch one mistake. It is a row of the table that `verify` prints. */
export interface Coverage {
  readonly kind: string;
  /** The part of the program that has the mistake. */
  readonly stretch: string;
  readonly title: string;
  /** The ids of the rubric's tests that fail a program with this mistake. */
  readonly caughtBy: readonly string[];
  /** Where none does: the smallest maze that would. */
  readonly smallestMaze?: string;
}

export interface MistakesTried {
  readonly mistakes: Coverage[];
  /** Those that only a maze of another shape than the rubric's would catch. */
  readonly ruledOut: Coverage[];
  /** What could not be tried, as sentences. */
  readonly untried: string[];
}

const SIDES_ON_OFFER = [7, 9, 11, 16, 25];

export function usualMistakesOf(rubric: Rubric): UsualMistake[] {
  return rubric.catalogue.assignments.flatMap((assignment) => assignment.usualMistakes?.(rubric) ?? []);
}

/** Which tests catch each mistake, with a maze for each that none does. One that no maze at all would show is left out. */
export async function tryMistakes(rubric: Rubric, sandbox: Sandbox): Promise<MistakesTried> {
  const judge = new ModelJudge(rubric);
  const tests = mazeTestsOf(rubric);
  const tried: MistakesTried = { mistakes: [], ruledOut: [], untried: [] };
  const usual = tests.length > 0 ? usualMistakesOf(rubric) : [];
  const canOffer =
    usual.length > 0 && (await TrialMazes.during(new TrialMazes(rubric, sandbox), (mazes) => hasAsLarge(tests, mazes)));
  const open: string[] = [];
  const offerFor = (missed: readonly Model[], leeway: Leeway): Promise<Offer | undefined> =>
    TrialMazes.during(new TrialMazes(rubric, sandbox, leeway), (mazes) => bestOffer(missed, mazes, judge));
  const ofAnyShape = async (missed: readonly Model[]): Promise<Offer | undefined> =>
    (await offerFor(missed, { anyShape: true, rectangles: true })) ??
    // A printed answer has no words for a maze with no way, unless the rubric gives them.
    (rubric.answer ? undefined : offerFor(missed, { noWay: true }));
  for (const { kind, stretch, forms } of usual) {
    const rows = forms.map((model) => ({
      model,
      caughtBy: tests.filter((test) => judge.catches(test, model)).map(({ id }) => id),
    }));
    const missed = rows.flatMap(({ model, caughtBy }) => (caughtBy.length === 0 ? model : []));
    const [hardest] = rows
      .filter(({ caughtBy }) => caughtBy.length > 0)
      .sort((a, b) => a.caughtBy.length - b.caughtBy.length);
    const rowOf = ({ test, caught }: Offer): Coverage => ({
      kind,
      stretch,
      title: caught[0]?.title ?? kind,
      caughtBy: [],
      smallestMaze: test.maze.text,
    });
    // A maze that is too large for a model may well catch it.
    const isSure = !missed.some((model) => judge.gaveUpOn.has(model));
    const offer = missed.length > 0 && isSure ? await offerFor(missed, {}) : undefined;
    if (missed[0] && !offer && !(isSure && canOffer)) {
      open.push(`"${missed[0].title}"`);
      continue;
    }
    const other = offer || hardest || missed.length === 0 ? undefined : await ofAnyShape(missed);
    if (offer) tried.mistakes.push(rowOf(offer));
    else if (hardest) tried.mistakes.push({ kind, stretch, title: hardest.model.title, caughtBy: hardest.caughtBy });
    else if (other) tried.ruledOut.push(rowOf(other));
  }
  const tooLarge = tests.filter((test) => judge.tooLarge.has(test)).map(({ id }) => id);
  if (tooLarge.length > 0)
    tried.untried.push(`The mazes of ${allOf(tooLarge)} are too large to try every mistake in them.`);
  if (open.length > 0) {
    const reason = canOffer ? "" : " No maze like yours could be made to see whether one would.";
    tried.untried.push(`No maze was seen to catch ${allOf(open)}.${reason}`);
  }
  return tried;
}

/** Whether mazes about as large as the tests' can be made up. If not, it means nothing that none catches a mistake. */
async function hasAsLarge(tests: readonly MazeTest[], mazes: TrialMazes): Promise<boolean> {
  const wanted = Math.min(DEFAULT_MAX_SIZE + 1, Math.max(...tests.map(({ maze }) => longerSideOf(maze))));
  for (const some of listsOf(mazes)) for await (const { maze } of some) if (longerSideOf(maze) >= wanted) return true;
  return false;
}

function listsOf(mazes: TrialMazes): AsyncIterable<MazeTest>[] {
  const larger = mazes.sidesFor(SIDES_ON_OFFER).filter((side) => side > DEFAULT_MAX_SIZE);
  return [mazes.upTo(DEFAULT_MAX_SIZE), ...larger.map((side) => mazes.few(side))];
}

interface Offer {
  readonly test: MazeTest;
  readonly caught: readonly Model[];
}

/** The smallest of the made-up mazes that catch the most of these models. */
async function bestOffer(models: readonly Model[], mazes: TrialMazes, judge: ModelJudge): Promise<Offer | undefined> {
  let best: Offer | undefined;
  for (const tests of listsOf(mazes)) {
    if (best?.caught.length === models.length) break;
    for await (const test of tests) {
      const caught = models.filter((model) => judge.catches(test, model));
      if (caught.length > (best?.caught.length ?? 0)) best = { test, caught };
      if (caught.length === models.length) break;
    }
  }
  const caught = best?.caught ?? [];
  return (
    best &&
    shrink(best, mazes, async (test) =>
      caught.every((model) => judge.catches(test, model)) ? { test, caught } : undefined,
    )
  );
}

/** Tells which tests catch a model, and keeps track of the mazes that were too large to tell. */
export class ModelJudge {
  readonly tooLarge = new WeakSet<MazeTest>();
  readonly gaveUpOn = new Set<Model>();
  readonly #rubric: Rubric;
  readonly #known = new WeakMap<MazeTest, Map<string, boolean>>();

  constructor(rubric: Rubric) {
    this.#rubric = rubric;
  }

  catches(test: MazeTest, model: Model): boolean {
    if (!test.parts.some(({ check }) => check.judgeWalk)) return false;
    try {
      const play = model.play(test);
      if (!play) return false;
      const known = cached(this.#known, test, () => new Map<string, boolean>());
      return cached(known, `${lettersOf(play.moves)} ${play.breaksDown}`, () => this.#fails(test, play));
    } catch (error) {
      if (!(error instanceof GraphTooLargeError)) throw error;
      this.tooLarge.add(test);
      this.gaveUpOn.add(model);
      return false;
    }
  }

  #fails(test: MazeTest, { moves, breaksDown }: Play): boolean {
    const { answer, limits } = this.#rubric;
    const run = new ModelRun(test.maze, test.limits ?? limits);
    for (const direction of moves) {
      run.call(MOVE_METHODS[direction]);
      run.call("isDone");
    }
    run.end(breaksDown ? { kind: "crashed", error: "", stack: [] } : undefined);
    const walk = run.walk();
    if (test.unsolvable) return walk.trace.ending.kind !== "returned" || (!!answer && moves.length > 0);
    const isBlocked = walk.moves.slice(0, walk.arrival).some(({ outcome }) => outcome === "blocked");
    // No check passes such a walk, and explaining why is the slow part of judging it.
    if (walk.arrival === undefined || (answer && isBlocked)) return true;
    return losesMarks(walk, test, this.#rubric);
  }
}
