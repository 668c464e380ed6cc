import type { Finding, PartResult, Status } from "../grader/report.js";
import type { Work } from "../grader/submission/work.js";
import type { Value } from "../maze-api/api.js";
import type { Direction } from "../maze-api/position.js";
import type { Ending, MazeFile, TraceEvent } from "../maze-api/trace.js";

/** All that the replay page is given. Its text is already printable. */
export interface PageData {
  readonly title: string;
  readonly name: string;
  /** The score, or why there is none. */
  readonly total?: string;
  readonly notes: readonly string[];
  readonly sources: Work["sources"];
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

export interface PackedEvents {
  /**
   * Each different event once. Calls have no answers, since the world gives those again.
   * A call with arguments is the index of the same call without them, and then the arguments.
   */
  readonly kinds: readonly (TraceEvent | [bareCall: number, ...args: Value[]])[];
  /** An index into `kinds`, or "repeat `length` events, starting `distance` back". */
  readonly order: readonly (number | readonly [distance: number, length: number])[];
}
