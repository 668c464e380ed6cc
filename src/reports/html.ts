import type { Finding, PartResult, Report, Status } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { type SavedRun, shownSources } from "../grader/saved-run.js";
import type { StudentView } from "../grader/student-view.js";
import { htmlPage } from "../io/page.js";
import type { Direction } from "../maze-api/position.js";
import { directionsOf } from "../maze-api/route.js";
import type { Ending, MazeFile, Trace } from "../maze-api/trace.js";
import type { SourceFile } from "../sandbox/program.js";
import { printable, printableLine } from "../text/printable.js";
import { counted } from "../text/words.js";
import { type ColouredFile, coloured } from "./colour-code.js";
import { type PackedEvents, packEvents } from "./pack-events.js";
import { findingsToShow, marksText, sweepSummary, sweepTitle, totalLines } from "./text.js";

const SWEEP_SECTION_ID = "smallest-failing-maze";

/**
 * One offline page with the whole report and its replays; `#<testId>` opens a test. It shows all that it is given,
 * so for a student give it `studentView`'s result. From the rubric it takes the title, and the routes of those replays.
 */
export function htmlReport(graded: StudentView, rubric: Rubric): string {
  const { report, traces, work, failedRun } = graded;
  const sections = report.tests.map((test): Section => {
    const trace = traces.get(test.id);
    const route = rubric.tests.find(({ id }) => id === test.id)?.route;
    return {
      id: test.id,
      label: test.id,
      title: test.title,
      status: test.status,
      marks: marksText(test),
      summary: trace && leftOutText(trace),
      parts: test.parts,
      findings: findingsToShow(test),
      run: trace && pageRun(trace, route && directionsOf(route)),
    };
  });
  sections.push(...sweepSection(report, failedRun));
  const runs = [...traces.values(), ...(failedRun ? [failedRun.trace] : [])];
  const totals = totalLines(report);
  const findings = sections.flatMap(({ findings }) => findings);
  return replayPage({
    title: rubric.title,
    name: report.name,
    total: totals.at(-1),
    notes: [...report.notes, ...totals.slice(0, -1)],
    sources: shownSources(work, runs, findings),
    sections,
  });
}

/** The page of one saved run. */
export function runPage(run: SavedRun, name: string): string {
  const title = run.maze ? `The run on ${run.maze.name}` : "The run";
  const [summary, findings] = [leftOutText(run), run.findings ?? []];
  const section = { id: "run", label: title, title, summary, findings, run: pageRun(run, run.route) };
  return replayPage({ title: "Replay", name, notes: [], sources: run.sources ?? [], sections: [section] });
}

function replayPage(data: Omit<PageData, "sources"> & { readonly sources: readonly SourceFile[] }): string {
  function spelt(this: object, key: string, value: unknown): unknown {
    // A maze's text is parsed again in the page, so it must stay as it is.
    if (typeof value !== "string" || (key === "text" && "world" in this)) return value;
    return key === "file" || key === "path" ? printableLine(value) : printable(value);
  }
  const shown: typeof data = JSON.parse(JSON.stringify(data, spelt));
  // Spelling a character out moves those after it, so the colours are found last.
  const page: PageData = { ...shown, sources: shown.sources.map(coloured) };
  return htmlPage("replay", `${data.title}: ${data.name}`, page);
}

function leftOutText({ callsLeftOut }: Trace): string | undefined {
  return callsLeftOut
    ? `The replay has every move, but leaves out ${counted(callsLeftOut, "repeated call")}.`
    : undefined;
}

function pageRun({ maze, events, outputCut, ending }: Trace, route?: readonly Direction[]): PageRun {
  return { maze, events: packEvents(events), outputCut, ending, route };
}

function sweepSection({ sweep }: Report, failedRun: StudentView["failedRun"]): Section[] {
  if (!sweep) return [];
  const [title, findings] = [sweepTitle(sweep), sweep.counterexample ? findingsToShow(sweep.counterexample) : []];
  const run = failedRun && pageRun(failedRun.trace, failedRun.route && directionsOf(failedRun.route));
  return [{ id: SWEEP_SECTION_ID, label: title, title, summary: sweepSummary(sweep), findings, run }];
}

/** All that the replay page is given. Its text is already printable. */
export interface PageData {
  readonly title: string;
  readonly name: string;
  /** The score, or why there is none. */
  readonly total?: string;
  readonly notes: readonly string[];
  readonly sources: readonly ColouredFile[];
  readonly sections: readonly Section[];
}

/** A test, or some other run. `#<id>` links to it. */
export interface Section {
  readonly id: string;
  /** For the list of tests. */
  readonly label: string;
  readonly title: string;
  readonly status?: Status;
  readonly marks?: string;
  readonly summary?: string;
  readonly parts?: readonly PartResult[];
  readonly findings: readonly Finding[];
  readonly run?: PageRun;
}

export interface PageRun {
  readonly maze?: MazeFile;
  readonly events: PackedEvents;
  readonly outputCut: boolean;
  readonly ending: Ending;
  readonly route?: readonly Direction[];
}
