import type * as z from "zod";
import type { Answer, AnswerOptions } from "../../maze-api/answer/answer.js";
import type { Walk } from "../../maze-api/replay.js";
import type { WorldSpec } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import type { SourceFile } from "../../sandbox/program.js";
import { endingFinding } from "../findings/failure.js";
import { type Cause, isOurLimit } from "../findings/finding.js";
import { flawIn, whyAnswerIsUnclear, whyNotGivenUp } from "../findings/printed-way.js";
import type { GradingContext } from "../grading-context.js";
import type { Language } from "../language.js";
import type { MazeTest, Rubric, Test } from "../rubric/rubric.js";

export interface Verdict {
  /** How much of its marks the check gives, from 0 to 1. */
  readonly share: number;
  /** What it gives instead where the rubric credits progress. */
  readonly progress?: number;
  /** There is no sure answer, so a person must decide. */
  readonly needsReview?: boolean;
  readonly findings: readonly Cause[];
}

export const PASSED: Verdict = { share: 1, findings: [] };

export function failed(...findings: Cause[]): Verdict {
  return { share: 0, findings };
}

/** The finding goes before the test's others, since it is the one that the instructor has to act on. */
export function undecided(finding: Cause): Verdict {
  return { share: 0, needsReview: true, findings: [{ ...finding, showedAt: 0 }] };
}

/** One thing that a rubric can ask of a program. */
export interface Check<Options = unknown> {
  readonly name: string;
  /** The title of a test that has no other. */
  readonly title: string;
  /**
   * `source` is judged even when the program does not compile. `text` is what the test's own run printed, and a check
   * of `output` makes runs of its own, with no maze.
   */
  readonly looksAt: "source" | "build" | "walk" | "text" | "output";
  /** Why it has no meaning in this rubric, in words that can follow "which". */
  whyNot?(rubric: Partial<WorldSpec> & Partial<Pick<Rubric, "access">>): string | undefined;
  /** It compares the walk with a way that the rubric prescribes. */
  readonly needsRoute?: boolean;
  /** A longer way than the shortest costs marks. */
  readonly wantsShortest?: boolean;
  /**
   * The keys that a rubric may set beside the check's name.
   * @internal
   */
  readonly options: z.ZodRawShape & { readonly [Key in keyof Options]-?: z.ZodType<Options[Key]> };
  /**
   * Checks what the schema cannot, and gives the options that `judge` gets.
   * @internal
   */
  read?(options: Options, rubric: OptionReader): Options;
  /** Runs once when the rubric loads. It throws an `InputError` for a maze on which the check would be unfair. */
  prepare?(test: Test, options: Options): void | Promise<void>;
  judge(context: GradingContext, test: Test, options: Options): Promise<Verdict>;
  /** Judges a walk that no program made, as `verify` needs. */
  judgeWalk?(facts: WalkFacts, options: Options): Verdict;
  /** What full marks take, for a handout's own checker. Without it, the handout says that only the grader checks this. */
  demands?(test: MazeTest, options: Options): Demands;
}

/** What a walk has to be like, as data. */
export interface Demands {
  /** The moves that succeed start with the test's route. */
  readonly followsRoute?: boolean;
  /** There is a move, and `isDone()` follows each. */
  readonly asksAfterEachMove?: boolean;
  readonly asksWhenBlocked?: boolean;
  readonly arrives?: boolean;
  /** No try at a move follows the arrival. */
  readonly stopsAtGoal?: boolean;
  /** `isDone()` is true at the end. */
  readonly endsDone?: boolean;
  readonly endsByItself?: boolean;
  /** In tries up to the arrival, on any maze. */
  readonly turnLimit?: number;
  /** The same, where it follows from this maze's shortest way. */
  readonly allowedTries?: number;
  /** In moves that succeed, over the whole run. */
  readonly allowedMoves?: number;
}

/** @internal */
export interface OptionReader {
  readonly source: Rubric["source"];
  /** Reads the file that the option `key` names, which then goes into each copy of the rubric. */
  readFile(key: string, name: string): SourceFile;
  refuse(cause: string): Error;
}

export interface WalkFacts {
  readonly walk: Walk;
  readonly test: Test;
  readonly limits: Limits;
  readonly language: Language;
  /** Set where the walk is a way that the program printed. */
  readonly printed?: Answer & { readonly options: AnswerOptions };
}

/**
 * A check that is a pure function of the run on its test's maze. `judge` also gets a run that crashed or never moved.
 * @internal
 */
export function walkCheck<Options>(
  about: Pick<Check, "name" | "title" | "whyNot" | "needsRoute" | "wantsShortest"> &
    Partial<Pick<Check<Options>, "options" | "prepare" | "demands">>,
  judge: (facts: WalkFacts, options: Options) => Verdict,
): Check<Options> {
  return {
    looksAt: "walk",
    options: {} as Check<Options>["options"],
    ...about,
    judgeWalk: judge,
    async judge(context: GradingContext, test: Test, options: Options): Promise<Verdict> {
      const obstacles = await context.buildFindings();
      if (obstacles.length > 0) return failed(...obstacles);
      const facts = await context.walkFacts(test);
      const verdict = verdictOn(facts, () => judge(facts, options));
      if (verdict.share === 1 || verdict.needsReview) return verdict;
      // Of a run that we broke off, only a mistake that showed at one of its moves is sure.
      const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
      if (isOurLimit(ending) && verdict.findings.every(({ showedAt }) => showedAt === undefined))
        return undecided(ending);
      const { hints, syntax } = facts.language;
      const hint = facts.printed
        ? undefined
        : await hints.silentSlip?.(context.work.sources, worldOf(facts.walk.trace.maze), syntax);
      return hint ? { ...verdict, findings: verdict.findings.map((finding) => ({ ...finding, hint })) } : verdict;
    },
  };
}

/** Every check of a walk says the same of a maze with no way, and of a printed way that cannot be followed to the goal. */
function verdictOn(facts: WalkFacts, judge: () => Verdict): Verdict {
  const unclear = whyAnswerIsUnclear(facts);
  if (unclear) {
    const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
    return ending ? failed(ending) : undecided(unclear);
  }
  if (facts.test.unsolvable) {
    const mistake = whyNotGivenUp(facts);
    return mistake ? failed(mistake) : PASSED;
  }
  const verdict = judge();
  const flaw = verdict.share < 1 && flawIn(facts);
  if (!flaw) return verdict;
  const isEarlier = ({ showedAt = Number.POSITIVE_INFINITY, code }: Cause): boolean =>
    code !== flaw.code && showedAt < (flaw.showedAt ?? Number.POSITIVE_INFINITY);
  return { ...verdict, findings: [...verdict.findings.filter(isEarlier), flaw] };
}
