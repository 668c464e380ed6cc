import { FormatError } from "../../text/errors.js";
import { cellIndex, isInside, positionOf, samePosition } from "../position.js";
import { type DoorMaze, MAX_DOOR_MAZE_SIDE } from "./maze.js";
import { closingLine, isTileOf, type PrintedTile, readSummary, tileLine, tileName } from "./summary.js";

/** The printed summary is also the file format, so any student's output can be drawn and solved. */
export function parseDoorMaze(text: string): DoorMaze {
  const { tiles, rows: n, columns, start, goal, closing } = readSummary(text);
  const line = closing?.number ?? tiles.at(-1)?.excerpt.number ?? 1;
  if (n === undefined || !start || !goal) {
    const example = closingLine(3, { row: 0, column: 1 }, { row: 2, column: 1 });
    throw new FormatError(line, `a door maze must end with its size, Start and Goal, as in "${example}"`);
  }
  if (n !== columns)
    throw new FormatError(line, `a door maze is square, but this has ${n} rows and ${columns} columns`);
  if (n % 2 === 0 || n < 3 || n > MAX_DOOR_MAZE_SIDE) {
    throw new FormatError(line, `the size must be an odd number from 3 to ${MAX_DOOR_MAZE_SIDE}, not ${n}`);
  }
  const size = { width: n, height: n };
  for (const [name, place] of Object.entries({ Start: start, Goal: goal })) {
    if (!isTileOf(place, n)) throw new FormatError(line, `${name} ${tileName(place)} lies outside the maze`);
  }
  if (samePosition(start, goal)) throw new FormatError(line, "Start and Goal are the same tile");
  return { ...size, start, goal, locks: locksOf(tiles, n, line) };
}

export function printDoorMaze(maze: DoorMaze): string {
  const lines = maze.locks.map((locks, index) => tileLine(positionOf(index, maze), locks));
  return `${[...lines, closingLine(maze.width, maze.start, maze.goal)].join("\n")}\n`;
}

function locksOf(tiles: readonly PrintedTile[], n: number, closingAt: number): string[] {
  const size = { width: n, height: n };
  const found = new Map<number, PrintedTile>();
  for (const tile of tiles.filter(({ locks }) => locks !== undefined)) {
    const { number } = tile.excerpt;
    if (!isInside(tile, size)) throw new FormatError(number, `tile ${tileName(tile)} lies outside a maze of size ${n}`);
    const first = found.get(cellIndex(tile, size));
    if (first) throw new FormatError(number, `tile ${tileName(tile)} is already given on line ${first.excerpt.number}`);
    found.set(cellIndex(tile, size), tile);
  }
  return Array.from({ length: n * n }, (_, index) => {
    const locks = found.get(index)?.locks;
    if (locks !== undefined) return locks;
    const place = positionOf(index, size);
    const flawed = tiles.find((tile) => samePosition(tile, place));
    if (flawed)
      throw new FormatError(flawed.excerpt.number, `tile ${tileName(place)} needs four door states, each U or L`);
    throw new FormatError(found.get(index - 1)?.excerpt.number ?? closingAt, `tile ${tileName(place)} is missing`);
  });
}
