import { InputError } from "../../io/input-error.js";
import { type Board, isCleared, moved, startingBoard } from "../../maze-api/apples/board.js";
import { isOnBorder, type Level, makeLevel, nextCell } from "../../maze-api/apples/level.js";
import { parseLevel, printLevel } from "../../maze-api/apples/level-file.js";
import { solve } from "../../maze-api/apples/solver/solve.js";
import { DIRECTIONS } from "../../maze-api/position.js";
import { pick, type Random } from "../../maze-api/random.js";
import { bestOf, type Slot } from "./maze-maker.js";

const TRIES = 1_500;
const QUICK = { maxSteps: 2_000_000 };
const MAX_POSITIONS = 200_000;

/**
 * Each has as many apples and tunnels as the level that it replaces, and about as long a solution. A breadth-first
 * search meets no more positions in it, so limits that were enough before still are.
 */
export async function freshApplesLevels(slots: readonly Slot[]): Promise<string[]> {
  return slots.map(({ test, old, random }) => {
    const model = parseLevel(old.text);
    const wanted = fewestMoves(model) ?? Number.POSITIVE_INFINITY;
    const budget = positionsSearched(model, MAX_POSITIONS);
    let bestFlaw = Number.POSITIVE_INFINITY;
    const make = (): { level: Level; flaw: number } | undefined => {
      const level = randomLevel(model, random);
      const moves = fewestMoves(level);
      const flaw = moves ? Math.floor(Math.abs(Math.min(wanted, 1000) - moves) / 4) : bestFlaw;
      if (flaw >= bestFlaw || positionsSearched(level, budget + 1) > budget) return undefined;
      bestFlaw = flaw;
      return { level, flaw };
    };
    const best = bestOf(TRIES, make, ({ flaw }) => flaw);
    if (!best) throw new InputError(`no fresh level as large as that of ${test.id} was found. Try another secret.`);
    return printLevel(best.level);
  });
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
  return makeLevel({
    ...size,
    walls: new Set(cells.filter((cell) => !tunnels.has(cell))),
    stores,
    apples,
    mice: [take()],
    cheese: [],
  });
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
