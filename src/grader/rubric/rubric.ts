import type { AnswerOptions } from "../../maze-api/answer/answer.js";
import type { Route } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import type { WorldSpec } from "../../maze-api/world.js";
import { sizeOf, specOf } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import type { ProgramSettings, SourceFile } from "../../sandbox/program.js";
import { cached } from "../../text/maps.js";
import type { Catalogue } from "../assignment.js";
import type { Check } from "../checks/check.js";
import type { Deadline } from "../deadline.js";
import type { Stage } from "../report.js";
import type { RubricSource } from "./source.js";

export const PARTIAL_CREDIT = ["none", "checks", "progress"] as const;
export type PartialCredit = (typeof PARTIAL_CREDIT)[number];

export const ACCESS = ["api", "file", "input"] as const;

/** One check within a test. */
export interface Part {
  readonly id: string;
  readonly check: Check;
  readonly options: unknown;
  readonly weight: number;
  readonly requirement?: string;
  /** The files that its options name, by their keys. */
  readonly files?: Readonly<Record<string, SourceFile>>;
}

export interface Test {
  readonly id: string;
  readonly title: string;
  readonly points: number;
  readonly stage: Stage;
  readonly needs: readonly string[];
  readonly parts: readonly Part[];
  readonly partialCredit: PartialCredit;
  /** What a person is to mark. */
  readonly manual?: string;
  readonly maze?: MazeFile;
  /** Where the maze was read from. */
  readonly mazePath?: string;
  readonly unsolvable?: boolean;
  readonly args?: readonly string[];
  readonly input?: string;
  /** Under their base names. */
  readonly inputFiles?: readonly SourceFile[];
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
  /** How a program learns of its maze. */
  readonly access: (typeof ACCESS)[number];
  readonly answer?: AnswerOptions;
  /** Each under its path in a student's project. */
  readonly provided: readonly SourceFile[];
  /** Set where another file than the first of `files` starts the program. */
  readonly main?: string;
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

/** Whether any of these checks looks at the test's own run of the program. */
export function needsRun(parts: readonly Part[]): boolean {
  return parts.some(({ check }) => check.looksAt === "walk" || check.looksAt === "text");
}

/** Whether the test gives a program arguments, input or files, which nobody could make up for another maze. */
export function hasOwnInput({ args, input, inputFiles }: Test): boolean {
  return !!(args || input || inputFiles);
}

/** A test of the rubric's usual checks on any maze. What goes with one maze alone comes from the test that has it. */
export function testOnMaze(rubric: Rubric, maze: MazeFile, mazePath?: string): MazeTest {
  const own = mazePath === undefined ? undefined : rubric.tests.find((test) => test.maze?.text === maze.text);
  const isText = ({ check }: Part): boolean => check.looksAt === "text";
  return {
    id: "maze",
    title: `Solves ${maze.name}`,
    points: 1,
    stage: "preliminary",
    needs: [],
    parts: own?.parts.some(isText) ? own.parts : rubric.mazeParts.filter((part) => !isText(part)),
    unsolvable: own?.unsolvable,
    args: own?.args,
    input: own?.input,
    inputFiles: own?.inputFiles,
    partialCredit: "none",
    maze: { ...maze, ...specOf({ ...specFor(rubric), world: maze.world }) },
    mazePath,
  };
}

/** A program may assume square mazes unless the assignment shows it others. */
export function hasRectangles({ tests }: Rubric): boolean {
  return tests.some(({ maze }) => maze && sizeOf(maze).width !== sizeOf(maze).height);
}

/** A program that reads the file sees all of the maze. */
export function specFor(keys: Partial<WorldSpec & Pick<Rubric, "access">>): Partial<WorldSpec> {
  return (keys.access ?? "api") === "api" ? keys : { ...keys, fullView: true };
}

/** Whether students are told that a maze may have no way. */
export function allowsNoWay({ answer, tests }: Rubric): boolean {
  return answer?.noWay !== undefined || tests.some(({ unsolvable }) => unsolvable);
}

export function mazeTestsOf({ tests }: Rubric): MazeTest[] {
  return tests.filter((test): test is MazeTest => test.maze !== undefined);
}

const visibleRubrics = new WeakMap<Rubric, Rubric>();

/** What students can know of a rubric. It is the same object each time, so a class shares what is worked out for it. */
export function withoutFinalTests(rubric: Rubric): Rubric {
  const tests = rubric.tests.filter(({ stage }) => stage === "preliminary");
  return cached(visibleRubrics, rubric, () => ({ ...rubric, tests }));
}
