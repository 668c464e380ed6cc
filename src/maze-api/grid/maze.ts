import { cellIndex, type Direction, isInside, neighbour, type Position, type Size } from "../position.js";
import type { Piece } from "../scene.js";
import { type FixedMaze, shortestWay } from "../search.js";
import type { Solution } from "../world.js";
import type { CellKind, GridOptions } from "./options.js";

export const MAX_GRID_SIDE = 1000;

/** How a course writes its files. Students' programs read new mazes too, so those are written in the same way. */
export interface Style {
  readonly options: GridOptions;
  readonly betweenNumbers: string;
  readonly betweenCells: string;
  /** For each kind, the symbol that the file uses first, or else that the options give first. */
  readonly symbols: Partial<Record<CellKind, string>>;
}

export interface GridMaze extends Size {
  /** By `cellIndex`. */
  readonly kinds: readonly CellKind[];
  readonly picture: readonly (readonly string[])[];
  readonly start: Position;
  /** Of several, the one that the shortest way leads to. */
  readonly goal: Position;
  readonly otherGoals: readonly Position[];
  readonly style: Style;
  readonly scenery: readonly Piece[];
}

/** All that decides where one can walk. */
export type Floor = Pick<GridMaze, "width" | "height" | "kinds" | "start" | "goal" | "otherGoals">;

/** Outside the maze there is nothing. */
export function kindAt(maze: Pick<Floor, "width" | "height" | "kinds">, cell: Position): CellKind | undefined {
  return isInside(cell, maze) ? maze.kinds[cellIndex(cell, maze)] : undefined;
}

export function isFree(kind: CellKind | undefined): boolean {
  return kind !== undefined && kind !== "wall" && kind !== "hazard";
}

export function passagesOf(floor: Floor): FixedMaze {
  const canLeave: FixedMaze["canLeave"] = (cell: Position, way: Direction): boolean =>
    isFree(kindAt(floor, cell)) && isFree(kindAt(floor, neighbour(cell, way)));
  return { ...floor, canLeave };
}

export function wayThrough(floor: Floor): Solution {
  return shortestWay(passagesOf(floor));
}
