import { type Check, failed, type Verdict } from "../../grader/checks/check.js";
import { tileName } from "../../maze-api/doors/summary.js";
import { cellIndex, cellsOf, isInside, type Position } from "../../maze-api/position.js";
import { counted } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import {
  drawPrintout,
  type OutputFacts,
  type OutputOptions,
  otherSize,
  outputCheck,
  unreadTiles,
  wrongSizeFinding,
} from "./output-check.js";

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
