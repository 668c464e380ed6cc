import type { Route } from "../maze-api/route.js";
import type { Trace } from "../maze-api/trace.js";
import { longerSideOf } from "../maze-api/worlds.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";
import { CODES, isOurLimit, traitsOf } from "./findings/finding.js";
import { judgeTest } from "./grade-submission.js";
import { GradingContext } from "./grading-context.js";
import type { GradingTools } from "./program-runner.js";
import type { SweepResult, TestResult } from "./report.js";
import { RightExample } from "./right-example.js";
import { type MazeTest, mazeTestsOf, type Rubric, type Test, withoutFinalTests } from "./rubric/rubric.js";
import { shrink } from "./shrink.js";
import type { Work } from "./submission/work.js";
import { LARGEST_SIZE, type Trial, TrialMazes } from "./trial-mazes.js";

export interface SweepOptions extends GradingTools {
  /** Up to this size, most mazes are tried. Where it is given, no larger one is, unless `large` is set. */
  readonly maxSize?: number;
  /** Also takes mazes whose width and height differ. By default, only if a preliminary maze is such a one. */
  readonly rectangles?: boolean;
  /** Goes on to the largest size. */
  readonly large?: boolean;
  /** Shows a maze even if the rubric's own solution fails on it too. */
  readonly asksNoExample?: boolean;
  /** These limits hold once for the search, and once more for making the maze smaller. */
  readonly giveUpAfter?: SweepLimits;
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
  readonly route?: Route;
}

export interface Sweep {
  readonly result: SweepResult;
  /** Absent when none failed, or when the program could not be run at all. */
  readonly failedRun?: FailedRun;
  /** The longer side of the largest maze that was tried. */
  readonly largestSize: number;
  readonly usedSandbox: boolean;
}

interface Failure {
  readonly test: MazeTest;
  readonly result: TestResult;
  readonly trace?: Trace;
}

export const DEFAULT_MAX_SIZE = 6;
/** A maze that the example fails on too costs two failing runs, which are slow. After so many, its size is left. */
const MOST_RULED_OUT = 5;
const USUAL_LARGEST_SIZE = 25;
const LARGER_SIZES = [5, 6, 7, 10, 11, 16, USUAL_LARGEST_SIZE, 40, 65, LARGEST_SIZE];

export async function sweepWork(work: Work, rubric: Rubric, options: SweepOptions): Promise<Sweep> {
  const sweep = await sweepIfPossible(work, rubric, options);
  if (!("whyNot" in sweep)) return sweep;
  throw new InputError(`sweep cannot make mazes for this assignment. ${sweep.whyNot} Use test.`, { file: rubric.file });
}

/**
 * Tries a program on made-up mazes of growing size until one fails, and then makes that one smaller. The mazes follow
 * from the preliminary tests alone. A fault of ours is thrown.
 */
export function sweepIfPossible(work: Work, whole: Rubric, options: SweepOptions): Promise<Sweep | { whyNot: string }> {
  const rubric = withoutFinalTests(whole);
  return TrialMazes.during(
    new TrialMazes(rubric, options.sandbox, { rectangles: options.rectangles }),
    async (mazes) => {
      const { whyNot } = mazes;
      if (whyNot) return { whyNot };
      const context = new GradingContext(rubric, work, options);
      const example = new RightExample(whole, options, work.language);
      try {
        return await new Sweeper(context, mazes, example, options).sweep();
      } finally {
        context.close();
        await example.close();
      }
    },
  );
}

/** Picks the tests whose very maze a sweep could make, and so show to a student. It looks at the final ones by default. */
export function findableTests(
  rubric: Rubric,
  sandbox: Sandbox,
  tests: readonly MazeTest[] = mazeTestsOf(rubric).filter(({ stage }) => stage === "final"),
): Promise<MazeTest[]> {
  return TrialMazes.during(new TrialMazes(withoutFinalTests(rubric), sandbox), async (mazes) => {
    const found: MazeTest[] = [];
    for (const test of mazes.whyNot ? [] : tests)
      if (longerSideOf(test.maze) <= LARGEST_SIZE && (await mazes.couldMake(test.maze, DEFAULT_MAX_SIZE)))
        found.push(test);
    return found;
  });
}

/** Equal for two failures that have the same cause. A first wasted move says less than the failure that follows it. */
export function causeOf({ findings }: Pick<TestResult, "findings">): string {
  const { code, file, line } = findings.find((finding) => !traitsOf(finding).leadsOn) ?? findings[0] ?? {};
  return JSON.stringify(code === CODES.crashed ? [code, file, line] : [code]);
}

class Sweeper {
  readonly #context: GradingContext;
  readonly #mazes: TrialMazes;
  readonly #example: RightExample;
  readonly #options: SweepOptions;
  #tried = 0;
  #largestSize = 0;
  #spent = { mazes: 0, calls: 0, slowRuns: 0 };

  constructor(context: GradingContext, mazes: TrialMazes, example: RightExample, options: SweepOptions) {
    this.#context = context;
    this.#mazes = mazes;
    this.#example = example;
    this.#options = options;
  }

  async sweep(): Promise<Sweep> {
    const first = await this.#search();
    const failure = first?.trace ? await this.#shrink(first) : first;
    const { test, result, trace } = failure ?? {};
    const counterexample =
      test && result ? { size: longerSideOf(test.maze), maze: test.maze.text, findings: result.findings } : null;
    if (this.#tried === 0 && this.#spent.mazes > 0) throw new Error("No run on a made-up maze could be judged");
    return {
      result: { mazes: this.#tried, counterexample },
      failedRun: trace && { trace, route: test?.route },
      largestSize: this.#largestSize,
      usedSandbox: this.#context.usedSandbox,
    };
  }

  async #search(): Promise<Failure | undefined> {
    const { maxSize, large } = this.#options;
    const small = await this.#firstFailure(this.#mazes.upTo(maxSize ?? DEFAULT_MAX_SIZE));
    if (small || (maxSize !== undefined && !large)) return small;
    const own = mazeTestsOf(this.#context.rubric).filter(({ maze }) => longerSideOf(maze) <= LARGEST_SIZE);
    // Final mazes are often somewhat larger than those that students see.
    const top = large ? LARGEST_SIZE : Math.max(USUAL_LARGEST_SIZE, ...own.map(({ maze }) => 2 * longerSideOf(maze)));
    return (await this.#climb(maxSize ?? DEFAULT_MAX_SIZE, top)) ?? this.#tryOwn(own);
  }

  /** Climbs until a size fails, then halves the gap to the last that passed. */
  async #climb(from: number, top: number): Promise<Failure | undefined> {
    let passed = from;
    for (const side of this.#mazes.sidesFor(LARGER_SIZES).filter((larger) => larger > from && larger <= top)) {
      const before = this.#spent.mazes;
      let failure = await this.#trySide(side);
      // Where no maze of one large size is fair, none of a larger one will be.
      if (this.#spent.mazes === before && side > USUAL_LARGEST_SIZE) break;
      while (failure && longerSideOf(failure.test.maze) - passed > 1) {
        const middle = Math.floor((passed + longerSideOf(failure.test.maze)) / 2);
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
    return this.#isSpent() ? undefined : this.#firstFailure(this.#mazes.few(side));
  }

  /** It would be absurd to pass a program that fails on a maze of the assignment's own. */
  async #tryOwn(tests: readonly MazeTest[]): Promise<Failure | undefined> {
    for (const test of tests) {
      const parts = test.parts.filter(({ check }) => check.looksAt !== "text");
      const failure =
        !this.#isSpent() && (await this.#failureOn({ ...test, parts }, { countsReview: !this.#options.giveUpAfter }));
      if (failure) return failure;
    }
    return undefined;
  }

  async #firstFailure(tests: AsyncIterable<MazeTest>): Promise<Failure | undefined> {
    const ruledOut = new Map<number, number>();
    for await (const test of tests) {
      if (this.#isSpent()) break;
      const side = longerSideOf(test.maze);
      if ((ruledOut.get(side) ?? 0) >= MOST_RULED_OUT) continue;
      const failure = await this.#failureOn(test);
      if (!failure) continue;
      if (await this.#isFair(failure)) return failure;
      ruledOut.set(side, (ruledOut.get(side) ?? 0) + 1);
    }
    return undefined;
  }

  #shrink(first: Failure): Promise<Failure> {
    this.#spent = { mazes: 0, calls: 0, slowRuns: 0 };
    const failsAlike = async (test: MazeTest): Promise<Failure | undefined> => {
      const failure = await this.#failureOn(test, { countsReview: first.result.status === "review" });
      const isAlike = failure && causeOf(failure.result) === causeOf(first.result);
      return isAlike && (await this.#isFair(failure)) ? failure : undefined;
    };
    return shrink(first, this.#mazes, failsAlike, () => this.#isSpent());
  }

  /**
   * A failure counts only if the rubric's right example passes on that maze. The example is not asked where a route says
   * which mazes are allowed, or where the caller wants rectangles, which the assignment may not have.
   */
  async #isFair({ test, trace }: Failure): Promise<boolean> {
    const { rectangles, asksNoExample } = this.#options;
    return !!(test.route || rectangles || asksNoExample) || !trace || !(await this.#example.failsOn(test));
  }

  /** An answer that we cannot read with certainty is no failure, unless `countsReview`. */
  async #failureOn(test: Trial, { countsReview = false } = {}): Promise<Failure | undefined> {
    const result = await this.#judge(test);
    const { status, findings } = result;
    if (status === "error") throw new Error(findings[0]?.message);
    const trace = this.#context.traces.get(test.id);
    this.#spent.mazes++;
    this.#spent.calls += trace ? trace.events.length + (trace.callsLeftOut ?? 0) : 0;
    // A sweep that was asked for reports a limit of ours. A search for a mistake has not found one.
    const isReported = countsReview || (!this.#options.giveUpAfter && findings.some(isOurLimit));
    if (status === "review" && !isReported) return undefined;
    this.#tried++;
    this.#options.onTried?.(this.#tried);
    this.#largestSize = Math.max(this.#largestSize, longerSideOf(test.maze));
    if (status === "passed") return undefined;
    // A student who tries this maze is to be told the same as here.
    const strict = test.strictParts && (await judgeTest({ ...test, parts: test.strictParts }, this.#context));
    return { test, result: strict ?? result, trace };
  }

  #isSpent(): boolean {
    const { giveUpAfter } = this.#options;
    return (
      !!giveUpAfter && (["mazes", "calls", "slowRuns"] as const).some((key) => this.#spent[key] >= giveUpAfter[key])
    );
  }

  /** A trace does not say how much fuel was burnt, so a sweep that has limits tries each run with little first. */
  async #judge(test: Test): Promise<TestResult> {
    if (this.#options.giveUpAfter) {
      const { limits: usual } = this.#context.rubric;
      const [fuel, libraryWork] = [Math.ceil(usual.fuel / 100), Math.ceil(usual.libraryWork / 100)];
      const frugal = { ...test, limits: { ...(test.limits ?? usual), fuel, fuelInAll: fuel, libraryWork } };
      const result = await judgeTest(frugal, this.#context);
      const ending = this.#context.traces.get(test.id)?.ending;
      if (ending?.kind !== "limit" || !["fuel", "fuel-in-all", "library"].includes(ending.limit)) return result;
      this.#spent.slowRuns++;
    }
    return judgeTest(test, this.#context);
  }
}
