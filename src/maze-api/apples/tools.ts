import { ifValid } from "../../text/errors.js";
import { familyAs, type Leeway, type MazeFamily } from "../family.js";
import { DIRECTIONS, type Direction, isOnBorder, positionOf } from "../position.js";
import { pick, type Random } from "../random.js";
import { largestFirst, type Picture, type Removal, removalsFrom, type SmallerMaze } from "../smaller.js";
import { type MazeTools, type Solution, solvedMoves } from "../world.js";
import { type Board, startingBoard } from "./board.js";
import { innerCells, levelFamily, levelOf, positionsSearched } from "./family.js";
import { type Level, nextCell } from "./level.js";
import { parseLevel, printLevel } from "./level-file.js";
import { solve } from "./solver/solve.js";

const TRIES = 1_500;
const THOROUGH = { maxSteps: 200_000_000, maxBytes: 512 * 2 ** 20 };
const QUICK = { maxSteps: 2_000_000 };
/** Finding the wasted move is a courtesy that is paid for with every student, so it gets little work. */
const FOR_FEEDBACK = { maxSteps: 5_000_000 };
const MAX_POSITIONS = 200_000;

export const applesTools: MazeTools<Board> = {
  solve: (board: Board): Solution => solve(board, THOROUGH),
  wayOn: (board: Board): Solution => solve(board, FOR_FEEDBACK),
  makeLike,
  smaller({ level }: Board): SmallerMaze<Board>[] {
    const pictureOf = (plan: Level): Picture =>
      printLevel({ ...plan, title: undefined })
        .split("\n", plan.height)
        .map((row) => [...row.padEnd(plan.width)]);
    const without = (apple: number | undefined, store: number): Removal<Picture> => ({
      share: apple === undefined ? 0 : 1,
      make: (): Picture =>
        pictureOf({
          ...level,
          apples: level.apples.filter((cell) => cell !== apple),
          stores: new Map([...level.stores].filter(([cell]) => cell !== store)),
        }),
    });
    const fewer = [...level.apples, undefined].flatMap((apple) =>
      [...level.stores.keys()].map((store) => without(apple, store)),
    );
    const walls = [...level.walls].filter((cell) => !isOnBorder(cell, level)).map((cell) => positionOf(cell, level));
    return largestFirst([...fewer, ...removalsFrom(pictureOf(level), walls, " ")], (rows) =>
      ifValid(() => startingBoard(parseLevel(rows.map((row) => row.join("")).join("\n")))),
    );
  },
  familyOf: (models: readonly Board[], leeway: Leeway): MazeFamily<Board> =>
    familyAs(
      levelFamily(
        models.map(({ level }) => level),
        leeway,
      ),
      ({ level }) => level,
      startingBoard,
    ),
};

/**
 * It has as many apples and tunnels as the model, and about as long a solution. A breadth-first search meets no more
 * positions in it, so limits that were enough before still are.
 */
function makeLike({ level: model }: Board, random: Random): Board | undefined {
  const wanted = fewestMoves(model) ?? Number.POSITIVE_INFINITY;
  const budget = positionsSearched(model, MAX_POSITIONS);
  let best: Board | undefined;
  for (let tried = 0, bestFlaw = Number.POSITIVE_INFINITY; tried < TRIES && bestFlaw > 0; tried++) {
    const level = randomLevel(model, random);
    const moves = fewestMoves(level);
    const flaw = moves ? Math.floor(Math.abs(Math.min(wanted, 1000) - moves) / 4) : bestFlaw;
    if (flaw < bestFlaw && positionsSearched(level, budget + 1) <= budget)
      [best, bestFlaw] = [startingBoard(level), flaw];
  }
  return best;
}

/** Tunnels are dug by a random walk, so they are all joined. No apple starts in a corner or in store. */
function randomLevel(model: Level, random: Random): Level {
  const size = { width: model.width, height: model.height };
  const inner = innerCells(size);
  const tunnels = new Set<number>();
  for (let cell = pick(random, inner); tunnels.size < Math.min(model.tunnels.size, inner.length); ) {
    tunnels.add(cell);
    const next = nextCell(cell, pick(random, DIRECTIONS), size);
    if (!isOnBorder(next, size)) cell = next;
  }
  const isOpen = (cell: number, ...ways: Direction[]): boolean =>
    ways.every((way) => tunnels.has(nextCell(cell, way, size)));
  const free = new Set(tunnels);
  const take = (fits: (cell: number) => boolean = () => true): number => {
    const fitting = [...free].filter(fits);
    const cell = pick(random, fitting.length > 0 ? fitting : [...tunnels]);
    free.delete(cell);
    return cell;
  };
  const apples = model.apples.map(() => take((cell) => isOpen(cell, "left", "right") || isOpen(cell, "up", "down")));
  const stores = model.apples.map(() => take());
  return levelOf(size, tunnels, take(), apples, stores);
}

function fewestMoves(level: Level): number | undefined {
  return solvedMoves(solve(startingBoard(level), QUICK))?.length;
}
