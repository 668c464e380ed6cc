import type { Finding, PartResult, Status } from "../grader/report.js";
import type { Work } from "../grader/submission/work.js";
import type { Direction } from "../maze-api/position.js";
import type { Ending, MazeFile } from "../maze-api/trace.js";
import type { PackedEvents } from "./pack-events.js";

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
