import { type Board, moved, startingBoard, walksFrom } from "../../maze-api/apples/board.js";
import type { Cell, Level } from "../../maze-api/apples/level.js";
import type { Direction } from "../../maze-api/position.js";
import type { Random } from "../../maze-api/random.js";
import type { Owner } from "../../maze-api/scene.js";

const CHEESE_COUNT = 6;

/**
 * The level's own cheese, or six bits on free cells. A walk can always be walked back, so cheese that the mouse can walk
 * to at the start, or at any point of a `solution`, never stands in the way of a win.
 */
export function scatterCheese(level: Level, solution: readonly Direction[], random: Random): Cell[] {
  if (level.cheese.length > 0) return [...level.cheese];
  const start = startingBoard(level);
  const isFree = (cell: Cell): boolean =>
    !level.stores.has(cell) && !level.apples.includes(cell) && !level.mice.includes(cell);
  const shuffled = (cells: Iterable<Cell>): Cell[] =>
    [...cells]
      .filter(isFree)
      .map((cell) => ({ cell, rank: random() }))
      .sort((first, second) => first.rank - second.rank)
      .map(({ cell }) => cell);
  const atOnce = shuffled(level.mice.flatMap((_, player) => [...walksFrom(start, player as Owner).keys()]));
  const later = shuffled(reachableAlong(start, solution));
  return [...new Set([...atOnce, ...later])].slice(0, CHEESE_COUNT);
}

/** Every cell that the mouse could walk to at some point of these moves. */
export function reachableAlong(start: Board, moves: readonly Direction[]): Set<Cell> {
  const cells = new Set(walksFrom(start).keys());
  let board = start;
  for (const direction of moves) {
    const { apples } = board;
    board = moved(board, direction) ?? board;
    if (board.apples !== apples) for (const cell of walksFrom(board).keys()) cells.add(cell);
  }
  return cells;
}
