import type { MazeTest } from "../../grader/rubric/rubric.js";
import { BREAKS_DOWN, type Model, oneForm, type Play, type UsualMistake } from "../../grader/usual-mistakes.js";
import { canLeave, DOOR_TOWARDS, type DoorMaze, isLocked } from "../../maze-api/doors/maze.js";
import type { DoorsState } from "../../maze-api/doors/world.js";
import { shortestWayIn } from "../../maze-api/maze-tools.js";
import { graphOf } from "../../maze-api/move-graph.js";
import { DIRECTIONS, type Direction, isInside, neighbour, OPPOSITE, type Position } from "../../maze-api/position.js";
import { shortestWay } from "../../maze-api/search.js";
import { solvedMoves } from "../../maze-api/world.js";
import { openMaze } from "../../maze-api/worlds.js";
import { inEachOrder } from "./explorer-mistakes.js";

const STRETCH = "the doors";

/** The usual mistakes about doors, of an agent that plans its way or of one that has to explore. */
export function doorMistakes(seesAll: boolean): UsualMistake[] {
  if (!seesAll) {
    return [
      inEachOrder("one-way", "goes back through a one-way door", goingBack, STRETCH),
      inEachOrder("border", "takes a door on the border", walkingOut, STRETCH),
    ];
  }
  const believing = (title: string, isOpen: (out: boolean, back: boolean) => boolean): UsualMistake =>
    oneForm("one-way", STRETCH, title, (test) => planWith(doorsOf(test), isOpen));
  const border = DIRECTIONS.map(
    (way): Model => ({
      title: `takes door ${DOOR_TOWARDS[way]} on the border`,
      play: (test) => searchingOutside(test, way),
    }),
  );
  return [
    believing("takes a one-way door both ways", (out, back) => out || back),
    believing("takes no one-way door", (out, back) => out && back),
    { kind: "border", stretch: STRETCH, forms: border },
  ];
}

function doorsOf({ maze }: MazeTest): DoorMaze {
  return (openMaze(maze).start as DoorsState).maze;
}

function planWith(maze: DoorMaze, isOpen: (out: boolean, back: boolean) => boolean): Play {
  const believed = (tile: Position, way: Direction): boolean =>
    isOpen(canLeave(maze, tile, way), canLeave(maze, neighbour(tile, way), OPPOSITE[way]));
  const solution = shortestWay({ ...maze, canLeave: believed });
  return { moves: solvedMoves(solution) ?? [] };
}

function leadsOutside(test: MazeTest, node: number, way: Direction): boolean {
  const { maze, position } = graphOf(test.maze).states[node] as DoorsState;
  return !isInside(neighbour(position, way), maze) && !isLocked(maze, position, DOOR_TOWARDS[way]);
}

/** Asking about a tile outside the maze ends the run, and the search gets to it unless it finds Goal first. */
function searchingOutside(test: MazeTest, way: Direction): Play | undefined {
  const length = shortestWayIn(test.maze)?.length ?? Number.POSITIVE_INFINITY;
  const reached = [...graphOf(test.maze).breadthFirst()];
  return reached.some(({ node, moves }) => moves + 2 < length && leadsOutside(test, node, way))
    ? BREAKS_DOWN
    : undefined;
}

/** After a blocked move, the agent is not where it thinks it is. */
function goingBack({ maze }: MazeTest, order: readonly Direction[]): Play | undefined {
  const graph = graphOf(maze);
  return [...graph.depthFirst(order)].some(({ from, direction }) => graph.next(from, direction) === undefined)
    ? BREAKS_DOWN
    : undefined;
}

function walkingOut(test: MazeTest, order: readonly Direction[]): Play | undefined {
  const triesOutside = [...graphOf(test.maze).depthFirst(order)].some(({ from, direction, isBack }) =>
    order.slice(0, isBack ? undefined : order.indexOf(direction)).some((way) => leadsOutside(test, from, way)),
  );
  return triesOutside ? BREAKS_DOWN : undefined;
}
