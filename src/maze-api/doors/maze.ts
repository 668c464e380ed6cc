import { cellIndex, type Direction, isInside, neighbour, type Position, type Size } from "../position.js";
import type { FixedMaze } from "../search.js";

/** In the order of the summary format. */
export const DOORS = ["N", "S", "E", "W"] as const;
export type Door = (typeof DOORS)[number];

export const DOOR_TOWARDS: Record<Direction, Door> = { up: "N", down: "S", right: "E", left: "W" };

export const MAX_DOOR_MAZE_SIDE = 201;

export interface DoorMaze extends Size {
  /** For each tile, row by row, the letters of its locked doors. */
  readonly locks: readonly string[];
  readonly start: Position;
  readonly goal: Position;
}

export function startFor(n: number): Position {
  return { row: 0, column: Math.floor(n / 2) };
}

export function goalFor(n: number): Position {
  return { row: n - 1, column: Math.floor(n / 2) };
}

export function isLocked(maze: Size & Pick<DoorMaze, "locks">, tile: Position, door: Door): boolean {
  return maze.locks[cellIndex(tile, maze)]?.includes(door) ?? true;
}

/** Only the door of the tile being left counts, and the border always blocks. */
export function canLeave(maze: Size & Pick<DoorMaze, "locks">, tile: Position, direction: Direction): boolean {
  return (
    isInside(tile, maze) && isInside(neighbour(tile, direction), maze) && !isLocked(maze, tile, DOOR_TOWARDS[direction])
  );
}

export function passagesIn(maze: DoorMaze): FixedMaze {
  return { ...maze, canLeave: (tile: Position, direction: Direction): boolean => canLeave(maze, tile, direction) };
}
