import type { Cause } from "../../grader/findings/finding.js";
import type { GradingContext } from "../../grader/grading-context.js";
import { codeOf } from "../../grader/syntax/tokens.js";
import { printedText, type Trace } from "../../maze-api/trace.js";
import { shortened } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import type { PrintingRuns } from "./printing-runs.js";
import { findSequence } from "./source-check.js";

const DIALOG =
  /\b(javax\.swing|java\.awt)\.J?(Frame|Window|Dialog|FileDialog|OptionPane|FileChooser)\b|javafx\.(application|stage)/;
const GRAPHICS = /\b(javax\.swing|java\.awt|javafx)\./;
const ABOUT_SIZE = /\b(n|size|odd|rows?|columns?|dimensions?|number|integer|width|length|big|large)\b/i;
const ABOUT_A_CHOICE = /\b(file|random|choice|choose|option|menu|name|seed)\b/i;
const USE_SCANNER = "to be graded automatically, read n with new Scanner(System.in).";
const ONLY_N = "to be graded automatically, fix n in the code, or read it and nothing else from standard input.";

/** Why the usual run of a door-maze program may not be the one that its author meant, if there is a reason. */
export async function whyRunIsUnclear(
  context: GradingContext,
  runs: PrintingRuns,
  ending: Cause | undefined,
): Promise<Cause | undefined> {
  const { trace, size, summary } = await runs.usual();
  const unclear = (code: keyof typeof PRINTING_CODES, what: string, hint: string = ONLY_N): Cause => ({
    code: PRINTING_CODES[code],
    message: `The program ${what}, so a person has to try it.`,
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
