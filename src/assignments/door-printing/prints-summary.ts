import * as z from "zod";
import { type Check, failed, PASSED, type Verdict } from "../../grader/checks/check.js";
import { endingFinding } from "../../grader/findings/ending.js";
import type { Cause } from "../../grader/findings/finding.js";
import { goalFor, startFor } from "../../maze-api/doors/maze.js";
import { closingLine, tileName } from "../../maze-api/doors/summary.js";
import { samePosition } from "../../maze-api/position.js";
import { PRINTING_CODES } from "./codes.js";
import {
  drawPrintout,
  nothingUsable,
  type OutputFacts,
  type OutputOptions,
  otherSize,
  outputCheck,
  wrongSizeFinding,
} from "./output-check.js";
import type { Printout } from "./printing-runs.js";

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

export function noSummary(n: number): Cause {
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
