import type { Size } from "../maze-api/position.js";
import type { Route } from "../maze-api/route.js";
import type { Trace } from "../maze-api/trace.js";
import { sizeOf } from "../maze-api/worlds.js";
import { InputError } from "../text/errors.js";
import { isOurLimit } from "./findings/finding.js";
import { judgeTest } from "./grade-submission.js";
import { GradingContext } from "./grading-context.js";
import type { GradingTools } from "./program-runner.js";
import type { Counterexample, SweepResult, TestResult } from "./report.js";
import type { MazeTest, Rubric, Test } from "./rubric/rubric.js";
import type { Work } from "./submission/work.js";

export interface MazeRange {
  readonly maxSize: number;
  /** Also takes mazes whose width and height differ. */
  readonly rectangles?: boolean;
}

/** Mazes that are made up to try a program on, each as a test that a right program passes. */
export interface TrialMazes {
  /** The smallest first. */
  every(range: MazeRange): AsyncIterable<MazeTest>;
  few(size: Size): AsyncIterable<MazeTest>;
  close(): void;
}

export interface SweepOptions extends GradingTools, MazeRange {
  /** After every small maze, also tries a few each of some larger sizes, up to 100. */
  readonly large?: boolean;
  readonly budget?: SweepLimits;
  onTried?(count: number): void;
}

/** The sweep gives up once any of these is spent. */
export interface SweepLimits {
  readonly mazes: number;
  /** Calls to the maze and prints, over all runs. */
  readonly calls: number;
  /** Runs that need more than a hundredth of the rubric's fuel. */
  readonly slowRuns: number;
}

/** The run on the maze that failed. */
export interface FailedRun {
  readonly trace: Trace;
  readonly route: Route;
}

export interface Sweep {
  readonly result: SweepResult;
  /** Absent when none failed, or when the program could not be run at all. */
  readonly failedRun?: FailedRun;
  readonly usedSandbox: boolean;
}

interface Failure {
  readonly counterexample: Counterexample;
  readonly run?: FailedRun;
}

export const DEFAULT_MAX_SIZE = 6;
const LARGER_SIZES = [5, 6, 7, 10, 11, 16, 25, 40, 65, 100];

export async function sweepWork(work: Work, rubric: Rubric, options: SweepOptions): Promise<Sweep> {
  const sweep = await sweepIfPossible(work, rubric, options);
  if (sweep) return sweep;
  const cause =
    'sweep is only for an assignment with a "route" or a "reference", in a world that it can make mazes for. Use test for this one.';
  throw new InputError(cause, { file: rubric.file });
}

/** Tries a program on the mazes that its assignment makes up, smallest first, until one fails. A fault of ours is thrown. */
export async function sweepIfPossible(work: Work, rubric: Rubric, options: SweepOptions): Promise<Sweep | undefined> {
  const [mazes] = rubric.catalogue.assignments.flatMap((one) => one.trialMazes?.(rubric, options.sandbox) ?? []);
  if (!mazes) return undefined;
  const context = new GradingContext(rubric, work, options);
  const sweeper = new Sweeper(context, mazes, options);
  try {
    const failure = (await sweeper.trySmall()) ?? (options.large ? await sweeper.tryLarge() : undefined);
    const result = { mazes: sweeper.tried, counterexample: failure?.counterexample ?? null };
    return { result, failedRun: failure?.run, usedSandbox: context.usedSandbox };
  } finally {
    mazes.close();
    context.close();
  }
}

class Sweeper {
  readonly #context: GradingContext;
  readonly #mazes: TrialMazes;
  readonly #options: SweepOptions;
  tried = 0;
  #calls = 0;
  #slowRuns = 0;

  constructor(context: GradingContext, mazes: TrialMazes, options: SweepOptions) {
    this.#context = context;
    this.#mazes = mazes;
    this.#options = options;
  }

  trySmall(): Promise<Failure | undefined> {
    return this.#firstFailure(this.#mazes.every(this.#options));
  }

  /** Climbs until a size fails, then halves the gap to the last that passed. */
  async tryLarge(): Promise<Failure | undefined> {
    let passed = this.#options.maxSize;
    for (const side of LARGER_SIZES.filter((larger) => larger > passed)) {
      let failure = await this.#trySide(side);
      while (failure && failure.counterexample.size - passed > 1) {
        const middle = Math.floor((passed + failure.counterexample.size) / 2);
        const smaller = await this.#trySide(middle);
        if (smaller) failure = smaller;
        else passed = middle;
      }
      if (failure) return failure;
      passed = side;
    }
    return undefined;
  }

  async #trySide(side: number): Promise<Failure | undefined> {
    const sizes: Size[] = [{ width: side, height: side }];
    const half = Math.ceil(side / 2);
    if (this.#options.rectangles) sizes.unshift({ width: side, height: half }, { width: half, height: side });
    for (const size of sizes) {
      const failure = await this.#firstFailure(this.#mazes.few(size));
      if (failure) return failure;
    }
    return undefined;
  }

  async #firstFailure(tests: AsyncIterable<MazeTest>): Promise<Failure | undefined> {
    for await (const test of tests) {
      if (this.#isSpent()) break;
      const { status, findings } = await this.#judge(test);
      // A sweep that was asked for reports a limit of ours. A search for a mistake has not found one.
      const isHeld = status === "review" && findings.some(isOurLimit);
      if (status === "error" || (isHeld && this.#options.budget)) throw new Error(findings[0]?.message);
      const trace = this.#context.traces.get(test.id);
      this.#calls += trace ? trace.events.length + (trace.callsLeftOut ?? 0) : 0;
      this.tried++;
      this.#options.onTried?.(this.tried);
      if (status !== "failed" && !isHeld) continue;
      const { width, height } = sizeOf(test.maze);
      return {
        counterexample: { size: Math.max(width, height), maze: test.maze.text, findings },
        run: trace && { trace, route: test.route ?? [] },
      };
    }
    return undefined;
  }

  #isSpent(): boolean {
    const { budget } = this.#options;
    return !!budget && (this.tried >= budget.mazes || this.#calls >= budget.calls || this.#slowRuns >= budget.slowRuns);
  }

  /** A trace does not say how much fuel was burnt, so under a budget each run is first tried with little. */
  async #judge(test: Test): Promise<TestResult> {
    if (this.#options.budget) {
      const { limits } = this.#context.rubric;
      const [fuel, libraryWork] = [Math.ceil(limits.fuel / 100), Math.ceil(limits.libraryWork / 100)];
      const frugal = { ...test, limits: { ...limits, fuel, fuelInAll: fuel, libraryWork } };
      const result = await judgeTest(frugal, this.#context);
      const ending = this.#context.traces.get(test.id)?.ending;
      if (ending?.kind !== "limit" || !["fuel", "library"].includes(ending.limit)) return result;
      this.#slowRuns++;
    }
    return judgeTest(test, this.#context);
  }
}
