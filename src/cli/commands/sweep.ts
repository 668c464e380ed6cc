import { CATALOGUE } from "../../catalogue.js";
import { shippedRubricsOf } from "../../disk/rubrics.js";
import { workAt } from "../../disk/submissions.js";
import type { SweepResult } from "../../grader/report.js";
import { sweepWork } from "../../grader/sweep.js";
import { findingLines } from "../../reports/finding-text.js";
import { findingsToShow } from "../../reports/text.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { InputError } from "../../text/errors.js";
import { jsonText, printableLine } from "../../text/printable.js";
import { asArgument } from "../../text/shell.js";
import { counted } from "../../text/words.js";
import { chooseRubric } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { forThisLog, paintErr, warn } from "../terminal.js";
import type { JailFlags } from "../with-sandbox.js";

interface Flags extends JailFlags {
  readonly rubric?: string;
  readonly maxSize?: number;
  readonly rectangles?: boolean;
  readonly large?: boolean;
  readonly format: string;
}

const MAZES_PER_UPDATE = 50;

export async function sweep(solver: string, flags: Flags, sandbox: Sandbox): Promise<ExitCode> {
  const rubric = await chooseRubric(flags.rubric, solver, sandbox, () => usualRubricFor(solver));
  const work = await workAt(solver, rubric);
  const { result, failedRun, largestSize } = await sweepWork(work, rubric, {
    ...flags,
    sandbox,
    onTried: showCount,
  }).finally(() => showStatus(""));
  if (result.mazes === 0) {
    throw new InputError(
      `no maze of this assignment could be made${flags.maxSize ? ` up to size ${flags.maxSize}` : ""}`,
      { file: rubric.file },
    );
  }
  if (flags.format === "json") process.stdout.write(jsonText(result));
  else if (!result.counterexample) {
    process.stdout.write(allPassed(result, largestSize, flags));
    // After `> fail.txt`, silence would send a beginner to look for a maze in that file.
    if (!process.stdout.isTTY && process.stderr.isTTY) process.stderr.write("No maze failed.\n");
  } else {
    const { size, maze } = result.counterexample;
    const say = (text: string): boolean => process.stderr.write(forThisLog(`${text}\n`));
    if (failedRun) {
      say(paintErr.bold(`The smallest maze that fails has size ${size} (${result.mazes} tried):\n`));
      // Standard output is the maze and nothing else, so that `> file` gives what `run` takes.
      process.stdout.write(maze);
    }
    for (const finding of findingsToShow(result.counterexample)) say(`\n${findingLines(finding, paintErr).join("\n")}`);
    const run = `mazegrade run ${asArgument(solver)} fail.txt${flags.rubric ? ` --rubric ${asArgument(flags.rubric)}` : ""} --animate`;
    if (failedRun) say(`\nSave the maze as fail.txt to watch it: ${printableLine(run)}`);
  }
  return result.counterexample ? EXIT.failed : EXIT.ok;
}

/** A lone file may have any name, so its name is only a hint. */
function usualRubricFor(solver: string): string {
  const { usualRubric } = CATALOGUE;
  const likely = shippedRubricsOf(solver)[0] ?? usualRubric;
  if (likely !== usualRubric)
    warn(`the rubric ${usualRubric} is used. If this program is for ${likely}, add --rubric ${likely}`);
  return usualRubric;
}

function allPassed({ mazes }: SweepResult, largestSize: number, { large }: Flags): string {
  const advice = large ? "" : "A mistake can still hide in a larger maze: --large tries some.\n";
  return `Passed on ${counted(mazes, "maze")}, up to size ${largestSize}.\n${advice}`;
}

function showCount(count: number): void {
  if (count % MAZES_PER_UPDATE === 0) showStatus(`Tried ${counted(count, "maze")}`);
}

function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
