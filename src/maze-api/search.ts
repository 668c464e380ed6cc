import {
  cellIndex,
  DIRECTIONS,
  type Direction,
  isInside,
  neighbour,
  OPPOSITE,
  type Position,
  type Size,
  samePosition,
} from "./position.js";
import type { Solution } from "./world.js";

/** A maze in which nothing moves but the walker. */
export interface FixedMaze extends Size {
  readonly start: Position;
  readonly goal: Position;
  canLeave(cell: Position, direction: Direction): boolean;
}

/** A way to the goal with the fewest moves. */
export function shortestWay(maze: FixedMaze): Solution {
  const distances = distancesToGoal(maze);
  const way: Direction[] = [];
  for (let cell = maze.start; !samePosition(cell, maze.goal); ) {
    const nearer = (distances.get(cellIndex(cell, maze)) ?? 0) - 1;
    const direction = exitsOf(maze, cell).find(
      (exit) => distances.get(cellIndex(neighbour(cell, exit), maze)) === nearer,
    );
    if (!direction) return { status: "unsolvable" };
    way.push(direction);
    cell = neighbour(cell, direction);
  }
  return { status: "solved", moves: way };
}

/** A cell that a walker can get into but never on from to the goal. Without a full view it cannot know to stay out. */
export function findTrap(maze: FixedMaze): Position | undefined {
  const distances = distancesToGoal(maze);
  const seen = new Set([cellIndex(maze.start, maze), cellIndex(maze.goal, maze)]);
  const pending = [maze.start];
  for (const cell of pending) {
    if (!distances.has(cellIndex(cell, maze))) return cell;
    for (const next of exitsOf(maze, cell).map((exit) => neighbour(cell, exit))) {
      if (!seen.has(cellIndex(next, maze))) pending.push(next);
      seen.add(cellIndex(next, maze));
    }
  }
  return undefined;
}

function distancesToGoal(maze: FixedMaze): Map<number, number> {
  const distances = new Map([[cellIndex(maze.goal, maze), 0]]);
  const pending = [{ cell: maze.goal, distance: 0 }];
  for (const { cell, distance } of pending) {
    for (const direction of DIRECTIONS) {
      const from = neighbour(cell, direction);
      if (!isInside(from, maze) || !maze.canLeave(from, OPPOSITE[direction]) || distances.has(cellIndex(from, maze)))
        continue;
      distances.set(cellIndex(from, maze), distance + 1);
      pending.push({ cell: from, distance: distance + 1 });
    }
  }
  return distances;
}

function exitsOf(maze: FixedMaze, cell: Position): Direction[] {
  return DIRECTIONS.filter((direction) => maze.canLeave(cell, direction));
}
