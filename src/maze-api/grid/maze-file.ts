import { FormatError } from "../../text/errors.js";
import { oneOf } from "../../text/words.js";
import {
  cellIndex,
  describePosition,
  neighbour,
  type Position,
  placeIn,
  positionOf,
  samePosition,
} from "../position.js";
import type { Piece } from "../scene.js";
import { type Floor, type GridMaze, isFree, kindAt, type Style, wayThrough } from "./maze.js";
import { type CellKind, type GridOptions, kindsBySymbol } from "./options.js";
import { nameOfSymbol, readRows } from "./rows.js";

export function parseGridMaze(text: string, options: GridOptions): GridMaze {
  const { rows, betweenNumbers, betweenCells } = readRows(text, options);
  const bySymbol = kindsBySymbol(options);
  const picture = rows.map(({ symbols }) => symbols);
  const size = { width: picture[0]?.length ?? 0, height: picture.length };
  const kinds: CellKind[] = [];
  const symbols: Style["symbols"] = {};
  for (const row of picture) {
    for (const symbol of row) {
      const kind = bySymbol.get(symbol) ?? "open";
      kinds.push(kind);
      symbols[kind] ??= symbol;
    }
  }
  const lineOf = ({ row }: Position): number => (rows[row] ?? rows[0])?.number ?? 1;

  const placesOf = (kind: "start" | "goal"): [Position, ...Position[]] => {
    const found: Position[] = [];
    for (let index = kinds.indexOf(kind); index !== -1; index = kinds.indexOf(kind, index + 1))
      found.push(positionOf(index, size));
    const given = options[kind];
    const [first = given && placeIn(given, size), ...rest] = found;
    if (!first) {
      const marks = [...bySymbol].flatMap(([symbol, own]) => (own === kind ? nameOfSymbol(symbol) : []));
      const advice = marks.length > 0 ? `Mark it with ${oneOf(marks)}` : `Give it a symbol in the rubric's "cells"`;
      throw new FormatError(
        rows[0]?.number ?? 1,
        `the maze has no ${kind}. ${advice}, or give "${kind}" under "grid" in the rubric.`,
      );
    }
    const there = kindAt({ ...size, kinds }, first);
    if (found.length === 0 && there !== "open") {
      const what = there === undefined ? "outside this maze" : isFree(there) ? `the ${there}` : `a ${there}`;
      throw new FormatError(
        lineOf(first),
        `the rubric puts the ${kind} at ${describePosition(first)}, which is ${what}`,
      );
    }
    kinds[cellIndex(first, size)] = kind;
    return [first, ...rest];
  };
  const [start, second] = placesOf("start");
  if (second) throw new FormatError(lineOf(second), `there is a second start; the first is on line ${lineOf(start)}`);
  const [goal, ...otherGoals] = placesOf("goal");

  const scenery: Piece[] = [];
  kinds.forEach((kind, index) => {
    if (kind !== "open") scenery.push({ kind, row: Math.floor(index / size.width), column: index % size.width });
  });
  for (const [symbol, kind] of bySymbol) if (kind !== "start" && kind !== "goal") symbols[kind] ??= symbol;
  const floor = withNearestGoal({ ...size, kinds, start, goal, otherGoals });
  return { ...floor, picture, scenery, style: { options, betweenNumbers, betweenCells, symbols } };
}

/** A student who walks to `getGoalRow()` and `getGoalColumn()` must be able to earn the marks for the shortest way. */
function withNearestGoal(floor: Floor): Floor {
  const solution = floor.otherGoals.length > 0 ? wayThrough(floor) : undefined;
  if (solution?.status !== "solved") return floor;
  const goal = solution.moves.reduce(neighbour, floor.start);
  return { ...floor, goal, otherGoals: [floor.goal, ...floor.otherGoals].filter((one) => !samePosition(one, goal)) };
}

export function printPicture(picture: GridMaze["picture"], { options, betweenNumbers, betweenCells }: Style): string {
  const numbers = (options.header ?? []).map((name) => (name === "height" ? picture.length : picture[0]?.length));
  const header = numbers.length > 0 ? [numbers.join(betweenNumbers)] : [];
  return `${[...header, ...picture.map((row) => row.join(betweenCells))].join("\n")}\n`;
}

/** A start or goal with no symbol is an open cell, whose place the options give. */
export function printFloor({ kinds, width, height }: Pick<Floor, "kinds" | "width" | "height">, style: Style): string {
  const symbols = kinds.map((kind) => style.symbols[kind] ?? style.symbols.open ?? "");
  const picture = Array.from({ length: height }, (_, row) => symbols.slice(row * width, (row + 1) * width));
  return printPicture(picture, style);
}
