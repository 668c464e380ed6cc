import type * as z from "zod";
import type { Walk } from "../../maze-api/replay.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import { endingFinding } from "../findings/failure.js";
import { type Cause, isOurLimit } from "../findings/finding.js";
import type { GradingContext } from "../grading-context.js";
import type { Language } from "../language.js";
import type { Test } from "../rubric/rubric.js";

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
  /** `source` is judged even when the program does not compile. */
  readonly looksAt: "source" | "build" | "walk" | "output";
  /** Left out where it has a meaning in every world. */
  readonly worlds?: readonly string[];
  /** It compares the walk with a way that the rubric prescribes. */
  readonly needsRoute?: boolean;
  /**
   * The keys that a rubric may set beside the check's name.
   * @internal
   */
  readonly options: z.ZodRawShape & { readonly [Key in keyof Options]-?: z.ZodType<Options[Key]> };
  /** Runs once when the rubric loads. It throws an `InputError` for a maze on which the check would be unfair. */
  prepare?(test: Test, options: Options): void | Promise<void>;
  judge(context: GradingContext, test: Test, options: Options): Promise<Verdict>;
  /** Judges a walk that no program made, as `verify` needs. */
  judgeWalk?(facts: WalkFacts, options: Options): Verdict;
}

export interface WalkFacts {
  readonly walk: Walk;
  readonly test: Test;
  readonly limits: Limits;
  readonly language: Language;
}

/**
 * A check that is a pure function of the run on its test's maze. `judge` also gets a run that crashed or never moved.
 * @internal
 */
export function walkCheck<Options>(
  about: Pick<Check, "name" | "title" | "worlds" | "needsRoute"> & Partial<Pick<Check<Options>, "options" | "prepare">>,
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
      const verdict = judge(facts, options);
      if (verdict.share === 1) return verdict;
      // Of a run that we broke off, only a mistake that showed at one of its moves is sure.
      const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
      if (isOurLimit(ending) && verdict.findings.every(({ showedAt }) => showedAt === undefined))
        return undecided(ending);
      const { hints, syntax } = facts.language;
      const hint = await hints.silentSlip?.(context.work.sources, worldOf(facts.walk.trace.maze), syntax);
      return hint ? { ...verdict, findings: verdict.findings.map((finding) => ({ ...finding, hint })) } : verdict;
    },
  };
}
