import {
  cellIndex,
  DIRECTIONS,
  type Direction,
  neighbour,
  OPPOSITE,
  type Position,
  samePosition,
} from "../position.js";
import { canLeave, type DoorMaze, exitsOf } from "./maze.js";

/** A way from Start to Goal with the fewest turns, or nothing if there is no way. */
export function shortestWay(maze: DoorMaze): Direction[] | undefined {
  const distances = distancesToGoal(maze);
  const way: Direction[] = [];
  for (let tile = maze.start; !samePosition(tile, maze.goal); ) {
    const nearer = (distances.get(cellIndex(tile, maze)) ?? 0) - 1;
    const direction = exitsOf(maze, tile).find(
      (exit) => distances.get(cellIndex(neighbour(tile, exit), maze)) === nearer,
    );
    if (!direction) return undefined;
    way.push(direction);
    tile = neighbour(tile, direction);
  }
  return way;
}

/** A tile that an agent can walk into but never get to Goal from. Without a full view it could not know to stay out. */
export function findTrap(maze: DoorMaze): Position | undefined {
  const distances = distancesToGoal(maze);
  const seen = new Set([cellIndex(maze.start, maze), cellIndex(maze.goal, maze)]);
  const pending = [maze.start];
  for (const tile of pending) {
    if (!distances.has(cellIndex(tile, maze))) return tile;
    for (const next of exitsOf(maze, tile).map((exit) => neighbour(tile, exit))) {
      if (!seen.has(cellIndex(next, maze))) pending.push(next);
      seen.add(cellIndex(next, maze));
    }
  }
  return undefined;
}

function distancesToGoal(maze: DoorMaze): Map<number, number> {
  const distances = new Map([[cellIndex(maze.goal, maze), 0]]);
  const pending = [{ tile: maze.goal, distance: 0 }];
  for (const { tile, distance } of pending) {
    for (const direction of DIRECTIONS) {
      const from = neighbour(tile, direction);
      if (!canLeave(maze, from, OPPOSITE[direction]) || distances.has(cellIndex(from, maze))) continue;
      distances.set(cellIndex(from, maze), distance + 1);
      pending.push({ tile: from, distance: distance + 1 });
    }
  }
  return distances;
}
