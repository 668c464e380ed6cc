import type { Leg, Route } from "../../maze-api/chihiro/route.js";
import type { Direction, Position } from "../../maze-api/position.js";
import type { MazeFile } from "../../maze-api/trace.js";
import type { Limits } from "../../sandbox/limits.js";
import type { LanguageName, Program, SourceFile } from "../../sandbox/program.js";
import type { Check } from "../checks/check.js";
import type { Deadline } from "../deadline/deadline.js";
import type { Stage } from "../report.js";
import type { PARTIAL_CREDIT } from "./schema.js";

export type PartialCredit = (typeof PARTIAL_CREDIT)[number];

/** One check within a test. */
export interface Part {
  readonly id: string;
  readonly check: Check;
  readonly options: unknown;
  readonly weight: number;
  readonly requirement?: string;
}

export interface Test {
  readonly id: string;
  readonly title: string;
  readonly points: number;
  readonly stage: Stage;
  readonly needs: readonly string[];
  readonly parts: readonly Part[];
  readonly partialCredit: PartialCredit;
  readonly maze?: MazeFile;
  /** Where the maze was read from. */
  readonly mazePath?: string;
  /** Given where the rubric spells this maze's route out. */
  readonly moves?: readonly Direction[];
  /** The required moves, up to Haku. */
  readonly route?: Route;
  /** In place of the rubric's. */
  readonly limits?: Limits;
}

export type RouteSource =
  | { readonly kind: "legs"; readonly legs: readonly Leg[] }
  | { readonly kind: "reference"; readonly file: string; readonly program: Program };

/** A rubric with its defaults filled in, and with every file that it names read and checked. */
export interface Rubric {
  readonly file: string;
  readonly title: string;
  readonly task?: string;
  /** Absent where programs are run for their output, with no Maze. */
  readonly world?: string;
  readonly files: readonly string[];
  readonly languages: readonly LanguageName[];
  readonly javaRelease: number;
  readonly starters: readonly SourceFile[];
  readonly misnamedPenaltyPercent?: number;
  readonly fullView?: boolean;
  /** Whether feedback looks for a maze to show in place of a hidden one that failed. */
  readonly counterexamples: boolean;
  readonly deadline?: Deadline;
  readonly seed: number;
  readonly limits: Limits;
  /** Where Haku stands in every maze of the assignment. Negative numbers count from the end. */
  readonly hakuAt?: Position;
  readonly routeSource?: RouteSource;
  /** The checks for a maze that no test names, as in `run`: the rubric's own, or else its first maze test's. */
  readonly mazeParts: readonly Part[];
  readonly tests: readonly Test[];
}
