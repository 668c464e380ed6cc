import type { Direction } from "../../maze-api/position.js";

export type Canvas = CanvasRenderingContext2D;

const QUARTER_TURNS: Record<Direction, number> = { up: 0, right: 1, down: 2, left: 3 };

/** Fills a shape given as SVG path data, and outlines it if an `edge` is given. */
export function shape(canvas: Canvas, path: string, fill: string, edge?: string): void {
  const outline = new Path2D(path);
  canvas.fillStyle = fill;
  canvas.fill(outline);
  if (edge) line(canvas, outline, edge, 2.5);
}

export function line(canvas: Canvas, path: string | Path2D, colour: string, width: number): void {
  canvas.strokeStyle = colour;
  canvas.lineWidth = width;
  canvas.lineCap = "round";
  canvas.lineJoin = "round";
  canvas.stroke(typeof path === "string" ? new Path2D(path) : path);
}

/** SVG path data for an ellipse. */
export function oval(x: number, y: number, radiusX: number, radiusY: number = radiusX): string {
  const half = (width: number): string => `a${radiusX} ${radiusY} 0 1 0 ${width} 0`;
  return `M${x - radiusX} ${y}${half(2 * radiusX)}${half(-2 * radiusX)}Z`;
}

export function letter(canvas: Canvas, text: string, x: number, y: number, size: number, colour: string): void {
  canvas.font = `700 ${size}px system-ui, sans-serif`;
  canvas.textAlign = "center";
  canvas.textBaseline = "middle";
  canvas.fillStyle = colour;
  canvas.fillText(text, x, y);
}

/** Turns the canvas about its origin, so that what is drawn facing up faces this way. */
export function turnTowards(canvas: Canvas, direction: Direction): void {
  canvas.rotate((QUARTER_TURNS[direction] * Math.PI) / 2);
}

export function contextOf(element: HTMLCanvasElement): Canvas {
  const canvas = element.getContext("2d");
  if (!canvas) throw new Error("This browser cannot draw on a canvas");
  return canvas;
}
