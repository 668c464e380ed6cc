import { nothingUsable, type OutputFacts, type OutputOptions, outputCheck } from "../output/output-check.js";
import { drawPrintout } from "../output/printed-maze.js";
import { NOT_COMPILED } from "../output/trials.js";
import { type Check, failed, PASSED, undecided, type Verdict } from "./check.js";

/** An odd n gives tiles and an even n gives none at that size. This is tried, so the test may sit anywhere in the code. */
export const oddOnly: Check<OutputOptions> = outputCheck(
  { name: "odd-only", title: "Creates the maze only if n is odd" },
  async (facts: OutputFacts, { n }: OutputOptions): Promise<Verdict> => {
    const { trials, usual } = facts;
    const hasStatelessTiles = usual.summary.tiles.length >= n * n;
    if (usual.size === 0 && !hasStatelessTiles) return failed(nothingUsable(facts));
    const untried = (reason: string, hint?: string): Verdict =>
      undecided({
        code: "size-not-tried",
        message: `${reason} A person has to check that it refuses an even n.`,
        hint: hint ?? `keep n in one variable, such as int n = ${n}, and work everything else out from it.`,
      });
    // The door states are another check's matter, and must not be charged here too.
    if (usual.size === 0) return untried("The tiles could not be read as a maze.", nothingUsable(facts).hint);
    const resizer = await trials.resizer();
    if (resizer.way === "none") return untried(resizer.reason);
    // A copy works just below and above n + 1, so only evenness can stop it. A reader may have a least or a greatest size.
    for (const even of resizer.way === "copy" ? [n + 1] : [n + 1, n - 1]) {
      const printout = await resizer.at(even);
      if (printout === NOT_COMPILED) return untried(`A copy with ${n} changed to ${even} does not compile.`);
      if (printout.size !== even) continue;
      const how = resizer.way === "copy" ? `In a copy with ${n} changed to ${even}` : `Given n = ${even}`;
      return failed({
        code: "accepts-even-n",
        message: `${how}, your program still printed a maze of that size.`,
        drawing: drawPrintout(printout),
        hint: "test n % 2 before you create the maze, and create none when n is even.",
      });
    }
    return PASSED;
  },
);
