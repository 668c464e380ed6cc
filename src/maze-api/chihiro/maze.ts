import { FormatError } from "../../text/errors.js";
import { type Line, numberedLines } from "../../text/lines.js";
import { counted, shortened } from "../../text/words.js";
import { cellIndex, describePosition, isInside, type Position, type Size, samePosition } from "../position.js";
import type { Route } from "../route.js";
import type { Piece } from "../scene.js";

const MAX_MAZE_SIDE = 1000;

export interface ChihiroMaze extends Size {
  readonly start: Position;
  readonly haku: Position;
  readonly yubabas: ReadonlySet<number>;
  readonly scenery: readonly Piece[];
}

export function makeChihiroMaze(
  size: Size,
  start: Position,
  haku: Position,
  yubabas: readonly Position[],
): ChihiroMaze {
  return {
    width: size.width,
    height: size.height,
    start,
    haku,
    yubabas: new Set(yubabas.map((position) => cellIndex(position, size))),
    scenery: [...yubabas.map((position): Piece => ({ kind: "yubaba", ...position })), { kind: "haku", ...haku }],
  };
}

export function parseChihiroMaze(text: string): ChihiroMaze {
  const { header, rows } = splitFile(text);
  const size = readSize(header, rows);
  const found: Record<"C" | "H" | "Y", Position[]> = { C: [], H: [], Y: [] };
  rows.forEach((line, row) => {
    for (let column = 0; column < size.width; column++) {
      const cell = line.text[column];
      if (cell === "C" || cell === "H" || cell === "Y") found[cell].push({ row, column });
    }
  });
  return makeChihiroMaze(size, onlyOne(found.C, "Chihiro (C)", rows), onlyOne(found.H, "Haku (H)", rows), found.Y);
}

/** The symbol of each cell, row by row. */
export function pictureOf(maze: ChihiroMaze): string[][] {
  const symbol = (position: Position): string => {
    if (samePosition(position, maze.start)) return "C";
    if (samePosition(position, maze.haku)) return "H";
    return maze.yubabas.has(cellIndex(position, maze)) ? "Y" : "-";
  };
  return Array.from({ length: maze.height }, (_, row) =>
    Array.from({ length: maze.width }, (_cell, column) => symbol({ row, column })),
  );
}

export function printChihiroMaze(maze: ChihiroMaze): string {
  const rows = pictureOf(maze).map((row) => row.join(""));
  return `${maze.width === maze.height ? maze.width : `${maze.width} ${maze.height}`}\n${rows.join("\n")}\n`;
}

/** The line of the file on which a row of the maze stands. */
export function lineOfRow(text: string, row: number): number {
  return splitFile(text).rows[row]?.number ?? 1;
}

function splitFile(text: string): { header: Line[]; rows: Line[] } {
  const lines = numberedLines(text).filter((line) => line.text.trim() !== "");
  const firstRow = lines.findIndex((line) => /[^\d\s]/.test(line.text));
  const headerLength = firstRow === -1 ? lines.length : firstRow;
  const rows = lines.slice(headerLength).map((line) => ({
    number: line.number,
    text: line.text.replace(/\s/g, "").replace(/[chy]/g, (letter) => letter.toUpperCase()),
  }));
  return { header: lines.slice(0, headerLength), rows };
}

function readSize(header: readonly Line[], rows: readonly Line[]): Size {
  const numbers = header.flatMap((line) => line.text.trim().split(/\s+/).map(Number));
  const headerLine = (header[0] ?? rows[0])?.number ?? 1;
  const [first, second = first] = numbers;
  if (first === undefined || second === undefined || numbers.length > 2) {
    const found = rows[0] && numbers.length === 0 ? `, not with "${shortened(rows[0].text, 20)}"` : "";
    throw new FormatError(headerLine, `a maze must start with its size, as one number or two${found}`);
  }
  if (Math.min(first, second) < 1 || Math.max(first, second) > MAX_MAZE_SIDE) {
    throw new FormatError(headerLine, `a maze must have from 1 to ${MAX_MAZE_SIDE} rows and columns`);
  }
  // Two numbers come in either order, so the width is the one that more rows agree with.
  const agreeing = (width: number): number => rows.filter((row) => row.text.length === width).length;
  const [width, height] = agreeing(first) >= agreeing(second) ? [first, second] : [second, first];
  for (const row of rows) checkRow(row, width);
  if (rows.length !== height) {
    const line = (rows[height] ?? rows.at(-1))?.number ?? headerLine;
    throw new FormatError(line, `the maze has ${counted(rows.length, "row")}, but its size says ${height}`);
  }
  return { width, height };
}

function checkRow(row: Line, width: number): void {
  const stranger = /[^-CHY]/u.exec(row.text);
  if (stranger) {
    throw new FormatError(row.number, `"${stranger[0]}" is not a cell: use C (Chihiro), H (Haku), Y (Yubaba) or -`);
  }
  if (row.text.length !== width) {
    throw new FormatError(row.number, `this row has ${counted(row.text.length, "cell")}, but the size says ${width}`);
  }
}

function onlyOne([first, second]: readonly Position[], who: string, rows: readonly Line[]): Position {
  const lineOf = (row: number): number => rows[row]?.number ?? 1;
  if (!first) throw new FormatError(lineOf(0), `the maze has no ${who}`);
  if (second) {
    throw new FormatError(lineOf(second.row), `there is a second ${who}; the first is on line ${lineOf(first.row)}`);
  }
  return first;
}

/** Cuts a route at Haku. A maze that the route cannot solve is a `FormatError`, since no student may be tested on it. */
export function routeToHaku(mazeText: string, plan: (size: Size, start: Position) => Route): Route {
  const maze = parseChihiroMaze(mazeText);
  const route = plan(maze, maze.start);
  for (const [index, { to, leg }] of route.entries()) {
    if (!isInside(to, maze)) break;
    if (maze.yubabas.has(cellIndex(to, maze))) {
      const where = `${describePosition(to)}${leg ? ` (leg ${leg.number}: ${leg.name})` : ""}`;
      throw new FormatError(lineOfRow(mazeText, to.row), `Yubaba stands on the route, at ${where}`);
    }
    if (samePosition(to, maze.haku)) return route.slice(0, index + 1);
  }
  throw new FormatError(
    lineOfRow(mazeText, maze.haku.row),
    `the route never reaches Haku, at ${describePosition(maze.haku)}`,
  );
}
