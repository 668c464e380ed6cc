import type { Leeway, MazeFamily } from "../maze-api/family.js";
import { solutionOf, toolsOf } from "../maze-api/maze-tools.js";
import type { Size } from "../maze-api/position.js";
import { type Random, seededRandom } from "../maze-api/random.js";
import { obstaclesIn } from "../maze-api/scene.js";
import type { MazeFile } from "../maze-api/trace.js";
import { longerSideOf, openMaze, sizeOf, startingScene } from "../maze-api/worlds.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";
import { cached } from "../text/maps.js";
import type { Audience } from "./assignment.js";
import { refuseIfUnfair } from "./rubric/parse.js";
import {
  allowsNoWay,
  hasOwnInput,
  hasRectangles,
  type MazeTest,
  mazeTestsOf,
  type Part,
  type Rubric,
  specFor,
  testOnMaze,
} from "./rubric/rubric.js";

/** Mazes that are made up to try a program on, each as a test that a right program passes. */
export interface MazeMaker {
  /** The small ones, smallest first. */
  upTo(maxSize: number): AsyncIterable<MazeTest>;
  /** Some whose longer side is this long. */
  few(side: number): AsyncIterable<MazeTest>;
  /** Whether a maze has the shape of the assignment's own. */
  has(maze: MazeFile): boolean;
}

/** A test on a made-up maze. */
export interface Trial extends MazeTest {
  /** The rubric's own checks, where `parts` asks less so that luck plays no part. */
  readonly strictParts?: readonly Part[];
}

/** What an assignment has to say about made-up mazes. */
export interface TrialRules {
  /** It makes the mazes, in place of the world's own `MazeFamily`. */
  readonly maker?: MazeMaker;
  /** Readies a test. Where it would be unfair, it gives nothing or throws an `InputError`. */
  prepare?(test: MazeTest): Promise<Trial | undefined>;
  close?(): void;
}

export const LARGEST_SIZE = 100;
/** A size whose mazes are all tried may bring the count up to this. */
const MOST_TINY_MAZES = 100;
const MOST_OF_ONE_SIZE = 30;
/** The larger the size, the fewer mazes it gets. */
const CELLS_OF_ONE_SIZE = 1_500;
/** What is usually left open, such as the size, is taken for a rule of the assignment once so many mazes share it. */
const LEAST_MAZES_FOR_A_RULE = 3;
/** Where all mazes have one size, that size gets this many times the usual number of mazes. */
const SHARES_OF_A_FIXED_SIZE = 5;
/** Many that are made turn out unfair, or unlike the assignment's own. */
const TRIES_PER_MAZE = 12;
const CELLS_MADE_OF_ONE_SIZE = 12_000;
/** Making a maze smaller can end at any maze that has no more cells than this inside its outer wall. */
const MOST_CELLS_BY_SHRINKING = 16;

/** A class is tried on the same mazes, and a reference solver may have to be run on each. */
const listsByRubric = new WeakMap<Rubric, Map<string, readonly MazeTest[]>>();

/** The mazes that are like a rubric's own, and fair under its checks and limits. Each follows from a fixed seed. */
export class TrialMazes implements MazeMaker {
  readonly #rubric: Rubric;
  readonly #leeway: Leeway;
  readonly #rules: readonly TrialRules[];
  readonly #own: MazeMaker | undefined;
  readonly #models: readonly MazeFile[];
  readonly #fixedSize: Size | undefined;
  #knownFamily: MazeFamily | undefined;

  constructor(rubric: Rubric, sandbox: Sandbox, given: Leeway = {}) {
    const { rectangles = hasRectangles(rubric), noWay = allowsNoWay(rubric), anyShape } = given;
    this.#rubric = rubric;
    // To ask for a shortest way is to say that there may be several ways.
    const loops = rubric.mazeParts.some(({ check }) => check.wantsShortest);
    const hasFewModels = mazeTestsOf(rubric).length < LEAST_MAZES_FOR_A_RULE;
    // One-way passages need no other plan of a program that sees the whole maze, so a maze or two without any promise nothing.
    const oneWay = hasFewModels && !!specFor(rubric).fullView;
    this.#leeway = { rectangles, noWay, loops, oneWay, anyShape };
    this.#rules = rubric.catalogue.assignments.flatMap((one) => one.trials?.(rubric, sandbox, this.#leeway) ?? []);
    this.#own = this.#rules.find(({ maker }) => maker)?.maker;
    this.#models = mazeTestsOf(rubric).map(({ maze }) => maze);
    const sizes = this.#models.map(sizeOf);
    const isFixed = sizes.length >= LEAST_MAZES_FOR_A_RULE && sizes.every((size) => sameSize(size, sizes[0]));
    this.#fixedSize = isFixed && !anyShape && !given.rectangles ? sizes[0] : undefined;
  }

  static async during<Result>(mazes: TrialMazes, use: (mazes: TrialMazes) => Promise<Result>): Promise<Result> {
    return use(mazes).finally(() => {
      for (const rules of mazes.#rules) rules.close?.();
    });
  }

  /** Why no maze can be made for this rubric, as a sentence. */
  get whyNot(): string | undefined {
    if (this.#own || this.#models.length > 0) return whyNoTrials(this.#rubric, "staff");
    return 'It makes mazes like those of the preliminary tests, or from a "route", and this rubric has neither.';
  }

  async *upTo(maxSize: number): AsyncGenerator<MazeTest> {
    if (this.#own) return yield* this.#own.upTo(maxSize);
    if (this.#fixedSize) {
      for (const side of this.sidesFor([])) if (side <= maxSize) yield* this.few(side);
      return;
    }
    const tiny = await this.#list("tiny", () => this.#tiny());
    yield* tiny.filter(({ maze }) => longerSideOf(maze) <= maxSize);
    const tried = new Set(tiny.map(({ maze }) => maze.text));
    for (let side = 3; side <= maxSize; side++)
      for await (const test of this.few(side)) if (!tried.has(test.maze.text)) yield test;
  }

  async *few(side: number): AsyncGenerator<MazeTest> {
    if (this.#own) yield* this.#own.few(side);
    else if (this.sidesFor([side]).includes(side)) yield* await this.#list(String(side), () => this.#seeded(side));
  }

  /** The sides that are wanted, or else the one that the assignment has. */
  sidesFor(wanted: readonly number[]): readonly number[] {
    if (this.#own || !this.#fixedSize) return wanted;
    return [Math.max(this.#fixedSize.width, this.#fixedSize.height)].filter((side) => side <= LARGEST_SIZE);
  }

  /** Makes a maze from numbers that the caller may keep secret. It is like the assignment's own, but may be unfair. */
  another(side: number, random: Random): MazeFile | undefined {
    const size = this.#fixedSize ?? this.#family.sizeFor(side, random);
    const state = size && this.#family.make(size, random);
    return state === undefined ? undefined : this.#fileOf(state);
  }

  has(maze: MazeFile): boolean {
    if (this.#own) return this.#own.has(maze);
    return (!this.#fixedSize || sameSize(sizeOf(maze), this.#fixedSize)) && this.#family.has(openMaze(maze).start);
  }

  /** The test on a maze that is like the assignment's own, and fair. */
  async admit(maze: MazeFile): Promise<MazeTest | undefined> {
    return this.has(maze) ? this.#prepare(maze) : undefined;
  }

  /** The test on a maze of any shape, if it is fair. */
  async #prepare(maze: MazeFile): Promise<MazeTest | undefined> {
    const made = testOnMaze(this.#rubric, maze);
    const { status } = solutionOf(made.maze);
    if (status === "gave-up" || (status === "unsolvable" && !this.#leeway.noWay)) return undefined;
    let test: Trial | undefined = { ...made, unsolvable: status === "unsolvable" || undefined };
    try {
      for (const { prepare } of this.#rules) if (test && prepare) test = await prepare(test);
      if (test) await refuseIfUnfair({ ...test, parts: test.strictParts ?? test.parts });
      return test;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** Whether a search could come upon this very maze, and so show it to a student. */
  async couldMake(maze: MazeFile, maxSize: number): Promise<boolean> {
    const { world, start } = openMaze(maze);
    const side = longerSideOf(maze);
    const text = world.print(start);
    // A family whose sizes are odd makes its mazes for the even size above too.
    for (const tests of [this.upTo(Math.min(side, maxSize)), this.few(side), this.few(side + 1)])
      for await (const test of tests) if (test.maze.text === text) return true;
    return !this.#own && this.isPlain(maze) && (await this.admit(maze)) !== undefined;
  }

  /** Whether making other mazes smaller is apt to end at this one: it is tiny, or it lacks the obstacles that others have. */
  isPlain(maze: MazeFile): boolean {
    const { cells, obstacles } = insideOf(maze);
    if (cells <= MOST_CELLS_BY_SHRINKING && !this.#fixedSize) return true;
    return obstacles === 0 && this.#models.some((own) => insideOf(own).obstacles > 0);
  }

  get #family(): MazeFamily {
    const [first] = this.#models;
    if (!first) throw new Error("This rubric has no maze to take as a model");
    this.#knownFamily ??= toolsOf(first).familyOf(
      this.#models.map((maze) => openMaze(maze).start),
      this.#leeway,
    );
    return this.#knownFamily;
  }

  #fileOf(state: unknown): MazeFile {
    const model = this.#models[0] as MazeFile;
    // A program may look at the ending of the name that it is given.
    const name = `trial${/\.\w+$/.exec(model.name)?.[0] ?? ""}`;
    return { ...model, name, text: openMaze(model).world.print(state) };
  }

  async #list(name: string, make: () => Promise<MazeTest[]>): Promise<readonly MazeTest[]> {
    const lists = cached(listsByRubric, this.#rubric, () => new Map<string, readonly MazeTest[]>());
    const key = `${JSON.stringify(this.#leeway)} ${name}`;
    const list = lists.get(key) ?? (await make());
    lists.set(key, list);
    return list;
  }

  async #tiny(): Promise<MazeTest[]> {
    const tests: MazeTest[] = [];
    for (const states of this.#family.tiny()) {
      const more = new Map<string, MazeTest>();
      for (const state of states) {
        const test = await this.#prepare(this.#fileOf(state));
        if (test) more.set(test.maze.text, test);
        if (tests.length + more.size > MOST_TINY_MAZES) return tests;
      }
      tests.push(...more.values());
    }
    return tests;
  }

  async #seeded(side: number): Promise<MazeTest[]> {
    const share = this.#fixedSize ? SHARES_OF_A_FIXED_SIZE : 1;
    const wanted = share * Math.min(MOST_OF_ONE_SIZE, Math.ceil(CELLS_OF_ONE_SIZE / side ** 2));
    const random = seededRandom(side);
    const seen = new Set<string>();
    const tests: MazeTest[] = [];
    const mostTries = Math.min(wanted * TRIES_PER_MAZE, Math.ceil((share * CELLS_MADE_OF_ONE_SIZE) / side ** 2));
    for (let tries = 0; tries < mostTries && tests.length < wanted; tries++) {
      const maze = this.another(side, random);
      if (!maze || seen.has(maze.text)) continue;
      seen.add(maze.text);
      const test = await this.#prepare(maze);
      if (test) tests.push(test);
    }
    return tests;
  }
}

/** What keeps mazes from being made up with the copy of a rubric that this audience has, as a sentence. */
export function whyNoTrials(rubric: Rubric, audience: Audience): string | undefined {
  const tests = mazeTestsOf(rubric);
  if (!rubric.mazeParts.some(({ check }) => check.looksAt === "walk"))
    return "This rubric knows the right output only for its own mazes.";
  if (tests.some(hasOwnInput))
    return "This rubric's tests give arguments or input with each maze, and those cannot be made up.";
  if (rubric.access !== "api" && !tests.every(({ maze }) => isWrittenOurWay(maze)))
    return "Programs read this rubric's maze files themselves, and a made-up one would be written in another way.";
  return rubric.catalogue.assignments.flatMap((one) => one.whyNoTrials?.(rubric, audience) ?? [])[0];
}

function sameSize({ width, height }: Size, other: Size | undefined): boolean {
  return width === other?.width && height === other.height;
}

function isWrittenOurWay(maze: MazeFile): boolean {
  const { world, start } = openMaze(maze);
  const tidy = (text: string): string => text.replace(/[ \r]+$/gm, "").trimEnd();
  return world.printsAsSaved === true || tidy(world.print(start)) === tidy(maze.text);
}

/** What lies within the outer wall, or in all of a maze that has none. A lock is an obstacle too. */
function insideOf(maze: MazeFile): { cells: number; obstacles: number } {
  const scene = startingScene(maze);
  const { width, height, locks = [] } = scene;
  const obstacles = obstaclesIn(scene);
  const outer = obstacles.filter(({ row, column }) => row % (height - 1) === 0 || column % (width - 1) === 0).length;
  const inside = (width - 2) * (height - 2);
  // A start and a goal may be gaps in the outer wall.
  const isWalled = outer >= width * height - inside - 2;
  if (isWalled) return { cells: inside, obstacles: obstacles.length - outer };
  return { cells: width * height, obstacles: obstacles.length + locks.join("").length };
}
