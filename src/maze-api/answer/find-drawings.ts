import type { Line } from "../../text/lines.js";
import { cellIndex, cellsOf, samePosition } from "../position.js";
import type { Landmarks } from "./answer.js";

interface Drawing {
  readonly rows: readonly Line[];
  /** The cells that have the mark, apart from the start and the goals. */
  readonly marks: ReadonlySet<number>;
}

/** What may stand before and after the cells of each row: nothing, a frame or brackets, or the row's number. */
const MARGINS = [/$^/, /^ *[[|]{1,2} ?| ?[\]|]{1,2},?$/g, /^ *\d+ ?[:|]? /];
/** A question that is printed with no line end stands before the first row. */
const PROMPT = /^.*[:?] ?/;
/** A line of words alone, such as "Path:" or "5 steps". */
const HEADING = /^[\d ]*\p{L}\p{Ll}{2}[\p{L}\d ]*[:.!]? ?$/u;
/** How far it can be from one cell to the next, with spaces and commas between. */
const PITCHES = [1, 2, 3];
/** With this many obstacles to know it by, a drawing may show the start and the goal as it likes. */
const TELLING_OBSTACLES = 3;

/** Each place where the output shows the maze, with or without a way on it, and perhaps with a symbol of its own for walls. */
export function findDrawings(all: readonly Line[], maze: Landmarks, mark: string): Drawing[] {
  const { picture } = maze;
  if (!picture) return [];
  const lengths = picture.map((row) => row.findLastIndex((symbol) => symbol !== " ") + 1);
  // Some print a blank line after each row.
  const lines = lengths.includes(0) ? all : all.filter(({ text }) => text.trim() !== "");
  const isTelling = cellsOf(maze).filter(maze.isObstacle).length >= TELLING_OBSTACLES;
  const drawingAt = (top: number): Drawing | undefined => {
    if (top + maze.height > lines.length) return undefined;
    if (lengths.some((length, row) => (lines[top + row]?.text.length ?? 0) < length)) return undefined;
    const rows = lines.slice(top, top + maze.height);
    const marks = marksInAnyLayout(rows, maze, mark, isTelling, lengths[0] ?? 0);
    return marks && { rows, marks };
  };
  const drawings: Drawing[] = [];
  for (let top = 0; top + maze.height <= lines.length; top++) {
    const drawing = drawingAt(top);
    // In a small maze, a heading and all rows but the last can fit the maze too.
    if (!drawing || (HEADING.test(lines[top]?.text ?? "") && drawingAt(top + 1))) continue;
    drawings.push(drawing);
    top += maze.height - 1;
  }
  return drawings;
}

function marksInAnyLayout(
  rows: readonly Line[],
  maze: Landmarks,
  mark: string,
  isTelling: boolean,
  firstRowLength: number,
): Set<number> | undefined {
  const first = rows[0]?.text ?? "";
  const afterPrompt = first.replace(PROMPT, "");
  for (const top of new Set(afterPrompt.length < firstRowLength ? [first] : [first, afterPrompt])) {
    for (const margin of MARGINS) {
      const textAt = (row: number): string =>
        (row === 0 ? top : (rows[row]?.text ?? "")).replaceAll("\t", " ").trimEnd().replace(margin, "");
      for (const start of new Set([0, Math.max(0, textAt(0).search(/\S/))])) {
        for (const pitch of PITCHES) {
          const marks = marksIn((row) => cellsIn(textAt(row), start, pitch), maze, mark, isTelling);
          if (marks) return marks;
        }
      }
    }
  }
  return undefined;
}

/** Each `pitch`th character from `start` on, if only spaces and commas stand before and between them. */
function cellsIn(text: string, start: number, pitch: number): string[] | undefined {
  const symbols = [...text];
  const isCell = (_: string, index: number): boolean => index >= start && (index - start) % pitch === 0;
  return symbols.every((symbol, index) => isCell(symbol, index) || " ,".includes(symbol))
    ? symbols.filter(isCell)
    : undefined;
}

/** The marked cells, if these rows show each kind of obstacle as one symbol that no open cell has. */
function marksIn(
  rowAt: (row: number) => readonly string[] | undefined,
  maze: Landmarks,
  mark: string,
  isTelling: boolean,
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
      if (samePosition(cell, maze.start) || maze.isGoal(cell)) {
        if (!isTelling && shown !== mark && shown !== symbol) return undefined;
      } else if (shown === mark) marks.add(cellIndex(cell, maze));
      else if (!maze.isObstacle(cell)) forFloor.add(shown);
      else if ((forObstacles.get(symbol) ?? shown) === shown) forObstacles.set(symbol, shown);
      else return undefined;
    }
    // A floor may show where a search has been, with a dot or with arrows, but a line of words is no row of the maze.
    if (forFloor.size > (isTelling ? 6 : 3) || [...forObstacles.values()].some((shown) => forFloor.has(shown)))
      return undefined;
  }
  return marks;
}
