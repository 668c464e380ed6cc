import {
  cellsWhere,
  LANDMARK_TRAITS,
  type Leeway,
  type MazeFamily,
  type Place,
  sharedBy,
  type Trait,
} from "../family.js";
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
  type Size,
  samePosition,
} from "../position.js";
import { pick, type Random } from "../random.js";
import { findTrap, shortestWay } from "../search.js";
import {
  canLeave,
  DOOR_TOWARDS,
  DOORS,
  type Door,
  type DoorMaze,
  goalFor,
  isLocked,
  passagesIn,
  startFor,
} from "./maze.js";

const USUAL_LOOSENESS = 0.15;
const LOOSENESSES = [0, USUAL_LOOSENESS, USUAL_LOOSENESS, 0.3, 0.6];
const SHARE_LOCKED_AT_RANDOM = 0.25;

export function doorFamily(
  models: readonly DoorMaze[],
  { anyShape, noWay, loops, oneWay }: Leeway,
): MazeFamily<DoorMaze> {
  const [allowsStart, allowsGoal] = (["start", "goal"] as const).map((kind) =>
    sharedBy(
      models.map((size) => ({ cell: size[kind], size })),
      LANDMARK_TRAITS,
    ),
  ) as [Trait<Place>, Trait<Place>];
  const hasNoTrap = (maze: DoorMaze): boolean => noWay === true || !findTrap(passagesIn(maze));
  const hasShape = sharedBy(models, anyShape ? [] : [hasNoTrap, ...(loops ? [] : [hasNoLoops])]);
  const [isTwoWay, isClosed] = [false, true].map(
    (onBorder) => !anyShape && !oneWay && models.every((model) => unpairedDoors(model, onBorder).length === 0),
  );
  const has = (maze: DoorMaze): boolean =>
    allowsStart({ cell: maze.start, size: maze }) &&
    allowsGoal({ cell: maze.goal, size: maze }) &&
    hasShape(maze) &&
    !(isTwoWay && unpairedDoors(maze, false).length > 0) &&
    !(isClosed && unpairedDoors(maze, true).length > 0);
  return {
    has,
    // Even the smallest size has 36 doors, and so billions of mazes.
    tiny: (): DoorMaze[][] => [],
    sizeFor(side: number): Size | undefined {
      const odd = side - 1 + (side % 2);
      return odd < 3 ? undefined : { width: odd, height: odd };
    },
    make({ width }: Size, random: Random): DoorMaze | undefined {
      const carved = generateDoorMaze(random, width, pick(random, LOOSENESSES));
      const locks =
        random() < SHARE_LOCKED_AT_RANDOM
          ? carved.locks.map(() => DOORS.filter(() => random() < 1 / 3).join(""))
          : [...carved.locks];
      const lock = (tile: number, door: Door): string =>
        DOORS.filter((one) => one === door || locks[tile]?.includes(one)).join("");
      for (const { tile, door } of isClosed ? unpairedDoors({ ...carved, locks }, true) : [])
        locks[tile] = lock(tile, door);
      for (const { tile, door } of isTwoWay ? unpairedDoors({ ...carved, locks }, false) : [])
        locks[tile] = lock(tile, door);
      const [starts, goals] = [cellsWhere(carved, allowsStart), cellsWhere(carved, allowsGoal)];
      if (starts.length === 0 || goals.length === 0) return undefined;
      const maze = { ...carved, locks, start: pick(random, starts), goal: pick(random, goals) };
      const isFit =
        !samePosition(maze.start, maze.goal) && (noWay || shortestWay(passagesIn(maze)).status === "solved");
      return isFit && has(maze) ? maze : undefined;
    },
  };
}

/** The open doors on the border, or else the open ones inside that have a locked door behind them. */
function unpairedDoors(maze: DoorMaze, onBorder: boolean): { tile: number; door: Door }[] {
  return cellsOf(maze).flatMap((cell, tile) =>
    DIRECTIONS.filter(
      (way) =>
        !isLocked(maze, cell, DOOR_TOWARDS[way]) &&
        isInside(neighbour(cell, way), maze) !== onBorder &&
        !canLeave(maze, neighbour(cell, way), OPPOSITE[way]),
    ).map((way) => ({ tile, door: DOOR_TOWARDS[way] })),
  );
}

/** Tiles that are all joined have a loop as soon as they have as many passages as tiles. */
function hasNoLoops(maze: DoorMaze): boolean {
  const passages = cellsOf(maze).flatMap((tile) =>
    (["right", "down"] as const).filter(
      (way) => canLeave(maze, tile, way) || canLeave(maze, neighbour(tile, way), OPPOSITE[way]),
    ),
  );
  return passages.length < maze.locks.length;
}

/**
 * A maze of odd size `n`. Two-way passages join every tile, so it is solvable and has no trap. Each other door is then
 * unlocked with the chance `looseness`, which makes one-way doors, short cuts and open doors on the border.
 */
export function generateDoorMaze(random: Random, n: number, looseness: number = USUAL_LOOSENESS): DoorMaze {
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
  const locks = unlocked.map((doors) => DOORS.filter((door) => !doors.has(door) && random() >= looseness).join(""));
  return { ...size, locks, start: startFor(n), goal: goalFor(n) };
}
