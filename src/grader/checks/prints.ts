import * as z from "zod";
import { printedText, siteOfOutput, type Trace } from "../../maze-api/trace.js";
import { limitsWith } from "../../sandbox/limits.js";
import { counted, shortened } from "../../text/words.js";
import { endingFinding, outputCutFinding } from "../findings/failure.js";
import { type Cause, declareCodes, placeOf } from "../findings/finding.js";
import type { GradingContext } from "../grading-context.js";
import type { Test } from "../rubric/rubric.js";
import { type Check, failed, type OptionReader, undecided, type Verdict } from "./check.js";

const PRINTS_CODES = declareCodes({ "wrong-output": {} });
const SHOWN_CHARACTERS = 56;

interface Options {
  readonly text?: string | number;
  readonly file?: string;
}

/** Standard output is the given text, apart from line ends, spaces at the ends of lines, and blank lines at the very end. */
export const prints: Check<Options> = {
  name: "prints",
  title: "Prints the right output",
  looksAt: "text",
  options: {
    text: z
      .union([z.string(), z.number()], { error: "must be text" })
      .optional()
      .describe("All that the program must print."),
    file: z.string().min(1).optional().describe("A file with that text, relative to this rubric."),
  },
  read({ text, file }: Options, { readFile, refuse, source }: OptionReader): Options {
    if ((text === undefined) === (file === undefined)) throw refuse('the check prints takes either "text" or "file"');
    const wanted = file === undefined ? String(text) : readFile("file", file).text;
    const { outputCharacters } = limitsWith(source.keys.limits);
    if (wanted.length <= outputCharacters) return { text: wanted };
    throw refuse(
      `this output has ${counted(wanted.length, "character")}, and only ${outputCharacters} are kept. Raise "outputCharacters" under "limits".`,
    );
  },
  async judge(context: GradingContext, test: Test, { text }: Options): Promise<Verdict> {
    const obstacles = await context.buildFindings();
    if (obstacles.length > 0) return failed(...obstacles);
    const trace = await context.runOf(test);
    const limits = test.limits ?? context.rubric.limits;
    const ending = endingFinding(trace, limits, context.language);
    const [wanted, got] = [linesOf(String(text)), linesOf(printedText(trace, "out"))];
    const isRightSoFar = wanted.join("\n").startsWith(got.join("\n"));
    if (isRightSoFar && trace.outputCut && !ending) return undecided(outputCutFinding(limits));
    const index = Array.from({ length: Math.max(wanted.length, got.length) }).findIndex(
      (_, at) => wanted[at] !== got[at],
    );
    // A crash after the right output costs nothing, but the student should hear of it.
    if (index === -1) return { share: 1, findings: ending ? [ending] : [] };
    // What is missing after a crash or a limit follows from that.
    if (ending && isRightSoFar) return failed(ending);
    return failed(
      differenceFinding(index, wanted[index], got[index], trace, test),
      ...(ending && !ending.ourLimit ? [ending] : []),
    );
  },
};

function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return lines.slice(0, lines.findLastIndex((line) => line !== "") + 1);
}

function differenceFinding(
  index: number,
  wanted: string | undefined,
  got: string | undefined,
  trace: Trace,
  test: Test,
): Cause {
  let column = 0;
  while (wanted?.[column] !== undefined && wanted[column] === got?.[column]) column++;
  const from = Math.max(0, column - SHOWN_CHARACTERS / 2);
  const shown = (line: string | undefined): string => {
    if (!line) return line === undefined ? "(the end of the output)" : "(a blank line)";
    const part = line.slice(from, from + SHOWN_CHARACTERS).replaceAll("\t", "\u2192");
    return `${from > 0 ? "..." : ""}${part}${line.length > from + SHOWN_CHARACTERS ? "..." : ""}`;
  };
  const caret = wanted && got ? [`${" ".repeat("Expected: ".length + column - from + (from > 0 ? 3 : 0))}^`] : [];
  const number = index + 1;
  const what =
    got === undefined
      ? index === 0
        ? "Your program printed nothing on standard output"
        : `Your output ends after line ${index}, but more is expected`
      : wanted === undefined
        ? `Your output should end before line ${number}`
        : `Line ${number} of your output differs, first at character ${column + 1}`;
  return {
    code: PRINTS_CODES["wrong-output"],
    message: [`${what}.`, ...givenIn(test)].join("\n"),
    // It was printed before any crash or limit, so it comes first.
    showedAt: 0,
    ...placeOf(got === undefined ? undefined : siteOfOutput(trace, number, column)),
    drawing: [`Expected: ${shown(wanted)}`, `Yours:    ${shown(got)}`, ...caret],
    hint: differenceHint(wanted, got, trace, test),
  };
}

/** What a student needs to run the test by hand. */
function givenIn({ args = [], input }: Test): string[] {
  const quoted = (text: string): string => JSON.stringify(shortened(text, 200));
  return [
    ...(args.length > 0 ? [`The arguments were: ${args.map(quoted).join(" ")}`] : []),
    ...(input === undefined ? [] : [`The input was: ${quoted(input)}`]),
  ];
}

function differenceHint(wanted: string | undefined, got: string | undefined, trace: Trace, { input }: Test): string {
  if (wanted === undefined) return "print nothing more than is asked for, and take out what you print for debugging.";
  if (wanted && printedText(trace).includes(wanted) && !printedText(trace, "out").includes(wanted)) {
    return "you printed that text on standard error. Only standard output counts.";
  }
  if (got === undefined) return "check that your loops run to the end, and that a writer is flushed or closed.";
  if (wanted.toLowerCase() === got.toLowerCase()) return "only capital letters differ.";
  if (wanted.replace(/\s/g, "") === got.replace(/\s/g, "")) return "only spaces or tabs differ.";
  if (input === undefined || !(wanted.startsWith(got) || got.startsWith(wanted)))
    return "compare the two lines at the mark.";
  return "check where your lines end. What is typed into your program, and its Enter, is not part of the output.";
}
