import {
  cellIndex,
  cellsOf,
  DIRECTIONS,
  type Direction,
  isInside,
  neighbour,
  OPPOSITE,
  type Position,
  positionOf,
} from "../position.js";
import { pick, type Random } from "../random.js";
import { shortestWay } from "../search.js";
import type { MazeTools, Solution } from "../world.js";
import { DOOR_TOWARDS, DOORS, type Door, type DoorMaze, goalFor, passagesIn, startFor } from "./maze.js";
import { type DoorsState, doorsStart } from "./world.js";

const LOOSENESS = 0.15;
const TRIES = 2_000;

export const doorsTools: MazeTools<DoorsState> = {
  solve: ({ maze }: DoorsState): Solution => shortestWay(passagesIn(maze)),
  /** Its shortest way is as long as the model's, or else shorter. */
  makeLike({ maze: model }: DoorsState, random: Random): DoorsState | undefined {
    const wanted = turnsOf(model);
    let best: DoorsState | undefined;
    for (let tried = 0, bestFlaw = Number.POSITIVE_INFINITY; tried < TRIES && bestFlaw > 0; tried++) {
      const maze = generateDoorMaze(random, model.width);
      const extra = turnsOf(maze) - wanted;
      const flaw = Math.max(1000 * extra, -extra);
      if (flaw < bestFlaw) [best, bestFlaw] = [doorsStart(maze), flaw];
    }
    return best;
  },
  smaller({ maze }: DoorsState): DoorsState[] {
    const unlocked = maze.locks.flatMap((locks, index) =>
      locks ? { ...maze, locks: maze.locks.with(index, "") } : [],
    );
    return [...(maze.width > 3 ? [0, 1, 2].map((top) => cutDown(maze, top)) : []), ...unlocked].map(doorsStart);
  },
};

/**
 * A maze of odd size `n`. Two-way passages join every tile, so it is solvable and has no trap. Each other door is then
 * unlocked with the chance `LOOSENESS`, which makes one-way doors, short cuts and open doors on the border.
 */
export function generateDoorMaze(random: Random, n: number): DoorMaze {
  if (n % 2 === 0 || n < 3) throw new RangeError(`A door maze needs an odd size of 3 or more, not ${n}`);
  const size = { width: n, height: n };
  const unlocked = Array.from({ length: n * n }, () => new Set<Door>());
  const doorsOf = (tile: Position): Set<Door> | undefined =>
    isInside(tile, size) ? unlocked[cellIndex(tile, size)] : undefined;
  const unlock = (tile: Position, direction: Direction): unknown => doorsOf(tile)?.add(DOOR_TOWARDS[direction]);

  const path = [positionOf(Math.floor(random() * n * n), size)];
  for (let tile = path.at(-1); tile; tile = path.at(-1)) {
    const here = tile;
    const fresh = DIRECTIONS.filter((direction) => doorsOf(neighbour(here, direction))?.size === 0);
    if (fresh.length === 0) {
      path.pop();
      continue;
    }
    const direction = pick(random, fresh);
    unlock(here, direction);
    unlock(neighbour(here, direction), OPPOSITE[direction]);
    path.push(neighbour(here, direction));
  }
  const locks = unlocked.map((doors) => DOORS.filter((door) => !doors.has(door) && random() >= LOOSENESS).join(""));
  return { ...size, locks, start: startFor(n), goal: goalFor(n) };
}

function turnsOf(maze: DoorMaze): number {
  const solution = shortestWay(passagesIn(maze));
  return solution.status === "solved" ? solution.moves.length : 0;
}

/** The next odd size down, from the row `top` and the middle columns. */
function cutDown(maze: DoorMaze, top: number): DoorMaze {
  const n = maze.width - 2;
  const size = { width: n, height: n };
  const locks = cellsOf(size).map(({ row, column }) => maze.locks[(row + top) * maze.width + column + 1] ?? "");
  return { ...size, locks, start: startFor(n), goal: goalFor(n) };
}
