import type { ApiMethod, Call, Value } from "./api.js";
import type { Leeway, MazeFamily } from "./family.js";
import type { GridOptions } from "./grid/options.js";
import type { Direction, Position } from "./position.js";
import type { Random } from "./random.js";
import type { Scene } from "./scene.js";
import type { SmallerMaze } from "./smaller.js";

export const HALT_CODES = ["left-maze", "hit-yubaba", "hit-wall", "hit-hazard", "bad-call", "wrong-maze-name"] as const;

/** A call that the world does not survive, such as a step off the edge. */
export interface Halt {
  readonly code: (typeof HALT_CODES)[number];
  readonly message: string;
}

/** What one call did, and the state after it. */
export interface Step<State> {
  readonly state: State;
  readonly answer?: Value;
  readonly halt?: Halt;
  /** Set where the call was a try at a move. */
  readonly move?: { readonly direction: Direction; readonly outcome: Outcome };
  /** Set where the call was a turn on the spot: the way that the walker now faces. */
  readonly facing?: Direction;
  /** The maze ends the program here, and that is no mistake. */
  readonly exits?: boolean;
}

/** How a move went. The last two end the run. */
export type Outcome = "walk" | "push" | "blocked" | "collision" | "off-the-edge";

/** A world as data: its kind and its options. A rubric, a program and a maze each have these fields. */
export interface WorldSpec {
  readonly world: string;
  /** Allows the calls that tell of the whole maze. */
  readonly fullView?: boolean;
  readonly grid?: GridOptions;
  /** A course's names for methods, each with the world's own. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Only these are offered, with their aliases. */
  readonly methods?: readonly string[];
}

/** How findings speak of one world. */
interface Words {
  /** Starts a sentence, as in "Chihiro". */
  readonly walker: string;
  /** Follows that, as in "reached Haku". */
  readonly arrived: string;
  /** What a try at a move is called. */
  readonly move: string;
  /** What can be in the way of a move, apart from the edge. */
  readonly obstacle: string;
}

/** The rules of one kind of maze. States are immutable and hold their maze, so every method is a pure function. */
export interface World<State = unknown> {
  readonly name: string;
  /** What makes `isDone()` true, in words that can follow "before" or "after". */
  readonly aim: string;
  readonly words: Words;
  readonly api: readonly ApiMethod[];
  /** The names of the methods that this kind of world has under other options, and that are not in `api`. */
  readonly withheld?: readonly string[];
  /** Whether a file looks like one of this world's mazes, valid or not. */
  recognises(text: string): boolean;
  /** Gives the state before the first move, or throws a `FormatError`. */
  parse(text: string): State;
  print(state: State): string;
  /** Set where `print` keeps a file's own layout, and only puts back what an editor may have changed. */
  readonly printsAsSaved?: boolean;
  /** The symbol of each cell, row by row, where a maze's file is a picture in which only the walker moves. */
  picture?(state: State): readonly (readonly string[])[];
  /** The line of a valid file on which a cell stands, for a message about the maze. */
  lineOf?(text: string, cell: Position): number | undefined;
  step(state: State, call: Call): Step<State>;
  /** Where the one who is steered stands. */
  position(state: State): Position;
  isDone(state: State): boolean;
  scene(state: State): Scene;
}

export type Solution =
  | { readonly status: "solved"; readonly moves: readonly Direction[] }
  | { readonly status: "unsolvable" }
  | { readonly status: "gave-up"; readonly limit: "steps" | "memory" | "time" };

/** Its moves, or nothing where none were found. */
export function solvedMoves(solution: Solution): readonly Direction[] | undefined {
  return solution.status === "solved" ? solution.moves : undefined;
}

/** What a world can do with its mazes. It is apart from the rules, so that a page carries no solver. */
export interface MazeTools<State = unknown> {
  /** A shortest way. The work is counted, never timed, so that every machine agrees on which mazes are too hard. */
  solve(start: State): Solution;
  /** A shortest way on from any state of a walk. It is for feedback, so it gives up sooner. */
  wayOn(state: State): Solution;
  /** A new maze that is about as hard as the model. It can be solved, unless the model cannot. */
  makeLike(model: State, random: Random): State | undefined;
  /** The mazes that are one step smaller or plainer, the largest steps first. They may have no solution. */
  smaller(start: State): SmallerMaze<State>[];
  /** There is at least one model. */
  familyOf(models: readonly State[], leeway: Leeway): MazeFamily<State>;
}

/** The methods that students may call. */
export function offeredMethods({ api }: World): ApiMethod[] {
  return api.filter(({ refusal }) => refusal === undefined);
}
