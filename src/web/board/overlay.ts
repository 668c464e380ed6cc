import { type Direction, neighbour, type Position } from "../../maze-api/position.js";
import { centreOf, cornerOf, type Geometry } from "./geometry.js";
import type { Palette } from "./palette.js";
import { type Canvas, line, oval, shape } from "./pen.js";

/** A way that the program could have gone. */
export type Guide = "required" | "shortest";

/** The way taken is a solid line, and a guide is dotted. */
export interface Trail {
  readonly kind: "taken" | Guide;
  readonly cells: readonly Position[];
}

/** A mistake is a cross, and the cell where the move should have led is a ring. */
export interface Marker extends Position {
  readonly kind: "mistake" | Guide;
}

/** A try at a move that was blocked. It is a bar on that side of the cell. */
export interface Bump extends Position {
  readonly direction: Direction;
}

export function drawBumps(canvas: Canvas, bumps: readonly Bump[], geometry: Geometry, palette: Palette): void {
  const path = new Path2D();
  for (const bump of bumps) {
    const [x, y] = centreOf(bump, geometry);
    const { row, column } = neighbour({ row: 0, column: 0 }, bump.direction);
    const [out, along] = [0.42 * geometry.cell, 0.24 * geometry.cell];
    path.moveTo(x + column * out - row * along, y + row * out - column * along);
    path.lineTo(x + column * out + row * along, y + row * out + column * along);
  }
  const width = Math.max(geometry.cell * 0.09, geometry.ratio);
  line(canvas, path, palette.halo, width * 1.7);
  line(canvas, path, palette.mistake, width);
}

export function drawTrail(canvas: Canvas, { kind, cells }: Trail, geometry: Geometry, palette: Palette): void {
  const path = new Path2D();
  const drawn = new Set<string>();
  // A program caught in a loop walks the same two cells thousands of times, and stroking that is slow.
  let isJoined = false;
  cells.forEach((to, index) => {
    const from = cells[index - 1];
    if (!from) return;
    const key = `${from.row + to.row} ${from.column + to.column}`;
    if (drawn.has(key)) {
      isJoined = false;
      return;
    }
    drawn.add(key);
    if (!isJoined) path.moveTo(...centreOf(from, geometry));
    path.lineTo(...centreOf(to, geometry));
    isJoined = true;
  });
  const width = Math.max(geometry.cell * 0.1, 1.5 * geometry.ratio);
  canvas.save();
  if (kind === "taken") {
    canvas.globalAlpha = 0.75;
    line(canvas, path, palette.taken, width * 2.2);
  } else {
    canvas.setLineDash([0, Math.max(geometry.cell / 4, width * 2.5)]);
    line(canvas, path, palette.halo, width * 1.5);
    line(canvas, path, palette[kind], width);
  }
  canvas.restore();
}

export function drawMarker(canvas: Canvas, marker: Marker, geometry: Geometry, palette: Palette): void {
  // On a large maze a marker outgrows its cell, so that it can still be found.
  const size = Math.max(geometry.cell, 22 * geometry.ratio);
  const [x, y] = cornerOf(marker, geometry);
  canvas.save();
  canvas.translate(x - (size - geometry.cell) / 2, y - (size - geometry.cell) / 2);
  canvas.scale(size / 100, size / 100);
  if (marker.kind !== "mistake") {
    line(canvas, oval(50, 50, 36), palette.halo, 12);
    line(canvas, oval(50, 50, 36), palette[marker.kind], 7);
  } else {
    line(canvas, "M5 5H95V95H5Z", palette.mistake, 6);
    shape(canvas, oval(78, 22, 21), palette.mistake);
    line(canvas, "M70 14L86 30M86 14L70 30", palette.halo, 6);
  }
  canvas.restore();
}
