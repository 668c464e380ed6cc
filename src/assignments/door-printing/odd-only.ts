import { type Check, failed, PASSED, undecided, type Verdict } from "../../grader/checks/check.js";
import { withReviewRequest } from "../../grader/findings/finding.js";
import type { GradingContext } from "../../grader/grading-context.js";
import { codeOf, contextsOf } from "../../grader/syntax/tokens.js";
import { PRINTING_CODES } from "./codes.js";
import {
  drawPrintout,
  nothingUsable,
  type OutputFacts,
  type OutputOptions,
  otherSize,
  outputCheck,
} from "./output-check.js";
import { NOT_COMPILED, PrintingRuns } from "./printing-runs.js";

/** An odd n gives tiles and an even n gives none at that size. This is tried, so the test may sit anywhere in the code. */
export const oddOnly: Check<OutputOptions> = outputCheck(
  { name: "odd-only", title: "Creates the maze only if n is odd" },
  async (facts: OutputFacts, options: OutputOptions): Promise<Verdict> => {
    const { context, usual } = facts;
    // A program that fixes another odd size is tried from there, so that its one mistake is not found twice.
    const own = (await facts.runs.asks()) ? undefined : otherSize(facts);
    const n = own !== undefined && own % 2 === 1 ? own : options.n;
    const runs = PrintingRuns.of(context, n);
    const hasStatelessTiles = usual.summary.tiles.length >= n * n;
    if (usual.size === 0 && !hasStatelessTiles) return failed(nothingUsable(facts));
    const untried = (reason: string, hint?: string): Verdict =>
      undecided({
        code: PRINTING_CODES["size-not-tried"],
        message: withReviewRequest(reason, "check that it refuses an even n"),
        hint: hint ?? `keep n in one variable, such as int n = ${n}, and work everything else out from it.`,
      });
    // The door states are another check's matter, and must not be charged here too.
    if (usual.size === 0) return untried("The tiles could not be read as a maze.", nothingUsable(facts).hint);
    const resizer = await runs.resizer();
    if (resizer.way === "none") return untried(resizer.reason);
    // A copy works just below and above n + 1, so only evenness can stop it. A reader may have a least or a greatest size.
    for (const even of resizer.way === "copy" ? [n + 1] : [n + 1, n - 1]) {
      const printout = await resizer.at(even);
      if (printout === NOT_COMPILED) return untried(`A copy with ${n} changed to ${even} does not compile.`);
      if (printout.size !== even || (resizer.way === "copy" && (await someCopyRefuses(runs, even)))) continue;
      if (await hasJavaAssert(context)) {
        const reason = "The program has an assert, which Java skips unless it is started with -ea.";
        return untried(reason, "test n % 2 with if.");
      }
      const how =
        resizer.way === "copy" ? `When the grader changed ${n} to ${even} in a copy of your code` : `Given n = ${even}`;
      return failed({
        code: PRINTING_CODES["accepts-even-n"],
        message: `${how}, your program still printed a maze of that size.`,
        run: printout.trace,
        drawing: drawPrintout(printout),
        hint: "test n % 2 before you create the maze, and create none when n is even.",
      });
    }
    return PASSED;
  },
);

/** The first copy may have changed a 5 too many, as in `if (n % 2 == 0) n = 5`. */
async function someCopyRefuses(runs: PrintingRuns, even: number): Promise<boolean> {
  for await (const at of runs.workingCopies()) {
    const printout = await at(even);
    if (printout !== NOT_COMPILED && printout.size !== even) return true;
  }
  return false;
}

async function hasJavaAssert({ work, language }: GradingContext): Promise<boolean> {
  const code = (await Promise.all([...work.required.values()].map((file) => codeOf(file, language.syntax)))).flat();
  return code.some(
    (token) => token.text === "%" && [...contextsOf(token)].some(({ type }) => type === "assert_statement"),
  );
}
