import * as z from "zod";
import { DOORS, MAX_DOOR_MAZE_SIDE } from "../../maze-api/doors/maze.js";
import { printedText } from "../../maze-api/trace.js";
import { shortened } from "../../maze-api/words.js";
import { type Check, failed, undecided, type Verdict } from "../checks/check.js";
import type { Examination } from "../examination.js";
import { endingFinding } from "../findings/ending.js";
import { isOurLimit } from "../findings/our-limit.js";
import type { Finding } from "../report.js";
import type { Test } from "../rubric/rubric.js";
import { doubtAbout } from "./doubt.js";
import { type Printout, Trials } from "./trials.js";

export interface OutputOptions {
  readonly n: number;
}

export interface OutputFacts {
  readonly examination: Examination;
  readonly trials: Trials;
  readonly usual: Printout;
  /** Set when the usual run did not end by itself. */
  readonly ending: Finding | undefined;
}

const SIZE = z
  .int()
  .min(3)
  .max(MAX_DOOR_MAZE_SIDE - 2)
  .refine((n) => n % 2 === 1, "must be odd");

/** A check on the door maze that a program prints. Where we cannot be sure that we ran it as meant, it is `review`. */
export function outputCheck<Options extends OutputOptions>(
  about: Pick<Check, "name" | "title"> & Partial<Pick<Check, "options">>,
  judge: (facts: OutputFacts, options: Options) => Verdict | Promise<Verdict>,
): Check<Options> {
  return {
    looksAt: "output",
    ...about,
    options: { n: SIZE.default(5).describe("The size that the program is built for, or is given."), ...about.options },
    async judge(examination: Examination, test: Test, options: Options): Promise<Verdict> {
      const obstacles = await examination.buildFindings();
      if (obstacles.length > 0) return failed(...obstacles);
      const trials = Trials.of(examination, options.n);
      const usual = await trials.usual();
      examination.traces.set(test.id, usual.trace);
      const ending = endingFinding(usual.trace, examination.rubric.limits, examination.work.language ?? "java");
      const doubt = await doubtAbout(examination, trials, ending);
      if (doubt) return undecided(doubt);
      const verdict = await judge({ examination, trials, usual, ending }, options);
      if (verdict.share < 1 && isOurLimit(ending)) return undecided(ending);
      return { ...verdict, findings: verdict.findings.map((cause) => ({ run: usual.trace, ...cause })) };
    },
  };
}

/** The size that a program is built for, where it prints a whole maze of another than n and does not say otherwise. */
export function otherSize({ usual: { size, tileCount, summary }, trials }: OutputFacts): number | undefined {
  return size > 0 && size !== trials.n && tileCount === size ** 2 && (summary.rows ?? size) === size ? size : undefined;
}

/** One finding for the tiles and the summary, since its tiles, Start and Goal all follow from that. */
export function wrongSizeFinding(size: number, n: number): Finding {
  return {
    code: "wrong-size",
    message: `Your program made a maze of size ${size}, but the assignment asks for size ${n}.`,
    hint: `set n to ${n}, or read n from standard input and use it as it is.`,
  };
}

/** The verdict on tiles that could not be read. Whether true means locked, and whether it will do, is for a person. */
export function unreadTiles(facts: OutputFacts): Verdict {
  const { trace, summary } = facts.usual;
  const booleans = printedText(trace).match(/\b(true|false)\b/gi)?.length ?? 0;
  const tiles = Math.min(summary.tiles.length || Number.POSITIVE_INFINITY, facts.trials.n ** 2);
  if (booleans < tiles * DOORS.length) return failed(nothingUsable(facts));
  return undecided({
    code: "doors-unclear",
    message: "The doors are printed as true and false, not as U and L. A person has to decide.",
    hint: 'print U for an unlocked door and L for a locked one, as in "status: (U, U, L, L)".',
  });
}

/** Why a run gave no tiles. */
export function nothingUsable({ usual, ending }: OutputFacts): Finding {
  if (ending) return ending;
  const [flawed] = usual.summary.tiles;
  const hint = 'print a line for each tile, such as "Tile (0, 0) (N, S, E, W) status: (U, U, L, L)."';
  if (flawed)
    return {
      code: "no-tiles",
      message: `No tile has four door states, each U or L. The first reads: ${shortened(flawed.excerpt.text, 80)}`,
      hint,
    };
  return {
    code: "no-tiles",
    message: printedText(usual.trace).trim() === "" ? "Your program printed nothing." : "Your program printed no tile.",
    hint,
  };
}
