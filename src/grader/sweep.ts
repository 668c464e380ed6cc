import { InputError } from "../io/input-error.js";
import type { Route } from "../maze-api/chihiro/route.js";
import type { Size } from "../maze-api/position.js";
import type { Trace } from "../maze-api/trace.js";
import { Examination, type GradingTools } from "./examination.js";
import { isOurLimit } from "./findings/our-limit.js";
import { judgeTest } from "./judge-test.js";
import type { Counterexample, SweepResult, TestResult } from "./report.js";
import { RoutePlanner } from "./route-planner.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import { testOnMaze } from "./solver-trial.js";
import type { Work } from "./submission/work.js";
import { everyMaze, type MazeRange, sampleMazes, type TrialMaze } from "./trial-mazes.js";

export interface SweepOptions extends GradingTools, MazeRange {
  /** After every small maze, also tries a few each of some larger sizes, up to 100. */
  readonly large?: boolean;
  readonly budget?: Budget;
  onTried?(count: number): void;
}

/** The sweep gives up once any of these is spent. */
export interface Budget {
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

/** Tries a program on made-up mazes, smallest first, until one fails. A fault of ours is thrown. */
export async function sweepWork(work: Work, rubric: Rubric, options: SweepOptions): Promise<Sweep> {
  if (!rubric.routeSource) {
    throw new InputError('sweep is only for an assignment with a "route" or a "reference". Use test for this one.', {
      file: rubric.file,
    });
  }
  const sweeper = new Sweeper(work, rubric, options);
  try {
    const failure = (await sweeper.trySmall()) ?? (options.large ? await sweeper.tryLarge() : undefined);
    return {
      result: { mazes: sweeper.tried, counterexample: failure?.counterexample ?? null },
      failedRun: failure?.run,
      usedSandbox: sweeper.examination.usedSandbox,
    };
  } finally {
    sweeper.close();
  }
}

class Sweeper {
  readonly examination: Examination;
  readonly #planner: RoutePlanner;
  readonly #options: SweepOptions;
  tried = 0;
  #calls = 0;
  #slowRuns = 0;

  constructor(work: Work, rubric: Rubric, options: SweepOptions) {
    this.examination = new Examination(rubric, work, options);
    this.#planner = new RoutePlanner(rubric, options.sandbox);
    this.#options = options;
  }

  trySmall(): Promise<Failure | undefined> {
    return this.#firstFailure(everyMaze(this.#planner, this.#options));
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

  close(): void {
    this.#planner.close();
    this.examination.close();
  }

  async #trySide(side: number): Promise<Failure | undefined> {
    const sizes: Size[] = [{ width: side, height: side }];
    const half = Math.ceil(side / 2);
    if (this.#options.rectangles) sizes.unshift({ width: side, height: half }, { width: half, height: side });
    for (const size of sizes) {
      const failure = await this.#firstFailure(sampleMazes(this.#planner, size));
      if (failure) return failure;
    }
    return undefined;
  }

  async #firstFailure(mazes: AsyncIterable<TrialMaze>): Promise<Failure | undefined> {
    for await (const { maze, route, width, height } of mazes) {
      if (this.#isSpent()) break;
      const test = { ...testOnMaze(this.examination.rubric, maze), route };
      const { status, findings } = await this.#judge(test);
      // A sweep that was asked for reports a limit of ours. A search for a mistake has not found one.
      const isHeld = status === "review" && findings.some(isOurLimit);
      if (status === "error" || (isHeld && this.#options.budget)) throw new Error(findings[0]?.message);
      const trace = this.examination.traces.get(test.id);
      this.#calls += trace ? trace.events.length + (trace.callsLeftOut ?? 0) : 0;
      this.tried++;
      this.#options.onTried?.(this.tried);
      if (status !== "failed" && !isHeld) continue;
      return {
        counterexample: { size: Math.max(width, height), maze: maze.text, findings },
        run: trace && { trace, route },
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
      const { limits } = this.examination.rubric;
      const [fuel, libraryWork] = [Math.ceil(limits.fuel / 100), Math.ceil(limits.libraryWork / 100)];
      const frugal = { ...test, limits: { ...limits, fuel, fuelInAll: fuel, libraryWork } };
      const result = await judgeTest(frugal, this.examination);
      const ending = this.examination.traces.get(test.id)?.ending;
      if (ending?.kind !== "limit" || !["fuel", "library"].includes(ending.limit)) return result;
      this.#slowRuns++;
    }
    return judgeTest(test, this.examination);
  }
}
