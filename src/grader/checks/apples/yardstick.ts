import { InputError } from "../../../io/input-error.js";
import { type Board, isCleared } from "../../../maze-api/apples/board.js";
import { levelBlocks } from "../../../maze-api/apples/level-blocks.js";
import { type Solution, solve } from "../../../maze-api/apples/solver/solve.js";
import type { MazeFile } from "../../../maze-api/trace.js";
import { openMaze } from "../../../maze-api/worlds.js";
import type { Test } from "../../rubric/rubric.js";

/** Counted work, never time, so that every machine agrees on which levels a rubric may use. */
const YARDSTICK_LIMITS = { maxSteps: 200_000_000, maxBytes: 512 * 2 ** 20 };

const known = new WeakMap<MazeFile, Solution>();

export function startOf(maze: MazeFile): Board {
  return openMaze(maze).start as Board;
}

export function yardstickFor(maze: MazeFile): Solution {
  const solution = known.get(maze) ?? solve(startOf(maze), YARDSTICK_LIMITS);
  known.set(maze, solution);
  return solution;
}

/** Throws an `InputError` for a level on which no fair mark can be given. */
export function refuseUnfairLevel({ maze, mazePath }: Test, { needsFewestMoves = false } = {}): void {
  if (!maze) return;
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: mazePath ?? maze.name, line: levelBlocks(maze.text)[0]?.rows[0]?.number });
  };
  const start = startOf(maze);
  if (start.mice.length > 1) refuse("this level is for two players, but a solver steers one mouse");
  if (isCleared(start)) refuse("every apple is already in store, so a program that does nothing would pass");
  const { status } = yardstickFor(maze);
  if (status === "unsolvable") refuse("this level cannot be solved: no moves store every apple");
  if (status === "gave-up" && needsFewestMoves) {
    refuse("this level is too hard to find its fewest moves. Use a smaller one, or only the check stores-apples");
  }
}
