import {
  cellIndex,
  cellsOf,
  DIRECTIONS,
  type Direction,
  isInside,
  neighbour,
  type Position,
  type Size,
} from "../position.js";
import { pick, type Random } from "../random.js";
import { followDirections } from "../route.js";
import { type Floor, wayThrough } from "./maze.js";

/** Whether each cell is a wall, by `cellIndex`. */
export type Walls = boolean[];

/** Of the walls that stand alone between two passages, this share is taken out to make loops. */
const LOOP_SHARE = 0.12;
const CELLS_PER_ROOM = 120;

/** A maze with just one way between any two cells. Its four corners are open, and it has no outer wall. A bushy one has short dead ends and crossings. */
export function perfectWalls(size: Size, random: Random, { isBushy = false } = {}): Walls {
  const odd = { width: size.width - 1 + (size.width % 2), height: size.height - 1 + (size.height % 2) };
  const walls: Walls = Array(odd.width * odd.height).fill(true);
  const twoOn = (cell: Position, way: Direction): Position => neighbour(neighbour(cell, way), way);
  const path = [{ row: 2 * below(odd.height / 2, random), column: 2 * below(odd.width / 2, random) }];
  for (let cell = path.at(-1); cell; cell = path.at(-1)) {
    const here = cell;
    walls[cellIndex(here, odd)] = false;
    const fresh = DIRECTIONS.filter(
      (way) => isInside(twoOn(here, way), odd) && walls[cellIndex(twoOn(here, way), odd)],
    );
    if (fresh.length === 0) {
      path.pop();
      continue;
    }
    const way = pick(random, fresh);
    walls[cellIndex(neighbour(here, way), odd)] = false;
    path.push(twoOn(here, way));
    walls[cellIndex(twoOn(here, way), odd)] = false;
    // Digging goes on from any cell so far, in place of the newest.
    if (isBushy) path.push(...path.splice(below(path.length, random), 1));
  }
  // Passages and walls take turns, so the size is odd. Doubling a line of walls makes it even, and adds no loop.
  const stretched = (length: number): ((index: number) => number) => {
    const doubled = length % 2 === 0 ? 2 * below(length / 2 - 1, random) + 1 : length;
    return (index: number): number => (index > doubled ? index - 1 : index);
  };
  const [rowOf, columnOf] = [stretched(size.height), stretched(size.width)];
  return cellsOf(size).map(({ row, column }) => {
    const source = { row: rowOf(row), column: columnOf(column) };
    return !isInside(source, odd) || walls[cellIndex(source, odd)] === true;
  });
}

/** A perfect maze with walls taken out, so that it has loops and rooms, and depth-first search misses the shortest way. */
export function loopingWalls(size: Size, random: Random, { rooms = true } = {}): Walls {
  const walls = perfectWalls(size, random);
  const isOpen = (cell: Position): boolean => isInside(cell, size) && !walls[cellIndex(cell, size)];
  for (const cell of cellsOf(size)) {
    const [left, right, up, down] = DIRECTIONS.map((way) => isOpen(neighbour(cell, way)));
    if (left === right && up === down && left !== up && random() < LOOP_SHARE) walls[cellIndex(cell, size)] = false;
  }
  for (let left = rooms ? Math.round(walls.length / CELLS_PER_ROOM) : 0; left > 0; left--) {
    const corner = { row: 2 * below(size.height / 2 - 1, random), column: 2 * below(size.width / 2 - 1, random) };
    for (const { row, column } of cellsOf({ width: pick(random, [3, 5]), height: 3 })) {
      const cell = { row: corner.row + row, column: corner.column + column };
      if (isInside(cell, size)) walls[cellIndex(cell, size)] = false;
    }
  }
  return walls;
}

interface Scatter {
  readonly count: number;
  /** At least this many cells lie between two walls, across or on a diagonal. */
  readonly gap: number;
  allows(cell: Position): boolean;
}

/** An open field with single walls in it. There may be fewer than were asked for, if no more fit. */
export function scatteredWalls(size: Size, { count, gap, allows }: Scatter, random: Random): Walls {
  const walls: Walls = Array(size.width * size.height).fill(false);
  const places = cellsOf(size).filter(allows);
  for (let placed = 0, tries = 0; placed < count && tries < 20 * count && places.length > 0; tries++) {
    const cell = pick(random, places);
    if (cellsNear(cell, gap, size).some((near) => walls[cellIndex(near, size)])) continue;
    walls[cellIndex(cell, size)] = true;
    placed++;
  }
  return walls;
}

/** The square around a cell, with that cell. */
export function cellsNear({ row, column }: Position, reach: number, size: Size): Position[] {
  return cellsOf({ width: 2 * reach + 1, height: 2 * reach + 1 })
    .map((offset) => ({ row: row + offset.row - reach, column: column + offset.column - reach }))
    .filter((cell) => isInside(cell, size));
}

/** Puts an outer wall round what `make` gives for the cells inside it. */
export function walledIn(size: Size, make: (inner: Size) => Walls): Walls {
  const inner = { width: size.width - 2, height: size.height - 2 };
  const walls = make(inner);
  return cellsOf(size).map(({ row, column }) => {
    const cell = { row: row - 1, column: column - 1 };
    return !isInside(cell, inner) || walls[cellIndex(cell, inner)] === true;
  });
}

/** Builds walls across the shortest way until there is none. */
export function shutOff(given: Floor, random: Random): Floor | undefined {
  const kinds = [...given.kinds];
  const floor = { ...given, kinds };
  for (let way = wayThrough(floor); way.status === "solved"; way = wayThrough(floor)) {
    const cells = followDirections(way.moves, floor.start).slice(Math.floor((way.moves.length - 1) / 2), -1);
    if (cells.length === 0) return undefined;
    kinds[cellIndex(pick(random, cells).to, floor)] = "wall";
  }
  return floor;
}

function below(limit: number, random: Random): number {
  return Math.floor(random() * Math.max(0, Math.ceil(limit)));
}
