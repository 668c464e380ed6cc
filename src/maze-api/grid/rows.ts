import { FormatError } from "../../text/errors.js";
import { type Line, numberedLines } from "../../text/lines.js";
import { allOf, counted, oneOf, shortened } from "../../text/words.js";
import type { Size } from "../position.js";
import { MAX_GRID_SIDE } from "./maze.js";
import { type GridOptions, type KindsBySymbol, kindsBySymbol } from "./options.js";
import { isBlank, type Row, rowsWithSpaces, spacesAreCells } from "./spaces.js";

interface Header extends Size {
  readonly line: number;
}

const BETWEEN_NUMBERS = /[\s,;x]+/;
const SIZE_RULE = `a maze must have from 1 to ${MAX_GRID_SIDE} rows and columns`;

/** Takes a file apart into equally long rows of known symbols, or throws a `FormatError`. */
export function readRows(
  text: string,
  options: GridOptions,
): { rows: Row[]; betweenNumbers: string; betweenCells: string } {
  const kinds = kindsBySymbol(options);
  const { header, betweenNumbers, rest } = readHeader(numberedLines(text), options.header);
  const filled = rest.filter((line) => !isBlank(line));
  // A cell and what parts it from the next are a few characters, so this refuses a huge file before it is taken apart.
  const excess = filled[MAX_GRID_SIDE] ?? filled.find((line) => line.text.trimEnd().length > 4 * MAX_GRID_SIDE);
  const span = (filled.at(-1)?.number ?? 0) - (filled[0]?.number ?? 0);
  if (excess || span > 2 * MAX_GRID_SIDE) throw new FormatError((excess ?? filled.at(-1))?.number ?? 1, SIZE_RULE);
  if (!filled[0]) throw new FormatError(header?.line ?? 1, "this file has no rows");
  const hasSpaces = spacesAreCells(filled, kinds);
  const filler = kinds.has(",") ? /\s+/g : /[\s,]+/g;
  const rows = hasSpaces
    ? rowsWithSpaces(rest, kinds, header)
    : filled.map(({ number, text: own }) => ({ number, symbols: [...own.replace(filler, "")] }));
  for (const row of rows) checkSymbols(row, kinds, !header && row === rows[0]);
  checkSize(rows, header, options);
  const betweenCells = hasSpaces ? "" : (filled[0].text.replace(/^\s+|[\s,]+$/g, "").match(filler)?.[0] ?? "");
  return { rows, betweenNumbers, betweenCells };
}

function readHeader(
  lines: Line[],
  names: GridOptions["header"] = [],
): { header?: Header; betweenNumbers: string; rest: Line[] } {
  const wanted = `this maze must start with its ${allOf(names)}`;
  const numbers: number[] = [];
  const used: Line[] = [];
  for (const line of lines.filter((one) => !isBlank(one))) {
    if (numbers.length === names.length) break;
    const words = line.text.trim().split(BETWEEN_NUMBERS).filter(Boolean);
    if (numbers.length + words.length > names.length || !words.every((word) => /^\d{1,9}$/.test(word))) {
      throw new FormatError(
        line.number,
        `${wanted}, as the rubric's "header" says, but this line is "${shortened(line.text.trim(), 20)}"`,
      );
    }
    numbers.push(...words.map(Number));
    used.push(line);
  }
  if (names.length === 0) return { betweenNumbers: "", rest: lines };
  const line = used[0]?.number ?? 1;
  if (numbers.length < names.length) throw new FormatError(line, wanted);
  const [width = 0, height = 0] = (["width", "height"] as const).map(
    (name) => numbers[Math.max(0, names.indexOf(name))],
  );
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_GRID_SIDE) throw new FormatError(line, SIZE_RULE);
  const betweenNumbers = used.length > 1 ? "\n" : (used[0]?.text.trim().match(BETWEEN_NUMBERS)?.[0] ?? "");
  return { header: { width, height, line }, betweenNumbers, rest: lines.slice(used.at(-1)?.number) };
}

const NAMES: Record<string, string> = { " ": "a space", "\t": "a tab", "\u00a0": "a no-break space" };

export function nameOfSymbol(symbol: string): string {
  return NAMES[symbol] ?? `"${symbol}"`;
}

function checkSymbols({ number, symbols }: Row, kinds: KindsBySymbol, mayBeHeader: boolean): void {
  const stranger = symbols.find((symbol) => !kinds.has(symbol));
  if (stranger === undefined) return;
  const advice =
    mayBeHeader && /^[\d\s,x]+$/.test(symbols.join(""))
      ? 'If this line gives the size, say so in the rubric under "grid", as in "header: [width, height]".'
      : `Use ${oneOf([...kinds].map(([symbol, kind]) => `${nameOfSymbol(symbol)} (${kind})`))}, or add it to "cells" under "grid" in the rubric.`;
  throw new FormatError(number, `${nameOfSymbol(stranger)} is not a cell. ${advice}`);
}

function checkSize(rows: readonly Row[], header: Header | undefined, { header: names = [] }: GridOptions): void {
  const lengths = rows.map(({ symbols }) => symbols.length);
  const usual = lengths.toSorted((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;
  if (header && header.width !== header.height && rows.length === header.width && usual >= header.height) {
    const cause = `the header is read as ${names.join(", then ")}, but the maze has ${counted(rows.length, "row")}`;
    throw new FormatError(header.line, `${cause}. Swap the two numbers, or the two words of the rubric's "header".`);
  }
  const width = header?.width ?? usual;
  const odd = rows.find(({ symbols }) => symbols.length !== width);
  if (odd) {
    const rule = header ? `the header says ${width}` : `the others have ${width}`;
    throw new FormatError(odd.number, `this row has ${counted(odd.symbols.length, "cell")}, but ${rule}`);
  }
  if (header && rows.length !== header.height) {
    const line = (rows[header.height] ?? rows.at(-1))?.number ?? header.line;
    throw new FormatError(line, `the maze has ${counted(rows.length, "row")}, but its header says ${header.height}`);
  }
  if (width < 1 || Math.max(width, rows.length) > MAX_GRID_SIDE) throw new FormatError(rows[0]?.number ?? 1, SIZE_RULE);
}
