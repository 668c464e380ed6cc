import { type Call, MOVE_METHODS } from "./api.js";
import { type Direction, isInside, neighbour, type Position, type Size, samePosition } from "./position.js";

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

/** Every leg to its end, wherever the goal is. */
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

/** The start, and then the cell after each move. */
export function cellsAlong(directions: readonly Direction[], start: Position): Position[] {
  return [start, ...followDirections(directions, start).map(({ to }) => to)];
}

export function directionsOf(moves: readonly { readonly direction: Direction }[]): Direction[] {
  return moves.map(({ direction }) => direction);
}

/** Calls the method that moves this way, whatever a course calls it or offers. */
export function moveCall(direction: Direction): Call {
  return { method: MOVE_METHODS[direction] };
}
