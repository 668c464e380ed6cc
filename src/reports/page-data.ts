import type { Finding, LineComment, PartResult, Report, Status, TestResult } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { type SavedRun, shownSources } from "../grader/saved-run.js";
import type { StudentView } from "../grader/student-view.js";
import type { Direction } from "../maze-api/position.js";
import { directionsOf } from "../maze-api/route.js";
import type { Ending, MazeFile, Trace } from "../maze-api/trace.js";
import type { SourceFile } from "../sandbox/program.js";
import { cached } from "../text/maps.js";
import { printable, printableLine } from "../text/printable.js";
import { counted } from "../text/words.js";
import { type ColouredFile, coloured } from "./colour-code.js";
import { type PackedEvents, packEvents } from "./pack-events.js";
import {
  COMMENTS_TITLE,
  FIX_TITLE,
  findingsToShow,
  fixSummary,
  marksText,
  reasonsFor,
  sweepSummary,
  sweepTitle,
  totalLines,
} from "./text.js";

const SWEEP_SECTION_ID = "smallest-failing-maze";

/** From the rubric it takes the title, and the routes of the replays. */
export function pageData(graded: StudentView, rubric: Rubric): PageData {
  const { report, traces, work, failedRun } = graded;
  const sections = report.tests.map((test): Section => {
    const trace = traces.get(test.id);
    const route = rubric.tests.find(({ id }) => id === test.id)?.route;
    const run = trace && pageRun(trace, route && directionsOf(route));
    return { ...sectionOf(test), summary: trace && leftOutText(trace), run };
  });
  sections.push(...sweepSection(report, failedRun), ...markersSections(report));
  const runs = [...traces.values(), ...(failedRun ? [failedRun.trace] : [])];
  const totals = totalLines(report);
  const findings = sections.flatMap(({ findings }) => findings);
  // A comment may be on any file that was handed in.
  const shown = shownSources(work, runs, [...findings, ...(report.comments ?? [])]);
  return printablePage({
    title: rubric.title,
    name: report.name,
    total: totals.at(-1),
    notes: [...report.notes, ...totals.slice(0, -1)],
    sources: shown,
    comments: report.comments,
    sections,
  });
}

export function sectionOf(test: TestResult): Section {
  const { id, title, status, marked, parts } = test;
  const reasons = marked ? reasonsFor(test) : undefined;
  return {
    id,
    label: id,
    title,
    status,
    marked,
    marks: marksText(test),
    reasons,
    parts,
    findings: findingsToShow(test),
  };
}

/** For one saved run. */
export function runData(run: SavedRun, name: string): PageData {
  const title = run.maze ? `The run on ${run.maze.name}` : "The run";
  const [summary, findings] = [leftOutText(run), run.findings ?? []];
  const section = { id: "run", label: title, title, summary, findings, run: pageRun(run, run.route) };
  return printablePage({ title: "Replay", name, notes: [], sources: run.sources ?? [], sections: [section] });
}

/** A student's page and the instructor's show the same files and many of the same runs. */
const shownFiles = new WeakMap<SourceFile, ColouredFile>();
const shownRuns = new WeakMap<Trace, Omit<PageRun, "route">>();

function printablePage({
  sources,
  sections,
  ...rest
}: Omit<PageData, "sources"> & { readonly sources: readonly SourceFile[] }): PageData {
  return {
    ...printableCopy(rest),
    // Spelling a character out moves those after it, so the colours are found last.
    sources: sources.map((file) => cached(shownFiles, file, () => coloured(printableCopy(file)))),
    sections: sections.map(({ run, ...section }) =>
      run ? { ...printableCopy(section), run } : printableCopy(section),
    ),
  };
}

function printableCopy<Data>(data: Data, key = ""): Data {
  if (typeof data === "string") return (key === "file" || key === "path" ? printableLine : printable)(data) as Data;
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item: unknown) => printableCopy(item)) as Data;
  const copy: Partial<Data> = {};
  for (const name in data) if (data[name] !== undefined) copy[name] = printableCopy(data[name], name);
  return copy as Data;
}

function leftOutText({ callsLeftOut }: Trace): string | undefined {
  return callsLeftOut
    ? `The replay has every move, but leaves out ${counted(callsLeftOut, "repeated call")}.`
    : undefined;
}

function pageRun(trace: Trace, route?: readonly Direction[]): PageRun {
  const { maze, events, outputCut, ending } = trace;
  const run = cached(shownRuns, trace, () => ({
    // A maze's text is parsed again in the page, so it must stay as it is.
    maze: maze && { ...printableCopy({ ...maze, text: "" }), text: maze.text },
    ...printableCopy({ events: packEvents(events), outputCut, ending }),
  }));
  return { ...run, route };
}

function sweepSection({ sweep }: Report, failedRun: StudentView["failedRun"]): Section[] {
  if (!sweep) return [];
  const [title, findings] = [sweepTitle(sweep), sweep.counterexample ? findingsToShow(sweep.counterexample) : []];
  const run = failedRun && pageRun(failedRun.trace, failedRun.route && directionsOf(failedRun.route));
  return [{ id: SWEEP_SECTION_ID, label: title, title, summary: sweepSummary(sweep), findings, run }];
}

export function markersSections({ fix, comments, maxScore }: Report): Section[] {
  const named = (id: string, title: string): Section => ({ id, label: title, title, findings: [] });
  const findings = fix?.findingBefore ? [fix.findingBefore] : [];
  return [
    ...(fix
      ? [{ ...named("instructors-fix", FIX_TITLE), summary: fixSummary(fix, maxScore), findings, diff: fix.diff }]
      : []),
    ...(comments ? [{ ...named("code-comments", COMMENTS_TITLE), comments }] : []),
  ];
}

/** All that the replay page is given. Its text is already printable. */
export interface PageData {
  readonly title: string;
  readonly name: string;
  /** The score, or why there is none. */
  readonly total?: string;
  readonly notes: readonly string[];
  readonly sources: readonly ColouredFile[];
  readonly comments?: readonly LineComment[];
  readonly sections: readonly Section[];
  /** Set where the page is served, and has to follow each save. */
  readonly liveVersion?: number;
}

/** A test, or some other run. `#<id>` links to it. */
export interface Section {
  readonly id: string;
  /** For the list of tests. */
  readonly label: string;
  readonly title: string;
  readonly status?: Status;
  readonly marked?: boolean;
  readonly marks?: string;
  /** For a person's marks. */
  readonly reasons?: readonly string[];
  readonly summary?: string;
  readonly diff?: readonly string[];
  readonly comments?: readonly LineComment[];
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
