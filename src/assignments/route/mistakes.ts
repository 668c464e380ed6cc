import type { MazeTest, Rubric } from "../../grader/rubric/rubric.js";
import { type Model, oneForm, type Play, type UsualMistake } from "../../grader/usual-mistakes.js";
import { graphOf } from "../../maze-api/move-graph.js";
import { DIRECTIONS, type Direction, isInside, neighbour, type Size } from "../../maze-api/position.js";
import { directionsOf } from "../../maze-api/route.js";
import { openMaze, sizeOf } from "../../maze-api/worlds.js";
import { fixedSizes, offers, TRANSPOSED } from "../walking/mistakes.js";
import type { RouteTest } from "./rubric-keys.js";

/** The usual mistakes on a route in any world, as changes to the route's own moves. */
export function routeMistakes(rubric: Rubric): UsualMistake[] {
  const square = (test: MazeTest): Play | undefined => {
    const { width } = sizeOf(test.maze);
    return within(test, { width, height: width });
  };
  return [
    ...DIRECTIONS.map((way) =>
      oneForm(
        "direction-forgotten",
        "the moves",
        `never goes ${way}`,
        changing((moves) => moves.filter((own) => own !== way)),
      ),
    ),
    oneForm(
      "transposed",
      "the moves",
      "swaps rows and columns",
      changing((moves) => moves.map((way) => TRANSPOSED[way])),
    ),
    ...DIRECTIONS.map((way) =>
      oneForm("obstacle-missed", "the obstacles", `expects none when going ${way}`, (test) =>
        lostAt(firstObstacle(test, way), test),
      ),
    ),
    fixedSizes(rubric, within),
    ...(offers(rubric, "getSize")
      ? [oneForm("square-assumed", "the size", "takes the width for the height", square)]
      : []),
    ...DIRECTIONS.map((way) =>
      oneForm(
        "goes-on",
        "the goal",
        `moves on after arriving ${way}wards`,
        changing((moves) => (moves.at(-1) === way ? [...moves, way] : moves)),
      ),
    ),
  ];
}

function changing(change: (moves: Direction[]) => Direction[]): Model["play"] {
  return ({ route }: MazeTest): Play | undefined => route && { moves: change(directionsOf(route)) };
}

/** Keeps to the route before the move with this index, if there is one. */
function lostAt(index: number, { route = [] }: MazeTest): Play | undefined {
  return index === -1 ? undefined : { moves: directionsOf(route.slice(0, index)) };
}

function within(test: MazeTest, size: Size): Play | undefined {
  return lostAt(test.route?.findIndex(({ to }) => !isInside(to, size)) ?? -1, test);
}

/** The index of the first move that an obstacle decides: one that is straight ahead, or that the reference solver ran into. */
function firstObstacle({ maze, route = [], blockedTries = [] }: MazeTest & RouteTest, way: Direction): number {
  const [{ world }, graph, size] = [openMaze(maze), graphOf(maze), sizeOf(maze)];
  let node = 0;
  return route.findIndex(({ direction }, index) => {
    const isWanted =
      route[index - 1]?.direction === way || blockedTries.some((one) => one.before === index && one.direction === way);
    const isShut =
      isInside(neighbour(world.position(graph.states[node]), way), size) && graph.next(node, way) === undefined;
    node = graph.next(node, direction) ?? node;
    return isWanted && isShut;
  });
}
