import { canLeave, DOOR_TOWARDS, isLocked } from "../../maze-api/doors/maze.js";
import { neighbour, OPPOSITE, type Position } from "../../maze-api/position.js";
import type { Scene } from "../../maze-api/scene.js";
import { cellsInView, centreOf, cornerOf, type Geometry } from "./geometry.js";
import type { Palette } from "./palette.js";
import { type Canvas, line, shape, turnTowards } from "./pen.js";

const MIN_LABEL_SPACING_PX = 22;

export function drawFloor(canvas: Canvas, geometry: Geometry, palette: Palette): void {
  const { window, cell } = geometry;
  canvas.fillStyle = palette.floor[0];
  canvas.fillRect(window.left, window.top, window.width, window.height);
  canvas.fillStyle = palette.floor[1];
  for (const position of positionsInView(geometry)) {
    if ((position.row + position.column) % 2 === 1) canvas.fillRect(...cornerOf(position, geometry), cell, cell);
  }
}

/** A door locked from both sides is a wall. One locked from one side has an arrow, which points the way it lets through. */
export function drawLocks(canvas: Canvas, scene: Scene, geometry: Geometry, palette: Palette): void {
  const { locks } = scene;
  if (!locks) return;
  const maze = { ...scene, locks };
  for (const position of positionsInView(geometry)) {
    for (const direction of ["up", "right", "down", "left"] as const) {
      if (!isLocked(maze, position, DOOR_TOWARDS[direction])) continue;
      const isOneWay = canLeave(maze, neighbour(position, direction), OPPOSITE[direction]);
      canvas.save();
      canvas.translate(...centreOf(position, geometry));
      turnTowards(canvas, direction);
      canvas.scale(geometry.cell / 100, geometry.cell / 100);
      if (isOneWay) {
        line(canvas, "M-50 -50H-24M24 -50H50", palette.lock, 4);
        shape(canvas, "M-15 -60H15L0 -36Z", palette.lock);
      } else {
        line(canvas, "M-50 -50H50", palette.lock, 10);
      }
      canvas.restore();
    }
  }
}

/** Row and column numbers, thinned out where the cells are small. */
export function drawNumbers(canvas: Canvas, geometry: Geometry, palette: Palette): void {
  const { window, cell, ratio } = geometry;
  const step = [1, 2, 5, 10, 20, 50, 100].find((count) => count * cell >= MIN_LABEL_SPACING_PX * ratio) ?? 200;
  const [first, last] = cellsInView(geometry);
  canvas.font = `${11 * ratio}px system-ui, sans-serif`;
  canvas.fillStyle = palette.label;
  canvas.textBaseline = "middle";
  canvas.textAlign = "center";
  for (let column = Math.ceil(first.column / step) * step; column <= last.column; column += step) {
    const [x] = centreOf({ row: 0, column }, geometry);
    if (x >= window.left && x <= window.left + window.width)
      canvas.fillText(String(column), x, window.top - 10 * ratio);
  }
  canvas.textAlign = "right";
  for (let row = Math.ceil(first.row / step) * step; row <= last.row; row += step) {
    const [, y] = centreOf({ row, column: 0 }, geometry);
    if (y >= window.top && y <= window.top + window.height) canvas.fillText(String(row), window.left - 5 * ratio, y);
  }
}

function* positionsInView(geometry: Geometry): Generator<Position> {
  const [first, last] = cellsInView(geometry);
  for (let row = first.row; row <= last.row; row++) {
    for (let column = first.column; column <= last.column; column++) yield { row, column };
  }
}
