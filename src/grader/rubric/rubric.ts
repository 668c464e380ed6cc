import type { Route } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { sizeOf, specOf } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import type { ProgramSettings, SourceFile } from "../../sandbox/program.js";
import type { Catalogue } from "../assignment.js";
import type { Check } from "../checks/check.js";
import type { Deadline } from "../deadline.js";
import type { Stage } from "../report.js";
import type { RubricSource } from "./source.js";

export const PARTIAL_CREDIT = ["none", "checks", "progress"] as const;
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
  /** The moves that an assignment requires here, which the replay draws beside the program's. */
  readonly route?: Route;
  /** In place of the rubric's. */
  readonly limits?: Limits;
}

export type MazeTest = Test & { readonly maze: MazeFile };

/**
 * A rubric with its defaults filled in, and with every file that it names read and checked.
 * What is marked as internal stays out of the library's typings, which would otherwise need zod.
 */
export interface Rubric extends ProgramSettings {
  readonly file: string;
  readonly title: string;
  readonly task?: string;
  readonly files: readonly string[];
  readonly languages: readonly string[];
  readonly programSettings: ProgramSettings;
  readonly starters: readonly SourceFile[];
  readonly misnamedPenaltyPercent?: number;
  /** Whether feedback looks for a maze to show in place of a hidden one that failed. */
  readonly counterexamples: boolean;
  readonly deadline?: Deadline;
  readonly seed: number;
  readonly limits: Limits;
  /** The checks for a maze that no test names, as in `run`: the rubric's own, or else its first maze test's. */
  readonly mazeParts: readonly Part[];
  readonly tests: readonly Test[];
  /** @internal */
  readonly catalogue: Catalogue;
  /** @internal */
  readonly source: RubricSource;
}

/** A test of the rubric's usual checks on a maze that is none of its own. */
export function testOnMaze(rubric: Rubric, maze: MazeFile, mazePath?: string): MazeTest {
  return {
    id: "maze",
    title: `Solves ${maze.name}`,
    points: 1,
    stage: "preliminary",
    needs: [],
    parts: rubric.mazeParts,
    partialCredit: "none",
    maze: { ...maze, ...specOf({ ...rubric, world: maze.world }) },
    mazePath,
  };
}

/** A program may assume square mazes unless the assignment shows it others. */
export function hasRectangles({ tests }: Rubric): boolean {
  return tests.some(({ maze }) => maze && sizeOf(maze).width !== sizeOf(maze).height);
}
