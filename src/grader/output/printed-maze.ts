import { DOORS, MAX_DOOR_MAZE_SIDE } from "../../maze-api/doors/maze.js";
import { tileAt } from "../../maze-api/doors/maze-file.js";
import { isTileOf } from "../../maze-api/doors/summary.js";
import { landmarks } from "../../maze-api/doors/world.js";
import { cellIndex, isInside, type Position } from "../../maze-api/position.js";
import { drawScene } from "../findings/drawing.js";
import type { Printout } from "./trials.js";

/** Draws the maze that a program printed, with `?` for each tile that it left out. */
export function drawPrintout({ summary, size: n }: Printout, focus?: Position): string[] | undefined {
  if (n === 0 || n > MAX_DOOR_MAZE_SIDE) return undefined;
  const size = { width: n, height: n };
  const inside = summary.tiles.filter((tile) => tile.locks !== undefined && isInside(tile, size));
  const printed = new Map(inside.map((tile) => [cellIndex(tile, size), tile.locks]));
  const locks = Array.from({ length: n * n }, (_, index) => printed.get(index) ?? DOORS.join(""));
  const gaps = locks.flatMap((_, index) =>
    printed.has(index) ? [] : [{ ...tileAt(index, n), symbol: "?", meaning: "not printed" }],
  );
  const scenery = landmarks(summary).filter((piece) => isTileOf(piece, n));
  return drawScene({ ...size, locks, scenery, pieces: [] }, [], gaps, focus);
}
