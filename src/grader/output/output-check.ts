import * as z from "zod";
import { DOORS, MAX_DOOR_MAZE_SIDE } from "../../maze-api/doors/maze.js";
import { printedText, type Trace } from "../../maze-api/trace.js";
import { shortened } from "../../maze-api/words.js";
import { type Check, failed, undecided, type Verdict } from "../checks/check.js";
import type { Examination } from "../examination.js";
import { endingFinding } from "../findings/ending.js";
import type { Finding } from "../report.js";
import type { Test } from "../rubric/rubric.js";
import { codeOf } from "../syntax/parser.js";
import { findSequence } from "../syntax/sequence.js";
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
const DIALOG = /javax\.swing|java\.awt|javafx|System\.console/;
const ABOUT_SIZE = /\b(n|size|odd|rows?|columns?|dimensions?|number|integer|width|length|big|large)\b/i;
const ABOUT_A_CHOICE = /\b(file|random|choice|choose|option|menu|name|seed)\b/i;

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
      const facts = { examination, trials, usual, ending };
      const doubt = await doubtAbout(facts);
      return doubt ? undecided(doubt) : judge(facts, options);
    },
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

async function doubtAbout({ examination, trials, usual, ending }: OutputFacts): Promise<Finding | undefined> {
  const { trace, size } = usual;
  const doubt = (code: string, what: string): Finding => ({
    code,
    message: `The program ${what}, so a person has to try it.`,
    file: ending?.file,
    line: ending?.line,
    hint: "to be graded automatically, fix n in the code, or read it and nothing else from standard input.",
  });
  if (size === 0 && trace.ending.kind === "forbidden" && DIALOG.test(trace.ending.what))
    return doubt("opens-dialog", "opens a window or a dialog");
  if (usual.summary.tiles.length === 0 && !(await trials.asks()) && (await needsArguments(examination, trace)))
    return doubt("needs-arguments", "expects an argument on its command line");
  // With the instructor's own input, what the program asks has been answered.
  if (!(await trials.asks()) || (examination.input !== undefined && trace.ending.kind !== "waiting")) return undefined;
  const question = firstQuestion(trace);
  const isAboutSize = ABOUT_SIZE.test(question) && !ABOUT_A_CHOICE.test(question);
  const brokeAfterReadingN = ending !== undefined && trace.ending.kind !== "waiting" && question === "";
  const isSure =
    size > 0
      ? examination.input !== undefined || (await trials.readsN())
      : (isAboutSize && trace.ending.kind !== "waiting") || brokeAfterReadingN;
  return isSure
    ? undefined
    : doubt(
        "asks-other-input",
        `asks for input other than n${question ? `, starting with "${shortened(question, 80)}"` : ""}`,
      );
}

function firstQuestion(trace: Trace): string {
  const firstRead = trace.events.findIndex(({ kind }) => kind === "read");
  const before = printedText({ ...trace, events: firstRead === -1 ? trace.events : trace.events.slice(0, firstRead) });
  return before.trim().split("\n").slice(-3).join(" ");
}

/** With no argument it crashed, or it looked for one and gave up, as after a line on its usage. */
async function needsArguments({ work }: Examination, { ending }: Trace): Promise<boolean> {
  const entry = work.program?.required[0];
  if (!entry) return false;
  if (work.language === "java" && ending.kind === "crashed" && /^ArrayIndexOutOfBounds.*length 0/.test(ending.error))
    return ending.stack.length === 1 && ending.at?.file === entry.path;
  const code = await codeOf(entry);
  const use = findSequence(code, ["args", "[", "0"]) ?? findSequence(code, ["argv", "[", "2"]);
  // In JS a missing argument is undefined, and the crash comes later.
  const gaveUp =
    ["returned", "exited"].includes(ending.kind) || (work.language !== "java" && ending.kind === "crashed");
  return use !== undefined && gaveUp;
}
