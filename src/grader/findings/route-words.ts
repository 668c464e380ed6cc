import type { RouteMove } from "../../maze-api/chihiro/route.js";
import type { Move, Walk } from "../../maze-api/walk.js";
import { sizeOf } from "../../maze-api/worlds.js";
import type { WalkFacts } from "../checks/check.js";

/** How many of the walk's first moves are the route's. */
export function movesOnRoute({ walk, route = [] }: WalkFacts): number {
  const departure = route.findIndex(({ direction }, index) => walk.moves[index]?.direction !== direction);
  return departure === -1 ? route.length : departure;
}

/** The route's move of that number, as long as the walk kept to the route until then. */
export function routeMoveFor(facts: WalkFacts, number: number): RouteMove | undefined {
  return movesOnRoute(facts) >= number - 1 ? facts.route?.[number - 1] : undefined;
}

export function describeLeg({ leg }: RouteMove): string {
  return leg ? `, in leg ${leg.number}: ${leg.name}` : "";
}

/** How a program works out the last row and column. `getSize()` is only the width of a maze that is not square. */
export function lastIndexes({ trace }: Walk): { row: string; column: string } {
  const { width, height } = sizeOf(trace.maze);
  const last = (method: string): string => `${width === height ? "getSize" : method}() - 1`;
  return { row: last("getHeight"), column: last("getWidth") };
}

/** The likely reason for a move that left the route, wherever that move then led. */
export function wrongTurnHint({ walk, route = [] }: WalkFacts, made: Move, expected: RouteMove): string {
  const { leg } = expected;
  if (!leg) return "compare this step with the route in the assignment.";
  const turns = new Set(route.filter((move) => move.leg === leg).map(({ direction }) => direction));
  if (turns.size > 1 && turns.has(made.direction)) {
    return `this leg goes ${[...turns].join(", then ")}, in that order, again and again.`;
  }
  const { row, column } = lastIndexes(walk);
  if (route[made.number - 2]?.leg === leg) {
    const range =
      row === column ? `Rows and columns run from 0 to ${row}` : `Rows run from 0 to ${row} and columns to ${column}`;
    return `a leg ends only at the edge. ${range}, and the size differs from maze to maze.`;
  }
  const pair = [made.direction, expected.direction].sort().join();
  if (pair === "down,up") return `row numbers grow downwards, so the bottom row is ${row}.`;
  if (pair === "left,right") return "column numbers grow to the right, so the first column is 0.";
  const end = expected.direction === "down" ? row : expected.direction === "right" ? column : undefined;
  const size = end ? ` This one runs to ${end}, and the size differs from maze to maze.` : "";
  return `leg ${leg.number} starts here. Check the order of your loops and of their moves, and that none is skipped.${size}`;
}
