import * as z from "zod";
import { type Check, failed, undecided, type Verdict } from "../../grader/checks/check.js";
import { drawScene } from "../../grader/findings/drawing.js";
import { endingFinding, outputCutFinding } from "../../grader/findings/failure.js";
import { type Cause, isOurLimit, withReviewRequest } from "../../grader/findings/finding.js";
import type { GradingContext } from "../../grader/grading-context.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { codeOf } from "../../grader/syntax/tokens.js";
import { DOORS, MAX_DOOR_MAZE_SIDE } from "../../maze-api/doors/maze.js";
import { isTileOf } from "../../maze-api/doors/summary.js";
import { landmarks } from "../../maze-api/doors/world.js";
import { cellIndex, isInside, type Position, positionOf } from "../../maze-api/position.js";
import { printedText, type Trace } from "../../maze-api/trace.js";
import { shortened } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import { PrintingRuns, type Printout } from "./printing-runs.js";
import { findSequence } from "./source-check.js";

export interface OutputOptions {
  readonly n: number;
}

export interface OutputFacts {
  readonly context: GradingContext;
  readonly runs: PrintingRuns;
  readonly usual: Printout;
  /** Set when the usual run did not end by itself. */
  readonly ending: Cause | undefined;
}

const SIZE = z
  .int()
  .min(3)
  .max(MAX_DOOR_MAZE_SIDE - 2)
  .refine((n) => n % 2 === 1, "must be odd");

/** A check on the door maze that a program prints. Where we cannot be sure that we ran it as meant, it is `review`. */
export function outputCheck<Options extends OutputOptions>(
  about: Pick<Check, "name" | "title"> & Partial<Pick<Check<Omit<Options, "n">>, "options">>,
  judge: (facts: OutputFacts, options: Options) => Verdict | Promise<Verdict>,
): Check<Options> {
  const n = SIZE.default(5).describe("The size that the program is built for, or is given.");
  return {
    looksAt: "output",
    ...about,
    options: { n, ...about.options } as z.ZodRawShape as Check<Options>["options"],
    async judge(context: GradingContext, test: Test, options: Options): Promise<Verdict> {
      const obstacles = await context.buildFindings();
      if (obstacles.length > 0) return failed(...obstacles);
      const runs = PrintingRuns.of(context, options.n);
      const usual = await runs.usual();
      context.traces.set(test.id, usual.trace);
      const ending = endingFinding(usual.trace, context.rubric.limits, context.language);
      const unclear = await whyRunIsUnclear(context, runs, ending);
      if (unclear) return undecided(unclear);
      const verdict = await judge({ context, runs, usual, ending }, options);
      if (verdict.share < 1 && isOurLimit(ending)) return undecided(ending);
      const findings = verdict.findings.map((cause) => ({ run: usual.trace, ...cause }));
      const cut = verdict.share < 1 && findings.find(({ run }) => endedWithOutputCut(run, context));
      return cut ? undecided({ ...outputCutFinding(context.rubric.limits), run: cut.run }) : { ...verdict, findings };
    },
  };
}

/** What seems to be missing from such a run may only have been dropped. An endless loop that prints still fails. */
function endedWithOutputCut(run: Trace, { rubric, language }: GradingContext): boolean {
  return run.outputCut && !endingFinding(run, rubric.limits, language);
}

/** The size that a program is built for, where it prints a whole maze of another than n and does not say otherwise. */
export function otherSize({ usual: { size, tileCount, summary }, runs }: OutputFacts): number | undefined {
  return size > 0 && size !== runs.n && tileCount === size ** 2 && (summary.rows ?? size) === size ? size : undefined;
}

/** Two checks share this finding, since wrong tiles and a wrong Start and Goal all follow from the size. */
export function wrongSizeFinding(size: number, n: number): Cause {
  return {
    code: PRINTING_CODES["wrong-size"],
    message: `Your program made a maze of size ${size}, but the assignment asks for size ${n}.`,
    hint: `set n to ${n}, or read n from standard input and use it as it is.`,
  };
}

/** The verdict on tiles that could not be read. Whether true means locked, and whether it will do, is for a person. */
export function unreadTiles(facts: OutputFacts): Verdict {
  const { trace, summary } = facts.usual;
  const booleans = printedText(trace).match(/\b(true|false)\b/gi)?.length ?? 0;
  const tiles = Math.min(summary.tiles.length || Number.POSITIVE_INFINITY, facts.runs.n ** 2);
  if (booleans < tiles * DOORS.length) return failed(nothingUsable(facts));
  return undecided({
    code: PRINTING_CODES["doors-unclear"],
    message: withReviewRequest("The doors are printed as true and false, not as U and L.", "decide"),
    hint: 'print U for an unlocked door and L for a locked one, as in "status: (U, U, L, L)".',
  });
}

/** Why a run gave no tiles. */
export function nothingUsable({ usual, ending }: OutputFacts): Cause {
  if (ending) return ending;
  const [flawed] = usual.summary.tiles;
  const hint = 'print a line for each tile, such as "Tile (0, 0) (N, S, E, W) status: (U, U, L, L)."';
  if (flawed)
    return {
      code: PRINTING_CODES["no-tiles"],
      message: `No tile has four door states, each U or L. The first reads: ${shortened(flawed.excerpt.text, 80)}`,
      hint,
    };
  return {
    code: PRINTING_CODES["no-tiles"],
    message: printedText(usual.trace).trim() === "" ? "Your program printed nothing." : "Your program printed no tile.",
    hint,
  };
}

/** Draws the maze that a program printed, with `?` for each tile that it left out. */
export function drawPrintout({ summary, size: n }: Printout, focus?: Position): string[] | undefined {
  if (n === 0 || n > MAX_DOOR_MAZE_SIDE) return undefined;
  const size = { width: n, height: n };
  const inside = summary.tiles.filter((tile) => tile.locks !== undefined && isInside(tile, size));
  const printed = new Map(inside.map((tile) => [cellIndex(tile, size), tile.locks]));
  const locks = Array.from({ length: n * n }, (_, index) => printed.get(index) ?? DOORS.join(""));
  const gaps = locks.flatMap((_, index) =>
    printed.has(index) ? [] : [{ ...positionOf(index, size), symbol: "?", meaning: "not printed" }],
  );
  const scenery = landmarks(summary).filter((piece) => isTileOf(piece, n));
  return drawScene({ ...size, locks, scenery, pieces: [] }, [], gaps, focus);
}

const DIALOG =
  /\b(javax\.swing|java\.awt)\.J?(Frame|Window|Dialog|FileDialog|OptionPane|FileChooser)\b|javafx\.(application|stage)/;
const GRAPHICS = /\b(javax\.swing|java\.awt|javafx)\./;
const ABOUT_SIZE = /\b(n|size|odd|rows?|columns?|dimensions?|number|integer|width|length|big|large)\b/i;
const ABOUT_A_CHOICE = /\b(file|random|choice|choose|option|menu|name|seed)\b/i;
const USE_SCANNER = "to be graded automatically, read n with new Scanner(System.in).";
const ONLY_N = "to be graded automatically, fix n in the code, or read it and nothing else from standard input.";

/** Why the usual run of a door-maze program may not be the one that its author meant, if there is a reason. */
async function whyRunIsUnclear(
  context: GradingContext,
  runs: PrintingRuns,
  ending: Cause | undefined,
): Promise<Cause | undefined> {
  const { trace, size, summary } = await runs.usual();
  const unclear = (code: keyof typeof PRINTING_CODES, what: string, hint: string = ONLY_N): Cause => ({
    code: PRINTING_CODES[code],
    message: withReviewRequest(`The program ${what}`, "try it"),
    file: ending?.file,
    line: ending?.line,
    hint,
  });
  const refused = size === 0 && trace.ending.kind === "forbidden" ? trace.ending.what : "";
  if (DIALOG.test(refused)) return unclear("opens-dialog", "opens a window or a dialog");
  if (GRAPHICS.test(refused)) {
    const what = `uses ${refused.replace(/^new /, "")}, which the grader cannot run`;
    return unclear("uses-graphics", what, "to be graded automatically, do without the graphics library.");
  }
  if (refused.startsWith("java.io.Console.")) {
    return unclear("needs-console", "reads with System.console(), which works only in a terminal", USE_SCANNER);
  }
  if (!(await runs.asks())) {
    const needsOne = summary.tiles.length === 0 && (await needsArguments(context, trace));
    return needsOne ? unclear("needs-arguments", "expects an argument on its command line") : undefined;
  }
  if (await wasAnswered(context, runs, ending !== undefined)) return undefined;
  const question = firstQuestion(trace);
  if (size > 0 && isAboutSize(question))
    return unclear("asks-other-input", "asks for a size but makes the same maze whatever the answer");
  const quoted = question ? `, starting with "${shortened(question, 80)}"` : "";
  return unclear("asks-other-input", `asks for input other than n${quoted}`);
}

/** Whether a program that reads its input was surely given what it asks for. */
async function wasAnswered({ input }: GradingContext, runs: PrintingRuns, brokeOff: boolean): Promise<boolean> {
  const { trace, size } = await runs.usual();
  const isWaiting = trace.ending.kind === "waiting";
  // The instructor's own input is taken to be right.
  if (size > 0) return input !== undefined || runs.readsN();
  if (isWaiting) return false;
  if (input !== undefined) return true;
  const question = firstQuestion(trace);
  return question === "" ? brokeOff : isAboutSize(question);
}

function isAboutSize(question: string): boolean {
  return ABOUT_SIZE.test(question) && !ABOUT_A_CHOICE.test(question);
}

function firstQuestion(trace: Trace): string {
  const firstRead = trace.events.findIndex(({ kind }) => kind === "read");
  const before = printedText({ ...trace, events: firstRead === -1 ? trace.events : trace.events.slice(0, firstRead) });
  return before.trim().split("\n").slice(-3).join(" ");
}

/** With no argument it crashed, or it looked for one and gave up, as after a line on its usage. */
async function needsArguments({ work, language }: GradingContext, { ending }: Trace): Promise<boolean> {
  const entry = work.program?.required[0];
  if (!entry) return false;
  if (work.language === "java" && ending.kind === "crashed" && /^ArrayIndexOutOfBounds.*length 0/.test(ending.error))
    return ending.stack.length === 1 && ending.at?.file === entry.path;
  const code = await codeOf(entry, language.syntax);
  const use = findSequence(code, ["args", "[", "0"]) ?? findSequence(code, ["argv", "[", "2"]);
  // In JS a missing argument is undefined, and the crash comes later.
  const gaveUp =
    ["returned", "exited"].includes(ending.kind) || (work.language !== "java" && ending.kind === "crashed");
  return use !== undefined && gaveUp;
}
