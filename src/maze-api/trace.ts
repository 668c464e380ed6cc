import type { Call, Value } from "./api.js";
import type { Halt, WorldSpec } from "./world.js";

export const TRACE_VERSION = 1;

/** A place in the student's own code. */
export interface Site {
  readonly file: string;
  readonly line: number;
  /** For a move or a turn: the student's own calls that led there, innermost first. */
  readonly callers?: readonly Site[];
}

export const MAX_CALLERS = 4;

/** A site, and then its callers. */
export function withCallers(at: Site | undefined): Site[] {
  return at ? [at, ...(at.callers ?? [])] : [];
}

export interface CallEvent extends Call {
  readonly kind: "call";
  readonly answer?: Value;
  readonly at?: Site;
}

export type Stream = "out" | "err";

export type TraceEvent =
  | CallEvent
  | { readonly kind: "open"; readonly name: string; readonly at?: Site }
  | { readonly kind: "print"; readonly stream: Stream; readonly text: string; readonly at?: Site }
  | { readonly kind: "read"; readonly text: string; readonly at?: Site };

export const LIMIT_NAMES = [
  "calls",
  "moves",
  "fuel",
  "memory",
  "depth",
  "time",
  "library",
  "loop",
  "fuel-in-all",
  "files",
  "browser-stack",
] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];

export type Ending = { readonly at?: Site } & (
  | { readonly kind: "returned" }
  /** The maze ended the program at the goal. */
  | { readonly kind: "arrived" }
  | { readonly kind: "exited"; readonly code: number }
  | ({ readonly kind: "halted" } & Halt)
  | { readonly kind: "crashed"; readonly error: string; readonly stack: readonly Site[] }
  | { readonly kind: "limit"; readonly limit: LimitName }
  | { readonly kind: "forbidden"; readonly what: string }
  | { readonly kind: "waiting" }
  | { readonly kind: "no-entry" }
);

export interface MazeFile extends WorldSpec {
  /** The name that the program is given. */
  readonly name: string;
  readonly text: string;
}

/** The referee's record of one run. It holds calls, not states: `replay` gives those back. */
export interface Trace {
  readonly version: typeof TRACE_VERSION;
  /** Absent when the program is run for its output alone. */
  readonly maze?: MazeFile;
  /** `solve` when the maze was opened for the program, which then has no starter code to print the opening lines. */
  readonly entry: "main" | "solve";
  readonly events: readonly TraceEvent[];
  /** The program printed more than was kept. */
  readonly outputCut: boolean;
  /** The program had a file system in memory. */
  readonly hasFiles?: boolean;
  /** The program had no `Maze`. The moves among the events are those of the way that it printed. */
  readonly isPrinted?: boolean;
  /** The paths of the student's files that were compiled besides the required ones. */
  readonly otherFiles?: readonly string[];
  /** How many repeated queries are not among the events. */
  readonly callsLeftOut?: number;
  /** Without a maze: how many objects of each of its own classes the program made, up to a thousand. */
  readonly made?: readonly { readonly className: string; readonly count: number }[];
  readonly ending: Ending;
}

export interface MazeTrace extends Trace {
  readonly maze: MazeFile;
}

export function printedText(trace: Trace, stream?: Stream): string {
  let text = "";
  for (const event of trace.events) {
    if (event.kind === "print" && (stream === undefined || event.stream === stream)) text += event.text;
  }
  return text;
}

/** Where the program printed one character of its standard output. The line counts from 1, and the column from 0. */
export function siteOfOutput(trace: Trace, line: number, column = 0): Site | undefined {
  const before = printedText(trace, "out").split("\n", line - 1);
  let offset = before.reduce((sum, { length }) => sum + length + 1, column);
  let site: Site | undefined;
  for (const event of trace.events) {
    if (event.kind !== "print" || event.stream !== "out" || offset < 0) continue;
    offset -= event.text.length;
    site = event.at;
  }
  return site;
}
