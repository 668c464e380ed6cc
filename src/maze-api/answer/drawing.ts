import type { Line } from "../../text/lines.js";
import { cellIndex, DIRECTIONS, type Direction, isInside, neighbour, type Position } from "../position.js";
import { type AnswerOptions, type Landmarks, type PrintedWay, USUAL_MARK } from "./answer.js";
import { findDrawings } from "./find-drawings.js";

/** Following marks that lie side by side can take very long. Past this many steps for each mark, a person looks. */
const STEPS_PER_MARK = 50;
const MAX_OTHER_MARKS = 8;

/** The ways in drawings of the maze. */
export function waysInDrawings(
  lines: readonly Line[],
  maze: Landmarks,
  { mark = USUAL_MARK }: AnswerOptions,
): PrintedWay[] {
  const drawings = findDrawings(lines, maze, mark);
  // A drawing with no mark is the maze as it was read, unless the goal is one step away.
  const marked = drawings.filter(({ marks }) => marks.size > 0);
  const isNear = DIRECTIONS.some((way) => maze.isGoal(neighbour(maze.start, way)));
  return (marked.length > 0 || !isNear ? marked : drawings).map(({ rows, marks }) => ({
    line: rows[0]?.number ?? 1,
    ...wayAlong(marks, maze),
  }));
}

/** The ways that are drawn with another symbol than the rubric's. A program has few that the maze has not. */
export function looseDrawings(
  lines: readonly Line[],
  maze: Landmarks,
  options: AnswerOptions,
): (readonly Direction[])[] {
  const known = new Set([...(maze.picture?.flat() ?? []), options.mark ?? USUAL_MARK]);
  const printed = new Set(lines.flatMap(({ text }) => text.match(/[\p{P}\p{S}xXoO]/gu) ?? []));
  const marks = [...printed].filter((symbol) => !known.has(symbol)).slice(0, MAX_OTHER_MARKS);
  return marks.flatMap((mark) => waysInDrawings(lines, maze, { ...options, mark }).map(({ moves }) => moves));
}

/** The one way from the start over every mark to a goal. Marks that stop short are followed as far as they go. */
function wayAlong(marks: ReadonlySet<number>, maze: Landmarks): Pick<PrintedWay, "moves" | "whyUnclear"> {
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
      if (left.size === 0) {
        top.tried = DIRECTIONS.length;
        whole.push([...moves, direction]);
      }
    } else if (isInside(next, maze) && left.delete(cellIndex(next, maze))) {
      moves.push(direction);
      path.push({ cell: next, tried: 0 });
    }
  }
  const [first, second] = whole;
  if (first && !second && steps > 0) return { moves: first };
  if (!arriving && steps > 0) return { moves: longest };
  const whyUnclear = first
    ? "has marks side by side, which can be followed in more than one order"
    : "has marks that are not all on one way";
  return { moves: first ?? arriving ?? longest, whyUnclear };
}
