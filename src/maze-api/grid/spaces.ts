// Editors add and remove spaces at the ends of lines, and blank lines at the ends of files. Neither may change a maze.
import { FormatError } from "../../text/errors.js";
import type { Line } from "../../text/lines.js";
import type { Size } from "../position.js";
import type { KindsBySymbol } from "./options.js";

export interface Row {
  /** The number of its line in the file. */
  readonly number: number;
  readonly symbols: string[];
}

export function isBlank({ text }: Line): boolean {
  return text.trim() === "";
}

/** A file that draws such cells with another symbol has no use for spaces, so a short row in it is a slip. */
export function spacesAreCells(filled: readonly Line[], kinds: KindsBySymbol): boolean {
  const others = [...kinds].flatMap(([symbol, kind]) => (symbol !== " " && kind === kinds.get(" ") ? symbol : []));
  const longest = longestOf(filled);
  const has = (symbol: string): boolean => filled.some(({ text }) => [...text].slice(0, longest).includes(symbol));
  return kinds.has(" ") && (has(" ") || !others.some(has));
}

/** The rows of a maze that has spaces as cells, each filled up with them to the maze's width. */
export function rowsWithSpaces(given: readonly Line[], kinds: KindsBySymbol, header: Size | undefined): Row[] {
  const lines = given.at(-1)?.text === "" ? given.slice(0, -1) : given;
  const [first, end] = [lines.findIndex((line) => !isBlank(line)), lines.findLastIndex((line) => !isBlank(line)) + 1];
  const [above, body, below] = [lines.slice(0, first).reverse(), lines.slice(first, end), lines.slice(end)];
  const isWall = (symbol: string | undefined): boolean => kinds.get(symbol ?? "") === "wall";
  const isAllWall = (line: Line | undefined): boolean => [...(line?.text.trimEnd() ?? "")].every(isWall);
  const longest = longestOf(body);
  const endsInWall = body.every((line) => isBlank(line) || isWall([...line.text][longest - 1]));
  const gap = !header && endsInWall && body.find(isBlank);
  if (gap) throw new FormatError(gap.number, "this line is blank, but the rows around it end in a wall. Remove it.");

  // With no header, a last column of spaces counts only if every row has it, and no outer wall shuts it out.
  const [typed = longest, other] = new Set(body.map(({ text }) => [...text].length));
  const width = header?.width ?? (other !== undefined || endsInWall || isAllWall(body[0]) ? longest : typed);
  const [top, bottom] = header
    ? blankRowsFor(header, body.length, above, below)
    : [isAllWall(body[0]) ? 0 : wholeRowsIn(above, width), isAllWall(body.at(-1)) ? 0 : wholeRowsIn(below, width)];
  return lines.slice(first - top, end + bottom).map(({ number, text }) => {
    const symbols = [...text.trimEnd()];
    return { number, symbols: symbols.concat(Array(Math.max(0, width - symbols.length)).fill(" ")) };
  });
}

function longestOf(lines: readonly Line[]): number {
  return lines.reduce((longest, { text }) => Math.max(longest, [...text.trimEnd()].length), 0);
}

/** How many of these blank lines, from the first on, still have a space for each cell. */
function wholeRowsIn(lines: readonly Line[], width: number): number {
  const count = lines.findIndex(({ text }) => text.length !== width);
  return count === -1 ? lines.length : count;
}

/** How many of the blank lines above and below the others are rows, given how many rows the header asks for. */
function blankRowsFor(
  { width, height }: Size,
  filled: number,
  above: readonly Line[],
  below: readonly Line[],
): [top: number, bottom: number] {
  const missing = Math.max(0, height - filled);
  const [wholeAbove, wholeBelow] = [wholeRowsIn(above, width), wholeRowsIn(below, width)];
  if (wholeAbove + wholeBelow === missing) return [wholeAbove, wholeBelow];
  const [nearest] = above;
  if (missing > 0 && nearest && below.length > 0 && above.length + below.length > missing) {
    const cause =
      "there are more blank lines than the maze has rows of spaces, so it is not clear which are rows. Remove the others.";
    throw new FormatError(nearest.number, cause);
  }
  const top = Math.min(missing, above.length);
  return [top, Math.min(missing - top, below.length)];
}
