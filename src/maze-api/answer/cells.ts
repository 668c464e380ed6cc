import type { Line } from "../../text/lines.js";
import { type Direction, directionBetween, type Position, samePosition } from "../position.js";
import { ANSWER_LABEL, type AnswerOptions, type Landmarks, type PrintedWay } from "./answer.js";

const NUMBER = String.raw`(-?\d{1,9})`;
const NAMED = String.raw`\b(row|col|column|first|second|[rcijxy])["']? ?[=:[]? ?${NUMBER}\]?`;
const PAIR = new RegExp(
  [
    `${NAMED}[ ,;|-]{1,3}["']?${NAMED}`,
    String.raw`[([{<] ?${NUMBER}(?: ?[,;] ?| |\]\[)${NUMBER} ?[)\]}>]`,
    String.raw`(?<![\d.]|\d,)(\d{1,9}),(\d{1,9})(?!,?\d)`,
    String.raw`(?<![\d.]|\d, ?)(\d{1,9}), ?(\d{1,9})(?!(?:, ?)?\d|\.\d)`,
    String.raw`(?<=^ ?|: |[>→;] ?)(\d{1,9}) (\d{1,9})(?= ?$| ?[-→>;])`,
  ].join("|"),
  "gi",
);
/** Words that change from step to step, or only join two cells. */
const NO_LABEL = /\b(to|then|up|down|left|right|north|south|east|west|dist\w*|cost)\b|\P{L}/giu;
const CALLS_IT_THE_WAY = new RegExp(String.raw`(${ANSWER_LABEL.source})( is| found)?\P{L}*$`, "iu");

interface Pair {
  readonly cell: Position;
  readonly line: number;
  /** The letters between it and the pair before it on its line. */
  readonly label: string;
  /** A line with words and no pair stands just before it. */
  readonly isAfterText: boolean;
  /** Words other than those for the answer tell what it is, or a colon follows it. */
  readonly mayBeHeading: boolean;
}

/** The ways as pairs of numbers, such as "(0, 1) (0, 2)" or "0 1" and "0 2" on lines of their own. */
export function waysInCells(lines: readonly Line[], maze: Landmarks, options: AnswerOptions): PrintedWay[] {
  const pairs = pairsIn(lines, options);
  const lists = listsOf(pairs, maze.start);
  return lists.flatMap((list): PrintedWay[] => {
    const [{ line, label }] = list;
    const all = list.map(({ cell }) => cell);
    if (
      all.length > 1 &&
      !leadsToGoal(all, maze) &&
      leadsToGoal(all.toReversed(), maze) &&
      !maze.isGoal(all.at(-1) ?? maze.start)
    ) {
      return [{ line, label, ...stepsAlong(all, maze.start), whyUnclear: "leads from the goal back to the start" }];
    }
    const isBare = list.every((pair) => pair.label === "") && !stepsAlong(all, maze.start).jump;
    const cells = isBare ? all : withoutHeadings(list, maze);
    // A lone pair tells of the size, the start or the goal, unless it is all that there is to say.
    const isLone =
      all.length === 1 && (pairs.length > 1 || /goal|end|exit|target|finish/i.test(label) || !leadsToGoal(all, maze));
    if (isLone || cells.length === 0) return [];
    const steps = stepsAlong(cells, maze.start);
    return [{ line, label, ...steps, isFaint: !!steps.jump, slip: slipIn(all, cells, maze, options) }];
  });
}

function pairsIn(lines: readonly Line[], { pair, countFrom = 0 }: AnswerOptions): Pair[] {
  const pairs: Pair[] = [];
  let isAfterText = false;
  for (const { number, text: typed } of lines) {
    const text = typed.replace(/\s+/g, " ");
    let end = 0;
    for (const match of text.matchAll(PAIR)) {
      const parts = match.slice(1).filter(Boolean);
      const [first = 0, second = 0] = parts
        .filter((part) => /\d/.test(part))
        .map((digits) => Number(digits) - countFrom);
      // Names such as x and y mean different things to different people, but these do not.
      const isColumnFirst = /^c/i.test(parts[0] ?? "") || (pair?.[0] === "column" && !/^r/i.test(parts[0] ?? ""));
      const cell = isColumnFirst ? { row: second, column: first } : { row: first, column: second };
      const before = text.slice(end, match.index);
      end = match.index + match[0].length;
      const mayBeHeading = text[end] === ":" || (/\p{L}/u.test(before) && !CALLS_IT_THE_WAY.test(before));
      pairs.push({ cell, line: number, label: before.replace(NO_LABEL, ""), isAfterText, mayBeHeading });
      isAfterText = false;
    }
    isAfterText ||= end === 0 && /[\p{L}\d]/u.test(text);
  }
  return pairs;
}

/** A list goes on while its cells are neighbours or have the same words before them. A line that is at the start again begins a new one. */
function listsOf(pairs: readonly Pair[], start: Position): [Pair, ...Pair[]][] {
  const lists: [Pair, ...Pair[]][] = [];
  for (const [index, pair] of pairs.entries()) {
    const before = pairs[index - 1];
    const list = lists.at(-1);
    const isNear = before && (samePosition(before.cell, pair.cell) || directionBetween(before.cell, pair.cell));
    const isAlike = pair.label === before?.label || (pair.label === "" && pair.line === before?.line);
    const isNewLine = pair.line !== before?.line;
    const restarts = samePosition(pair.cell, start) && (!isAlike || (isNewLine && !isNear));
    if (list && !pair.isAfterText && !restarts && (isAlike || isNear)) list.push(pair);
    else lists.push([pair]);
  }
  return lists;
}

/** Programs tell of the size, the start and the goal just before their way, and again after it. */
function withoutHeadings(pairs: readonly Pair[], maze: Landmarks): Position[] {
  const cells = pairs.map(({ cell }) => cell);
  const isSize = ({ row, column }: Position): boolean =>
    Math.min(row, column) === Math.min(maze.width, maze.height) &&
    Math.max(row, column) === Math.max(maze.width, maze.height);
  const isLandmark = (cell: Position): boolean => samePosition(cell, maze.start) || maze.isGoal(cell) || isSize(cell);
  const first = cells.findIndex((cell) => !isLandmark(cell));
  if (first === -1) return cells.slice(-1).filter((cell) => leadsToGoal([cell], maze));
  const last = cells.findLastIndex((cell) => !isLandmark(cell));
  const arrival = cells.findIndex((cell, index) => index > last && maze.isGoal(cell));
  const isHeading = ({ cell, mayBeHeading }: Pair): boolean => mayBeHeading || samePosition(cell, maze.start);
  return cells.slice(pairs.slice(0, first).every(isHeading) ? first : 0, arrival === -1 ? undefined : arrival + 1);
}

function slipIn(
  all: readonly Position[],
  cells: readonly Position[],
  maze: Landmarks,
  { countFrom = 0 }: AnswerOptions,
): PrintedWay["slip"] {
  if (leadsToGoal(cells, maze)) return undefined;
  const swapped = all.map(({ row, column }) => ({ row: column, column: row }));
  if (leadsToGoal(swapped, maze)) return "swapped";
  const shift = countFrom === 0 ? -1 : 1;
  const shifted = all.map(({ row, column }) => ({ row: row + shift, column: column + shift }));
  return leadsToGoal(shifted, maze) ? "counted-otherwise" : undefined;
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

/** Each unbroken chain of neighbours from the start: of the pairs, of all numbers on a line, and of each line's last two. */
export function looseCells(lines: readonly Line[], maze: Landmarks, options: AnswerOptions): Direction[][] {
  const all = pairsIn(lines, options).map(({ cell }) => cell);
  // Where every pair is a step on from the last, there is no other reading.
  if (all.length > 1 && !stepsAlong(all, maze.start).jump) return [];
  const numbers = lines.map(({ text }) => text.replace(/\.0\b/g, "").match(/\d+/g) ?? []);
  const inPairs = (some: readonly string[]): Line[] => [
    { number: 1, text: some.join(" ").replace(/\d+ \d+/g, "($&)") },
  ];
  const readings = [
    lines,
    inPairs(numbers.flatMap((own) => (own.length > 1 ? own.slice(-2) : []))),
    ...numbers.filter(({ length }) => length > 3).map(inPairs),
  ];
  return readings.flatMap((reading) => {
    const chains: Position[][] = [];
    for (const { cell } of pairsIn(reading, options)) {
      const last = samePosition(cell, maze.start) ? undefined : chains.at(-1)?.at(-1);
      if (last && (samePosition(last, cell) || directionBetween(last, cell))) chains.at(-1)?.push(cell);
      else chains.push([cell]);
    }
    return chains.filter(({ length }) => length > 1).map((chain) => [...stepsAlong(chain, maze.start).moves]);
  });
}
