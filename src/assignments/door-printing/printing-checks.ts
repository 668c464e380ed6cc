import * as z from "zod";
import { type Check, failed, PASSED, type Verdict } from "../../grader/checks/check.js";
import { endingFinding } from "../../grader/findings/failure.js";
import type { Cause } from "../../grader/findings/finding.js";
import { goalFor, startFor } from "../../maze-api/doors/maze.js";
import { closingLine, type Excerpt, tileLine, tileName } from "../../maze-api/doors/summary.js";
import { cellIndex, cellsOf, isInside, type Position, samePosition } from "../../maze-api/position.js";
import { counted, shortened } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import {
  drawPrintout,
  nothingUsable,
  type OutputFacts,
  type OutputOptions,
  otherSize,
  outputCheck,
  unreadTiles,
  wrongSizeFinding,
} from "./output-check.js";
import type { Printout } from "./printing-runs.js";

/** Each of the n by n tiles is printed once, with four door states, in any order. */
export const printsTiles: Check<OutputOptions> = outputCheck(
  { name: "prints-tiles", title: "Prints every tile" },
  (facts: OutputFacts, { n }: OutputOptions): Verdict => {
    const { usual, ending } = facts;
    if (usual.size === 0) return unreadTiles(facts);
    // A crash after the last tile costs nothing here, but the student should hear of it.
    const endings = ending ? [ending] : [];
    const fault = firstFault(facts, n);
    if (!fault) return { share: 1, findings: endings };
    const size = otherSize(facts);
    if (size) return failed(...endings, wrongSizeFinding(size, n));
    const count =
      usual.tileCount === n * n
        ? ""
        : ` Your program printed ${counted(usual.tileCount, "tile")}, and a maze of size ${n} has ${n * n}.`;
    return failed(...endings, {
      code: PRINTING_CODES["wrong-tiles"],
      message: `Tile ${tileName(fault.tile)} ${fault.what}.${count}`,
      drawing: drawPrintout(usual, fault.tile),
      hint: `print each tile once, from (0, 0) to (${n - 1}, ${n - 1}).`,
    });
  },
);

function firstFault({ usual }: OutputFacts, n: number): { tile: Position; what: string } | undefined {
  const size = { width: n, height: n };
  const seen = new Set<number>();
  for (const tile of usual.summary.tiles.filter(({ locks }) => locks !== undefined)) {
    if (!isInside(tile, size)) return { tile, what: "lies outside the maze" };
    if (seen.has(cellIndex(tile, size))) return { tile, what: "is printed more than once" };
    seen.add(cellIndex(tile, size));
  }
  const gap = cellsOf(size).find((tile) => !seen.has(cellIndex(tile, size)));
  return gap && { tile: gap, what: "is missing, or lacks four door states" };
}

interface Options extends OutputOptions {
  readonly startRequirement?: string;
  readonly goalRequirement?: string;
}

/** The closing sentences give the right n, Start and Goal, at the usual size and at the next odd one. */
export const printsSummary: Check<Options> = outputCheck(
  {
    name: "prints-summary",
    title: "Prints the size, Start and Goal",
    options: { startRequirement: z.string().optional(), goalRequirement: z.string().optional() },
  },
  async (facts: OutputFacts, options: Options): Promise<Verdict> => {
    const { usual, runs, ending } = facts;
    const { n } = options;
    if (!usual.summary.closing) return failed(ending ?? (usual.size === 0 ? nothingUsable(facts) : noSummary(n)));
    const size = otherSize(facts);
    if (size) return failed(wrongSizeFinding(size, n), ...(size % 2 === 1 ? wrongLandmarks(usual, size, options) : []));
    const findings = [...wrongSize(usual, n), ...wrongLandmarks(usual, n, options)];
    if (findings.length > 0) return failed(...findings);

    const resizer = await runs.resizer();
    if (resizer.way === "none") return PASSED;
    const larger = await resizer.at(runs.otherN);
    const later = faultsAtOtherSize(facts, larger, resizer.way === "input", options);
    return later.length > 0 ? failed(...later.map((cause) => ({ ...cause, run: larger.trace }))) : PASSED;
  },
);

function faultsAtOtherSize(
  { runs, context }: OutputFacts,
  larger: Printout,
  readsN: boolean,
  options: Options,
): Cause[] {
  const n = runs.otherN;
  if (larger.size === n && larger.summary.closing) {
    // A copy keeps a 5 that stands inside a text, and a program that fixes n may well have one there.
    return [...(readsN ? wrongSize(larger, n) : []), ...wrongLandmarks(larger, n, options)];
  }
  // A copy may have been broken by our change. A program that reads n may refuse this one, or ask again, but not crash.
  if (!readsN || larger.trace.ending.kind === "waiting") return [];
  const ending = endingFinding(larger.trace, context.rubric.limits, context.language);
  const fault = ending ?? (larger.size === n ? noSummary(n) : undefined);
  return fault ? [{ ...fault, message: `With n = ${n}, ${fault.message.replace(/^Your/, "your")}` }] : [];
}

function noSummary(n: number): Cause {
  return {
    code: PRINTING_CODES["no-summary"],
    message: "Your program did not print the sentences that give the size, Start and Goal.",
    hint: `after the tiles, print "${closingLine(n, startFor(n), goalFor(n))}"`,
  };
}

function wrongSize({ summary: { rows, columns } }: Printout, n: number): Cause[] {
  if (rows === n && columns === n) return [];
  const given = rows === undefined ? "does not give the size" : `gives ${rows} rows and ${columns} columns`;
  const message = `With n = ${n}, the summary ${given}, but the maze should have ${n} of each.`;
  return [{ code: PRINTING_CODES["wrong-summary"], message, hint: noSummary(n).hint }];
}

function wrongLandmarks(printout: Printout, n: number, { startRequirement, goalRequirement }: Options): Cause[] {
  const { start, goal } = printout.summary;
  const landmarks = [
    { name: "Start", printed: start, wanted: startFor(n), formula: "(0, (n-1)/2)", requirement: startRequirement },
    { name: "Goal", printed: goal, wanted: goalFor(n), formula: "(n-1, (n-1)/2)", requirement: goalRequirement },
  ];
  return landmarks
    .filter(({ printed, wanted }) => !printed || !samePosition(printed, wanted))
    .map(({ name, printed, wanted, formula, requirement }, index) => ({
      requirement,
      code: PRINTING_CODES[name === "Start" ? "wrong-start" : "wrong-goal"],
      message: `With n = ${n}, ${name} should be at ${tileName(wanted)}, but your program ${printed ? `puts it at ${tileName(printed)}` : "does not say where it is"}.`,
      drawing: index === 0 ? drawPrintout(printout) : undefined,
      hint: `work ${name} out from n: it is tile ${formula}.`,
    }));
}

/** Each tile's line is exact, from the word Tile on. Which tiles there are is another check's matter. */
export const tileFormat: Check<OutputOptions> = outputCheck(
  { name: "tile-format", title: "Prints tiles in the exact format" },
  (facts: OutputFacts): Verdict => {
    if (facts.usual.size === 0) return unreadTiles(facts);
    for (const tile of facts.usual.summary.tiles) {
      const wanted = tile.locks === undefined ? tile.excerpt.text : tileLine(tile, tile.locks);
      if (tile.excerpt.text === wanted) continue;
      const finding = formatFinding("The tile lines are", tile.excerpt, wanted);
      return failed({
        ...finding,
        drawing: [...(finding.drawing ?? []), "", "The maze as it was read:", ...(drawPrintout(facts.usual) ?? [])],
      });
    }
    return PASSED;
  },
);

/** The closing line is exact. It is compared with the program's own figures, so a wrong figure is not charged twice. */
export const summaryFormat: Check<OutputOptions> = outputCheck(
  { name: "summary-format", title: "Prints the summary in the exact format" },
  (facts: OutputFacts, { n }: OutputOptions): Verdict => {
    const { usual, ending } = facts;
    const { closing, rows = n, start = startFor(n), goal = goalFor(n) } = usual.summary;
    if (!closing) return failed(ending ?? (usual.size === 0 ? nothingUsable(facts) : noSummary(n)));
    const wanted = closingLine(rows, start, goal);
    return closing.text === wanted ? PASSED : failed(formatFinding("The summary line is", closing, wanted));
  },
);

/** Shows a printed line above the wanted one, and points at the first character that differs. */
function formatFinding(what: string, { number, text }: Excerpt, wanted: string): Cause {
  let at = 0;
  while (at < wanted.length && text[at] === wanted[at]) at++;
  return {
    code: PRINTING_CODES["wrong-format"],
    message: `${what} not in the exact format. On line ${number} of the output, character ${at + 1} should be ${describeCharacter(wanted[at])}, not ${describeCharacter(text[at])}.`,
    drawing: [
      `wanted:  ${wanted}`,
      `printed: ${shortened(text, wanted.length + 30).replaceAll("\t", " ")}`,
      `         ${" ".repeat(at)}^`,
    ],
    hint: "every space, comma, capital letter and full stop counts.",
  };
}

function describeCharacter(character: string | undefined): string {
  if (character === undefined) return "the end of the line";
  if (character === " ") return "a space";
  if (character === "\t") return "a tab";
  return /\p{Zs}/u.test(character) ? "the special space that copied text can have (type it again)" : `"${character}"`;
}
