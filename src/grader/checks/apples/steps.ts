import { type Board, moved } from "../../../maze-api/apples/board.js";
import type { Move, Walk } from "../../../maze-api/walk.js";
import { startOf } from "./yardstick.js";

export interface Step {
  readonly move: Move;
  /** The board after the move. */
  readonly board: Board;
  readonly kind: "walk" | "push" | "blocked";
}

export function stepsOf({ trace, moves }: Walk): Step[] {
  let board = startOf(trace.maze);
  return moves.map((move): Step => {
    const next = moved(board, move.direction);
    const kind = !next ? "blocked" : next.apples === board.apples ? "walk" : "push";
    board = next ?? board;
    return { move, board, kind };
  });
}

/** The first index that passes a test which, once passed, passes for every later one. The last must pass. */
export function firstPassing(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
