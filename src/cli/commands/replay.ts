import { basename } from "node:path";
import { readTraceFile } from "../../disk/trace-file.js";
import type { SavedRun } from "../../grader/saved-run.js";
import { writeAtomically } from "../../io/write-atomically.js";
import { captionOf, timelineOf } from "../../maze-api/timeline.js";
import { findingLines } from "../../reports/finding-text.js";
import { runPage } from "../../reports/html.js";
import { boardLines, transcriptOf } from "../../reports/run-text.js";
import { NO_COLOUR } from "../../reports/text.js";
import { printable, printableLine } from "../../text/printable.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { refuseToOverwrite } from "../output-file.js";
import { forThisLog } from "../terminal.js";
import { playInTerminal } from "../terminal-player.js";

interface Flags {
  readonly format: string;
  readonly out?: string;
  readonly speed?: number;
}

/** It grades nothing, so a run that failed is no failure here. */
export async function replay(file: string, { format, out, speed }: Flags): Promise<ExitCode> {
  const run = readTraceFile(file);
  if (out) {
    refuseToOverwrite(out, [file]);
    writeAtomically(out, runPage(run, basename(file)));
    process.stderr.write(`Wrote ${printableLine(out)}. Open it in a browser.\n`);
  } else if (format === "html") {
    process.stdout.write(runPage(run, basename(file)));
  } else {
    const { isTTY } = process.stdout;
    if (isTTY) await playInTerminal(run, { screen: process.stdout, speed, waits: true });
    process.stdout.write(forThisLog(printable(`${isTTY ? "" : transcript(run)}${outcome(run)}\n`)));
  }
  return EXIT.ok;
}

function transcript(run: SavedRun): string {
  return `${run.maze ? transcriptOf({ ...run, maze: run.maze }) : timelineOf(run).output}\n`;
}

function outcome(run: SavedRun): string {
  const { findings = [] } = run;
  if (findings.length > 0) return findings.map((finding) => findingLines(finding, NO_COLOUR).join("\n")).join("\n\n");
  const timeline = timelineOf(run);
  const last = timeline.moments.length - 1;
  return [...boardLines(timeline, last), captionOf(timeline, last, run.ending)].join("\n");
}
