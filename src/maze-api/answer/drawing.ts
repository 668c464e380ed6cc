import type { Line } from "../../text/lines.js";
import {
  cellIndex,
  DIRECTIONS,
  type Direction,
  isInside,
  neighbour,
  type Position,
  samePosition,
} from "../position.js";
import { type AnswerOptions, type Landmarks, type PrintedWay, USUAL_MARK } from "./answer.js";

/** Following marks that lie side by side can take very long. Past this many steps for each mark, a person looks. */
const STEPS_PER_MARK = 50;

/** The ways in drawings of the maze. A drawing may be indented, and have spaces between its cells, and a symbol of its own for walls. */
export function waysInDrawings(
  lines: readonly Line[],
  maze: Landmarks,
  { mark = USUAL_MARK }: AnswerOptions,
): PrintedWay[] {
  const typed = lines.map(({ text }) => [...text.trimEnd()]);
  const drawings: { line: number; marks: Set<number> }[] = [];
  for (let top = 0; top + maze.height <= lines.length; top++) {
    const indent = (typed[top] ?? []).findIndex((symbol) => symbol !== " ");
    const layouts = [0, ...(indent > 0 ? [indent] : [])].flatMap((start) => [1, 2].map((pitch) => ({ start, pitch })));
    const [marks] = layouts.flatMap((layout) => marksAt((row) => cellsIn(typed[top + row], layout), maze, mark) ?? []);
    if (!marks) continue;
    drawings.push({ line: lines[top]?.number ?? 1, marks });
    top += maze.height - 1;
  }
  // A drawing with no mark is the maze as it was read, unless the goal is one step away.
  const marked = drawings.filter(({ marks }) => marks.size > 0);
  const isNear = DIRECTIONS.some((way) => maze.isGoal(neighbour(maze.start, way)));
  return (marked.length > 0 || !isNear ? marked : drawings).map(({ line, marks }) => ({
    line,
    ...wayAlong(marks, maze),
  }));
}

/** Each `pitch`th character from `start` on, if only spaces and commas stand before and between them. */
function cellsIn(
  line: readonly string[] = [],
  { start, pitch }: { start: number; pitch: number },
): string[] | undefined {
  const isCell = (_: string, index: number): boolean => index >= start && (index - start) % pitch === 0;
  return line.every((symbol, index) => isCell(symbol, index) || " ,".includes(symbol))
    ? line.filter(isCell)
    : undefined;
}

/** The marked cells, apart from the start and the goals, if these rows are a drawing of the maze. */
function marksAt(
  rowAt: (row: number) => readonly string[] | undefined,
  maze: Landmarks,
  mark: string,
): Set<number> | undefined {
  const marks = new Set<number>();
  const forObstacles = new Map<string, string>();
  const forFloor = new Set<string>();
  for (const [row, symbols] of (maze.picture ?? []).entries()) {
    const drawn = rowAt(row);
    if (!drawn || drawn.length > maze.width) return undefined;
    for (const [column, symbol] of symbols.entries()) {
      const cell = { row, column };
      const shown = drawn[column] ?? " ";
      const isLandmark = samePosition(cell, maze.start) || maze.isGoal(cell);
      if (shown === mark) {
        if (!isLandmark) marks.add(cellIndex(cell, maze));
      } else if (maze.isObstacle(cell)) {
        if ((forObstacles.get(symbol) ?? shown) !== shown || forFloor.has(shown)) return undefined;
        forObstacles.set(symbol, shown);
      } else if (isLandmark && shown === " " && symbol !== " ") return undefined;
      else if (!isLandmark) forFloor.add(shown);
    }
    // A floor may show where a search has been, but a line of words is no row of the maze.
    if (forFloor.size > 3 || [...forObstacles.values()].some((shown) => forFloor.has(shown))) return undefined;
  }
  return marks;
}

/** The one way from the start over every mark to a goal. Marks that stop short are followed as far as they go. */
function wayAlong(marks: ReadonlySet<number>, maze: Landmarks): Pick<PrintedWay, "moves" | "doubt"> {
  const left = new Set(marks);
  const moves: Direction[] = [];
  const path: { cell: Position; tried: number }[] = [{ cell: maze.start, tried: 0 }];
  const whole: Direction[][] = [];
  let longest: Direction[] = [];
  let arriving: Direction[] | undefined;
  let steps = STEPS_PER_MARK * (marks.size + 1000);
  for (let top = path.at(-1); top && whole.length < 2 && steps-- > 0; top = path.at(-1)) {
    const direction = DIRECTIONS[top.tried++];
    const next = direction && neighbour(top.cell, direction);
    if (!direction || !next) {
      if (moves.length > longest.length) longest = [...moves];
      if (moves.pop()) left.add(cellIndex(top.cell, maze));
      path.pop();
    } else if (maze.isGoal(next)) {
      arriving ??= [...moves, direction];
      // Stepping onto either of two goals at the end is the same way.
      if (left.size === 0) top.tried = DIRECTIONS.length;
      if (left.size === 0) whole.push([...moves, direction]);
    } else if (isInside(next, maze) && left.delete(cellIndex(next, maze))) {
      moves.push(direction);
      path.push({ cell: next, tried: 0 });
    }
  }
  const [first, second] = whole;
  if (first && !second && steps > 0) return { moves: first };
  if (!arriving && steps > 0) return { moves: longest };
  const doubt = first
    ? "has marks side by side, which can be followed in more than one order"
    : "has marks that are not all on one way";
  return { moves: first ?? arriving ?? longest, doubt };
}
