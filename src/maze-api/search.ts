import { cached } from "../text/maps.js";
import {
  cellIndex,
  DIRECTIONS,
  type Direction,
  isInside,
  neighbour,
  OPPOSITE,
  type Position,
  positionOf,
  type Size,
} from "./position.js";
import type { Solution } from "./world.js";

/** A maze in which nothing moves but the walker. */
export interface FixedMaze extends Size {
  readonly start: Position;
  readonly goal: Position;
  /** Reaching any of these will do as well. */
  readonly otherGoals?: readonly Position[];
  canLeave(cell: Position, direction: Direction): boolean;
}

const NO_WAY = -1;

/** A way to the goal with the fewest moves. */
export function shortestWay(maze: FixedMaze): Solution {
  return wayDown(distancesToGoal(maze), maze);
}

const searched = new WeakMap<object, { readonly passages: FixedMaze; readonly distances: Int32Array }>();

/** A shortest way from any cell. The search is done once for each maze, however often a walk through it is looked at. */
export function wayFrom<Maze extends object>(
  start: Position,
  maze: Maze,
  passagesOf: (maze: Maze) => FixedMaze,
): Solution {
  const { passages, distances } = cached(searched, maze, () => {
    const own = passagesOf(maze);
    return { passages: own, distances: distancesToGoal(own) };
  });
  return wayDown(distances, { ...passages, start });
}

function wayDown(distances: Int32Array, maze: FixedMaze): Solution {
  const way: Direction[] = [];
  for (let cell = maze.start; distances[cellIndex(cell, maze)] !== 0; ) {
    const nearer = (distances[cellIndex(cell, maze)] ?? NO_WAY) - 1;
    const direction = exitsOf(maze, cell).find((exit) => distances[cellIndex(neighbour(cell, exit), maze)] === nearer);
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
    if (distances[cellIndex(cell, maze)] === NO_WAY) return cell;
    for (const next of exitsOf(maze, cell).map((exit) => neighbour(cell, exit))) {
      if (!seen.has(cellIndex(next, maze))) pending.push(next);
      seen.add(cellIndex(next, maze));
    }
  }
  return undefined;
}

function distancesToGoal(maze: FixedMaze): Int32Array {
  const distances = new Int32Array(maze.width * maze.height).fill(NO_WAY);
  const pending = [maze.goal, ...(maze.otherGoals ?? [])].map((goal) => cellIndex(goal, maze));
  for (const index of pending) distances[index] = 0;
  for (const index of pending) {
    const cell = positionOf(index, maze);
    for (const direction of DIRECTIONS) {
      const from = neighbour(cell, direction);
      if (!isInside(from, maze) || distances[cellIndex(from, maze)] !== NO_WAY) continue;
      if (!maze.canLeave(from, OPPOSITE[direction])) continue;
      distances[cellIndex(from, maze)] = (distances[index] ?? 0) + 1;
      pending.push(cellIndex(from, maze));
    }
  }
  return distances;
}

function exitsOf(maze: FixedMaze, cell: Position): Direction[] {
  return DIRECTIONS.filter((direction) => maze.canLeave(cell, direction));
}
