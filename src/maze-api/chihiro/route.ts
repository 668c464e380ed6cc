import { FormatError } from "../format-error.js";
import {
  cellIndex,
  type Direction,
  describePosition,
  isInside,
  neighbour,
  type Position,
  type Size,
  samePosition,
} from "../position.js";
import { lineOfRow, parseChihiroMaze } from "./maze.js";

/** Repeats its moves until the next would leave the maze. */
export interface Leg {
  readonly name: string;
  readonly repeat: readonly Direction[];
}

export interface RouteMove {
  readonly direction: Direction;
  readonly to: Position;
  /** Absent when the route comes from a reference solver. Numbers count from 1. */
  readonly leg?: { readonly number: number; readonly name: string };
}

export type Route = readonly RouteMove[];

/** A leg whose moves cancel out would never reach an edge. */
export function isEndless(repeat: readonly Direction[]): boolean {
  const origin = { row: 0, column: 0 };
  return samePosition(repeat.reduce(neighbour, origin), origin);
}

/** Every leg to its end, wherever Haku is. */
export function followLegs(legs: readonly Leg[], size: Size, start: Position): Route {
  const route: RouteMove[] = [];
  let position = start;
  legs.forEach(({ name, repeat }, index) => {
    if (isEndless(repeat)) throw new Error(`The leg "${name}" never ends`);
    const leg = { number: index + 1, name };
    for (let count = 0; ; count++) {
      const direction = repeat[count % repeat.length];
      if (!direction || !isInside(neighbour(position, direction), size)) break;
      position = neighbour(position, direction);
      route.push({ direction, to: position, leg });
    }
  });
  return route;
}

export function followDirections(directions: readonly Direction[], start: Position): Route {
  let position = start;
  return directions.map((direction) => {
    position = neighbour(position, direction);
    return { direction, to: position };
  });
}

/** Cuts a route at Haku. A maze that the route cannot solve is a `FormatError`, since no student may be tested on it. */
export function routeToHaku(mazeText: string, plan: (size: Size, start: Position) => Route): Route {
  const maze = parseChihiroMaze(mazeText);
  const route = plan(maze, maze.start);
  for (const [index, { to, leg }] of route.entries()) {
    if (!isInside(to, maze)) break;
    if (maze.yubabas.has(cellIndex(to, maze))) {
      const where = `${describePosition(to)}${leg ? ` (leg ${leg.number}: ${leg.name})` : ""}`;
      throw new FormatError(lineOfRow(mazeText, to.row), `Yubaba stands on the route, at ${where}`);
    }
    if (samePosition(to, maze.haku)) return route.slice(0, index + 1);
  }
  throw new FormatError(
    lineOfRow(mazeText, maze.haku.row),
    `the route never reaches Haku, at ${describePosition(maze.haku)}`,
  );
}
