import { mazeError } from "../../grader/maze-file.js";
import type { MazeTest } from "../../grader/rubric/rubric.js";
import { type Direction, describePosition } from "../../maze-api/position.js";
import { type Leg, moveCall, type Route, type RouteMove } from "../../maze-api/route.js";
import { openMaze } from "../../maze-api/worlds.js";

/**
 * A route by the rules of any world, cut at the goal. A leg ends before the first move that would not succeed, but each
 * of a list of moves must. A maze that the route does not solve is an `InputError`.
 */
export function routeThrough(test: MazeTest, plan: { legs: readonly Leg[] } | { moves: readonly Direction[] }): Route {
  const { world, start } = openMaze(test.maze);
  const route: RouteMove[] = [];
  let state = start;
  const tryMove = (direction: Direction | undefined, leg?: RouteMove["leg"]): boolean => {
    const step = direction && !world.isDone(state) ? world.step(state, moveCall(direction)) : undefined;
    if (!direction || !step || step.halt || step.move?.outcome === "blocked") return false;
    state = step.state;
    route.push({ direction, to: world.position(state), leg });
    return true;
  };
  const refuse = (cause: string): Error =>
    mazeError(test, `${cause} ${describePosition(world.position(state))}`, world.position(state));
  if ("legs" in plan) {
    for (const [index, { name, repeat }] of plan.legs.entries()) {
      const leg = { number: index + 1, name };
      for (let count = 0; tryMove(repeat[count % repeat.length], leg); ) count++;
    }
  } else {
    const refused = plan.moves.find((direction) => !tryMove(direction));
    if (refused && !world.isDone(state)) throw refuse(`the route cannot go ${refused} from`);
  }
  if (!world.isDone(state)) throw refuse(`the route ends before ${world.aim}, at`);
  return route;
}
