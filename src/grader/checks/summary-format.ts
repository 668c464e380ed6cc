import { goalFor, startFor } from "../../maze-api/doors/maze.js";
import { closingLine } from "../../maze-api/doors/summary.js";
import { formatFinding } from "../output/first-difference.js";
import { nothingUsable, type OutputFacts, type OutputOptions, outputCheck } from "../output/output-check.js";
import { type Check, failed, PASSED, type Verdict } from "./check.js";
import { noSummary } from "./prints-summary.js";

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
