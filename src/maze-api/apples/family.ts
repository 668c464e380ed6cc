import type { Leeway, MazeFamily } from "../family.js";
import { cellIndexesOf, DIRECTIONS, type Direction, isOnBorder, OPPOSITE, type Size } from "../position.js";
import { pick, type Random } from "../random.js";
import { boardKey, isCleared, moved, startingBoard } from "./board.js";
import { type Cell, type Level, makeLevel, nextCell } from "./level.js";

/** With their walls. */
const TINY_SIZES: readonly Size[] = [
  { width: 5, height: 3 },
  { width: 3, height: 5 },
  { width: 6, height: 3 },
  { width: 3, height: 6 },
  { width: 5, height: 4 },
  { width: 4, height: 5 },
];
/** A level may cost a search as many positions as a model does, within these bounds. Above them, a sweep would be slow. */
const [LEAST_POSITIONS, MOST_POSITIONS] = [300, 1_000];
const LONGEST_SIDE = 16;
const LONGEST_SHORT_SIDE = 7;
const MOST_SPARE_TUNNELS = 14;
const STEPS_BACK = 150;

/** Its levels have no more apples than a model has, and are quick to search. */
export function levelFamily(models: readonly Level[], { anyShape, rectangles }: Leeway): MazeFamily<Level> {
  const isSquare = !anyShape && !rectangles && models.every(({ width, height }) => width === height);
  const mostApples = Math.max(anyShape ? 2 : 1, ...models.map(({ apples }) => apples.length));
  const mostSpareStores = Math.max(...models.map(({ stores, apples }) => stores.size - apples.length));
  const mostPositions = Math.max(LEAST_POSITIONS, ...models.map((model) => positionsSearched(model, MOST_POSITIONS)));
  const has = (level: Level): boolean =>
    (!isSquare || level.width === level.height) &&
    level.apples.length <= mostApples &&
    level.stores.size - level.apples.length <= mostSpareStores &&
    // Our own notation has no symbol for a mouse on a storage place.
    !level.mice.some((cell) => level.stores.has(cell)) &&
    !isCleared(startingBoard(level)) &&
    positionsSearched(level, mostPositions + 1) <= mostPositions;
  return {
    has,
    tiny: (): Level[][] => TINY_SIZES.map((size) => everyRoom(size).filter(has)),
    sizeFor(side: number, random: Random): Size | undefined {
      if (side < 5 || side > LONGEST_SIDE) return undefined;
      const other = isSquare ? side : 4 + Math.floor(random() * (Math.min(side, LONGEST_SHORT_SIDE) - 3));
      return random() < 0.5 ? { width: side, height: other } : { width: other, height: side };
    },
    make(size: Size, random: Random): Level | undefined {
      const level = pulledApart(size, dig(size, random), 1 + Math.floor(random() * mostApples), random);
      return level && has(level) ? level : undefined;
    },
  };
}

export function innerCells(size: Size): Cell[] {
  return cellIndexesOf(size).filter((cell) => !isOnBorder(cell, size));
}

export function levelOf(
  size: Size,
  tunnels: ReadonlySet<Cell>,
  mouse: Cell,
  apples: Cell[],
  stores: readonly Cell[],
): Level {
  const walls = new Set(cellIndexesOf(size).filter((cell) => !tunnels.has(cell)));
  return makeLevel({
    ...size,
    walls,
    stores: new Map(stores.map((cell) => [cell, 0])),
    apples,
    mice: [mouse],
    cheese: [],
  });
}

/** One apple in a bare room. */
function everyRoom(size: Size): Level[] {
  const cells = innerCells(size);
  return cells.flatMap((mouse) =>
    cells.flatMap((apple) =>
      apple === mouse ? [] : cells.map((store) => levelOf(size, new Set(cells), mouse, [apple], [store])),
    ),
  );
}

/** A tunnel from one end of the longer side to the other, and then wider here and there. */
function dig(size: Size, random: Random): Set<Cell> {
  const onward: Direction = size.width >= size.height ? "right" : "down";
  const isEnd = (cell: Cell, way: Direction): boolean => isOnBorder(nextCell(cell, way, size), size);
  let cell = pick(
    random,
    innerCells(size).filter((one) => isEnd(one, OPPOSITE[onward])),
  );
  const tunnels = new Set([cell]);
  while (!isEnd(cell, onward)) {
    const way = pick(random, [...DIRECTIONS, onward]);
    if (!isEnd(cell, way)) cell = nextCell(cell, way, size);
    tunnels.add(cell);
  }
  const wanted = Math.min(innerCells(size).length, tunnels.size + 2 + random() * MOST_SPARE_TUNNELS);
  while (tunnels.size < wanted) {
    const [from, way] = [pick(random, [...tunnels]), pick(random, DIRECTIONS)];
    if (!isEnd(from, way)) tunnels.add(nextCell(from, way, size));
  }
  return tunnels;
}

/** The mouse plays backwards from the end, and pulls apples out of store. So the level can always be solved. */
function pulledApart(size: Size, tunnels: ReadonlySet<Cell>, count: number, random: Random): Level | undefined {
  const free = [...tunnels];
  if (free.length <= count) return undefined;
  const [first = 0, ...stores] = Array.from({ length: count + 1 }, () => free.splice(random() * free.length, 1)).flat();
  const apples = [...stores];
  let mouse = first;
  for (let step = 0; step < STEPS_BACK; step++) {
    const way = pick(random, DIRECTIONS);
    const to = nextCell(mouse, way, size);
    if (!tunnels.has(to) || apples.includes(to)) continue;
    const behind = apples.indexOf(nextCell(mouse, way, size, -1));
    if (behind !== -1) apples[behind] = mouse;
    mouse = to;
  }
  return levelOf(size, tunnels, mouse, apples, stores);
}

/** How many positions a breadth-first search meets before it finds a solution, up to about `cap`. */
export function positionsSearched(level: Level, cap: number): number {
  const boards = new Map([[boardKey(startingBoard(level)), startingBoard(level)]]);
  for (const board of boards.values()) {
    if (isCleared(board) || boards.size >= cap) break;
    for (const next of DIRECTIONS.flatMap((direction) => moved(board, direction) ?? [])) {
      if (!boards.has(boardKey(next))) boards.set(boardKey(next), next);
    }
  }
  return boards.size;
}
