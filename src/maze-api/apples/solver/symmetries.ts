import { cellIndex, positionOf } from "../../position.js";
import type { Level } from "../level.js";
import { type Grid, type Spot, WALL } from "./grid.js";

/** Each spot's image. */
export type Symmetry = Int32Array;

/** The turns and mirrorings that leave the tunnels, the stores and these apples as they are. The first changes nothing. */
export function symmetriesOf(level: Level, grid: Grid, apples: readonly Spot[]): Symmetry[] {
  const positions = grid.cells.slice(1).map((cell) => positionOf(cell, level));
  const [rows, columns] = [positions.map(({ row }) => row), positions.map(({ column }) => column)];
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  const [lastRow, lastColumn] = [Math.max(...rows) - top, Math.max(...columns) - left];
  const candidates = Array.from({ length: lastRow === lastColumn ? 8 : 4 }, (_, kind) => {
    const images = positions.map(({ row, column }) => {
      const down = kind & 1 ? lastRow - (row - top) : row - top;
      const across = kind & 2 ? lastColumn - (column - left) : column - left;
      const image = kind & 4 ? { row: top + across, column: left + down } : { row: top + down, column: left + across };
      return grid.spotOf(cellIndex(image, level));
    });
    return Int32Array.from([WALL, ...images]);
  });
  const keeps = (images: Symmetry, spots: readonly Spot[]): boolean =>
    spots.every((spot) => spots.includes(images[spot] ?? WALL));
  return candidates.filter(
    (images) => !images.includes(WALL, 1) && keeps(images, grid.stores) && keeps(images, apples),
  );
}
