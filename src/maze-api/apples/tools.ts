import { ifValid } from "../../text/errors.js";
import { withoutEachLine } from "../../text/lines.js";
import { DIRECTIONS, isOnBorder } from "../position.js";
import { pick, type Random } from "../random.js";
import type { MazeTools, Solution } from "../world.js";
import { type Board, isCleared, moved, startingBoard } from "./board.js";
import { type Level, makeLevel, nextCell } from "./level.js";
import { parseLevel, printLevel } from "./level-file.js";
import { solve } from "./solver/solve.js";

const TRIES = 1_500;
const THOROUGH = { maxSteps: 200_000_000, maxBytes: 512 * 2 ** 20 };
const QUICK = { maxSteps: 2_000_000 };
const MAX_POSITIONS = 200_000;

export const applesTools: MazeTools<Board> = {
  solve: (board: Board): Solution => solve(board, THOROUGH),
  makeLike,
  smaller({ level }: Board): Board[] {
    const rows = printLevel({ ...level, title: undefined }).split("\n");
    const cut = withoutEachLine(rows.slice(0, -1)).map((rest) => rest.join("\n"));
    const fewerApples = level.apples.map((_, index) =>
      printLevel({ ...level, apples: level.apples.toSpliced(index, 1) }),
    );
    return [...cut, ...fewerApples].flatMap((text) => ifValid(() => startingBoard(parseLevel(text))) ?? []);
  },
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
  const cells = Array.from({ length: size.width * size.height }, (_, cell) => cell);
  const inner = cells.filter((cell) => !isOnBorder(cell, size));
  const tunnels = new Set<number>();
  for (let cell = pick(random, inner); tunnels.size < Math.min(model.tunnels.size, inner.length); ) {
    tunnels.add(cell);
    const next = nextCell(cell, pick(random, DIRECTIONS), size);
    if (!isOnBorder(next, size)) cell = next;
  }
  const isOpen = (cell: number, ...ways: (typeof DIRECTIONS)[number][]): boolean =>
    ways.every((way) => tunnels.has(nextCell(cell, way, size)));
  const free = new Set(tunnels);
  const take = (fits: (cell: number) => boolean = () => true): number => {
    const fitting = [...free].filter(fits);
    const cell = pick(random, fitting.length > 0 ? fitting : [...tunnels]);
    free.delete(cell);
    return cell;
  };
  const apples = model.apples.map(() => take((cell) => isOpen(cell, "left", "right") || isOpen(cell, "up", "down")));
  const stores = new Map(model.apples.map(() => [take(), 0] as const));
  const walls = new Set(cells.filter((cell) => !tunnels.has(cell)));
  return makeLevel({ ...size, walls, stores, apples, mice: [take()], cheese: [] });
}

function fewestMoves(level: Level): number | undefined {
  const solution = solve(startingBoard(level), QUICK);
  return solution.status === "solved" ? solution.moves.length : undefined;
}

function positionsSearched(level: Level, cap: number): number {
  const keyOf = ({ mice, apples }: Board): string => `${mice} ${apples.toSorted()}`;
  const boards = new Map([[keyOf(startingBoard(level)), startingBoard(level)]]);
  for (const board of boards.values()) {
    if (isCleared(board) || boards.size >= cap) break;
    for (const next of DIRECTIONS.flatMap((direction) => moved(board, direction) ?? [])) {
      if (!boards.has(keyOf(next))) boards.set(keyOf(next), next);
    }
  }
  return boards.size;
}
