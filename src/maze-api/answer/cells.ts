import type { Line } from "../../text/lines.js";
import { type Direction, directionBetween, type Position, samePosition } from "../position.js";
import type { AnswerOptions, Landmarks, PrintedWay } from "./answer.js";

const NUMBER = String.raw`(-?\d{1,9})`;
const LABEL = "(?:[a-z]{1,6} ?[=:] ?)?";
const PAIR = new RegExp(
  [
    String.raw`[([{<] ?${LABEL}${NUMBER}(?: ?[,;] ?| |\]\[)${LABEL}${NUMBER} ?[)\]}>]`,
    String.raw`\brow\W{1,3}?${NUMBER}\W{1,3}col[a-z]{0,3}\W{1,3}?${NUMBER}`,
    String.raw`(?<![\d.]|\d,)(\d{1,9}),(\d{1,9})(?!,?\d)`,
    String.raw`(?<=^ ?|: |> ?|; ?)(\d{1,9})(?: ?, ?| )(\d{1,9})(?= ?$| ?-?>| ?;)`,
  ].join("|"),
  "gi",
);

interface List {
  readonly line: number;
  readonly cells: Position[];
}

/** The ways as pairs of numbers, such as "(0, 1) (0, 2)" or "0 1" and "0 2" on lines of their own. */
export function waysInCells(lines: readonly Line[], maze: Landmarks, options: AnswerOptions): PrintedWay[] {
  const lists = listsIn(lines, options);
  // A lone pair, or a few that are no neighbours, tell of the size, the start or the goal.
  const stepping = lists.filter(({ cells }) =>
    cells.some((cell, index) => directionBetween(cell, cells[index + 1] ?? cell)),
  );
  const longest = lists.toSorted((first, second) => second.cells.length - first.cells.length).slice(0, 1);
  const isOneStep = ({ cells }: List): boolean => cells.length === 1 && leadsToGoal(cells, maze);
  const likely =
    stepping.length > 0 ? stepping : [...longest.filter(({ cells }) => cells.length > 1), ...lists.filter(isOneStep)];
  const ways = likely.map((list) => wayOf(list, maze, options));
  // Cells that jump about, before one list that does not, are what a search printed as it went.
  const last = ways.at(-1);
  return last && !last.jump && ways.slice(0, -1).every(({ jump }) => jump) ? [last] : ways;
}

/** Pairs belong together where no words part them, or where the same words stand before each. */
function listsIn(lines: readonly Line[], { pair, countFrom = 0 }: AnswerOptions): List[] {
  const lists: List[] = [];
  let before: { lead: string; isAlone: boolean } | undefined;
  for (const { number, text: typed } of lines) {
    const text = typed.replace(/\s+/g, " ");
    const matches = [...text.matchAll(PAIR)];
    if (matches.length === 0 && /[\p{L}\d]/u.test(text)) before = undefined;
    let end = 0;
    for (const match of matches) {
      const lead = text.slice(end, match.index).replace(/\P{L}|\b(to|then)\b/gu, "");
      const [first = 0, second = 0] = match.slice(1).flatMap((digits) => (digits ? Number(digits) - countFrom : []));
      const cell = pair?.[0] === "column" ? { row: second, column: first } : { row: first, column: second };
      const goesOn = before && (lead === before.lead || (lead === "" && (end > 0 || !before.isAlone)));
      const list = goesOn ? lists.at(-1) : undefined;
      if (list && !(end === 0 && matches.length > 1 && samePosition(cell, list.cells[0] ?? cell)))
        list.cells.push(cell);
      else lists.push({ line: number, cells: [cell] });
      before = { lead, isAlone: matches.length === 1 };
      end = match.index + match[0].length;
    }
  }
  return lists;
}

function wayOf({ line, cells }: List, maze: Landmarks, { countFrom = 0 }: AnswerOptions): PrintedWay {
  const way = { line, ...stepsAlong(cells, maze.start) };
  if (leadsToGoal(cells, maze)) return way;
  if (leadsToGoal(cells.toReversed(), maze)) return { ...way, doubt: "leads from the goal back to the start" };
  if (
    leadsToGoal(
      cells.map(({ row, column }) => ({ row: column, column: row })),
      maze,
    )
  )
    return { ...way, slip: "swapped" };
  const shift = countFrom === 0 ? -1 : 1;
  const shifted = cells.map(({ row, column }) => ({ row: row + shift, column: column + shift }));
  return leadsToGoal(shifted, maze) ? { ...way, slip: "counted-otherwise" } : way;
}

/** The start may be listed or left out. */
function stepsAlong(cells: readonly Position[], start: Position): Pick<PrintedWay, "moves" | "jump"> {
  const moves: Direction[] = [];
  let here = start;
  for (const cell of cells) {
    if (samePosition(cell, here)) continue;
    const direction = directionBetween(here, cell);
    if (!direction) return { moves, jump: cell };
    moves.push(direction);
    here = cell;
  }
  return { moves };
}

function leadsToGoal(cells: readonly Position[], maze: Landmarks): boolean {
  const last = cells.at(-1);
  return !!last && maze.isGoal(last) && !stepsAlong(cells, maze.start).jump && !cells.some(maze.isObstacle);
}
