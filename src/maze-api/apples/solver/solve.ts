import { DIRECTIONS, type Direction } from "../../position.js";
import type { Solution } from "../../world.js";
import { type Board, boardKey, mouseOf, walkTo } from "../board.js";
import { type Cell, nextCell } from "../level.js";
import { Budget, OverBudget, type SearchLimits } from "./budget.js";
import { stuckApples } from "./deadlocks.js";
import { type Aim, Grid, type Spot, WALL } from "./grid.js";
import { Search } from "./search.js";
import { symmetriesOf } from "./symmetries.js";

/** The fewest moves with which the first mouse, alone, stores every apple. Cheese is left out of it. */
export function solve(board: Board, limits: SearchLimits = {}, aim: Aim = "fewest"): Solution {
  const grid = new Grid(board.level);
  const apples = grid.spotsOf(board.apples);
  if (apples.every((spot) => grid.isStore[spot])) return { status: "solved", moves: [] };
  if (apples.length > grid.stores.length || stuckApples(board).length > 0) return { status: "unsolvable" };
  try {
    const symmetries = symmetriesOf(board.level, grid, apples);
    const line = new Search(
      { grid, apples, mouse: grid.spotOf(mouseOf(board)), symmetries, aim },
      new Budget(limits),
    ).run();
    if (!line) return { status: "unsolvable" };
    const imagesOf = (spots: readonly Spot[]): Cell[][] =>
      symmetries.map((images) => spots.map((spot) => grid.cells[images[spot] ?? WALL] ?? 0));
    const start = { ...board, mice: [mouseOf(board)], apples: apples.map((spot) => grid.cells[spot] ?? 0) };
    return { status: "solved", moves: movesThrough(start, line.slice(1).map(imagesOf)) };
  } catch (error) {
    if (error instanceof OverBudget) return { status: "gave-up", limit: error.limit };
    throw error;
  }
}

interface Way {
  readonly board: Board;
  readonly moves: readonly Direction[];
}

/** Fills in the walk before each push. The search knows a placing only up to symmetry, so each image of it is tried. */
function movesThrough(start: Board, line: readonly (readonly Cell[])[][]): readonly Direction[] {
  let ways: Way[] = [{ board: start, moves: [] }];
  for (const images of line) {
    const longer = ways.flatMap((way) => images.flatMap((apples) => withPush(way, apples) ?? []));
    // Of the ways to one position, the last stays in the map.
    longer.sort((first, second) => second.moves.length - first.moves.length);
    ways = [...new Map(longer.map((way) => [boardKey(way.board), way])).values()];
  }
  const [shortest] = ways.sort((first, second) => first.moves.length - second.moves.length);
  if (!shortest) throw new Error("The solver chose a push that the mouse cannot make");
  return shortest.moves;
}

function withPush({ board, moves }: Way, apples: readonly Cell[]): Way | undefined {
  const [from, another] = board.apples.filter((cell) => !apples.includes(cell));
  if (from === undefined || another !== undefined) return undefined;
  const to = apples.find((cell) => !board.apples.includes(cell));
  const push = DIRECTIONS.find((direction) => nextCell(from, direction, board.level) === to);
  const walk = push && walkTo(board, nextCell(from, push, board.level, -1));
  return walk && { board: { ...board, apples, mice: [from] }, moves: [...moves, ...walk, push] };
}
