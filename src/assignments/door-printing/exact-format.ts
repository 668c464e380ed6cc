import { type Check, failed, PASSED, type Verdict } from "../../grader/checks/check.js";
import type { Cause } from "../../grader/findings/finding.js";
import { goalFor, startFor } from "../../maze-api/doors/maze.js";
import { closingLine, type Excerpt, tileLine } from "../../maze-api/doors/summary.js";
import { shortened } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import {
  drawPrintout,
  nothingUsable,
  type OutputFacts,
  type OutputOptions,
  outputCheck,
  unreadTiles,
} from "./output-check.js";
import { noSummary } from "./prints-summary.js";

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
export function formatFinding(what: string, { number, text }: Excerpt, wanted: string): Cause {
  let at = 0;
  while (at < wanted.length && text[at] === wanted[at]) at++;
  return {
    code: PRINTING_CODES["wrong-format"],
    message: `${what} not in the exact format. On line ${number} of the output, character ${at + 1} should be ${name(wanted[at])}, not ${name(text[at])}.`,
    drawing: [
      `wanted:  ${wanted}`,
      `printed: ${shortened(text, wanted.length + 30).replaceAll("\t", " ")}`,
      `         ${" ".repeat(at)}^`,
    ],
    hint: "every space, comma, capital letter and full stop counts.",
  };
}

function name(character: string | undefined): string {
  if (character === undefined) return "the end of the line";
  if (character === " ") return "a space";
  if (character === "\t") return "a tab";
  return /\p{Zs}/u.test(character) ? "the special space that copied text can have (type it again)" : `"${character}"`;
}
