import { tileLine } from "../../maze-api/doors/summary.js";
import { formatFinding } from "../output/first-difference.js";
import { type OutputFacts, type OutputOptions, outputCheck, unreadTiles } from "../output/output-check.js";
import { drawPrintout } from "../output/printed-maze.js";
import { type Check, failed, PASSED, type Verdict } from "./check.js";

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
