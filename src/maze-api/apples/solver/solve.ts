import { DIRECTIONS, type Direction } from "../../position.js";
import { type Board, mouseOf, walkTo } from "../board.js";
import { type Cell, nextCell } from "../level.js";
import { Budget, OverBudget, type SearchLimit, type SearchLimits } from "./budget.js";
import { stuckApples } from "./deadlocks.js";
import { Grid } from "./grid.js";
import { type Aim, Search } from "./search.js";

export type Solution =
  | { readonly status: "solved"; readonly moves: readonly Direction[] }
  | { readonly status: "unsolvable" }
  | { readonly status: "gave-up"; readonly limit: SearchLimit };

/** The fewest moves with which the first mouse, alone, stores every apple. Cheese is left out of it. */
export function solve(board: Board, limits: SearchLimits = {}, aim: Aim = "fewest"): Solution {
  const grid = new Grid(board.level);
  const apples = grid.spotsOf(board.apples);
  if (apples.every((spot) => grid.isStore[spot])) return { status: "solved", moves: [] };
  if (apples.length > grid.stores.length || stuckApples(board).length > 0) return { status: "unsolvable" };
  try {
    const line = new Search(grid, apples, grid.spotOf(mouseOf(board)), new Budget(limits), aim).run();
    if (!line) return { status: "unsolvable" };
    const placings = line.map((spots) => spots.map((spot) => grid.cells[spot] ?? 0));
    return { status: "solved", moves: movesThrough(board, placings) };
  } catch (error) {
    if (error instanceof OverBudget) return { status: "gave-up", limit: error.limit };
    throw error;
  }
}

/** Fills in the walk before each push. */
function movesThrough(board: Board, [first = [], ...rest]: readonly (readonly Cell[])[]): Direction[] {
  const { level } = board;
  let [apples, mouse] = [first, mouseOf(board)];
  return rest.flatMap((after) => {
    const from = apples.find((cell) => !after.includes(cell)) ?? 0;
    const to = after.find((cell) => !apples.includes(cell));
    const push = DIRECTIONS.find((direction) => nextCell(from, direction, level) === to);
    const walk = push && walkTo({ level, apples, mice: [mouse], cheese: [] }, nextCell(from, push, level, -1));
    if (!walk) throw new Error("The solver chose a push that the mouse cannot make");
    [apples, mouse] = [after, from];
    return [...walk, push];
  });
}
