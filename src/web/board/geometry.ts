import type { Position, Size } from "../../maze-api/position.js";

interface Box extends Size {
  readonly left: number;
  readonly top: number;
}

/** Where the cells lie on the canvas. All is in whole device pixels, so that edges are sharp. */
export interface Geometry {
  readonly cell: number;
  /** The corner of row 0, column 0, which in a close-up may lie outside the window. */
  readonly left: number;
  readonly top: number;
  /** The part of the canvas through which the maze is seen. */
  readonly window: Box;
  /** Device pixels for one CSS pixel. */
  readonly ratio: number;
}

interface Room extends Size {
  readonly ratio: number;
  /** In CSS pixels, as are the next two. */
  readonly minCellPx: number;
  readonly maxCellPx: number;
  /** Kept free above and to the left, for the numbers. */
  readonly gutterPx: number;
}

const MARGIN_PX = 4;

/** Fits the maze into the room. One that would get too small is shown in part, around `focus`. */
export function layOut(maze: Size, room: Room, focus: Position): Geometry {
  const { ratio } = room;
  const [before, after] = [Math.round((room.gutterPx + MARGIN_PX) * ratio), Math.round(MARGIN_PX * ratio)];
  const [freeWidth, freeHeight] = [room.width - before - after, room.height - before - after];
  const fitting = Math.min(freeWidth / maze.width, freeHeight / maze.height, room.maxCellPx * ratio);
  const cell = Math.max(1, Math.floor(Math.max(fitting, room.minCellPx * ratio)));
  const axis = (cells: number, free: number, centre: number): [start: number, length: number, origin: number] => {
    const length = Math.max(1, Math.min(cells * cell, free));
    const start = before + Math.floor((free - length) / 2);
    const scrolled = Math.max(0, Math.min(cells * cell - length, (centre + 0.5) * cell - length / 2));
    return [start, length, start - Math.round(scrolled)];
  };
  const [windowLeft, width, left] = axis(maze.width, freeWidth, focus.column);
  const [windowTop, height, top] = axis(maze.height, freeHeight, focus.row);
  return { cell, left, top, ratio, window: { left: windowLeft, top: windowTop, width, height } };
}

export function cornerOf({ row, column }: Position, { cell, left, top }: Geometry): [x: number, y: number] {
  return [Math.round(left + column * cell), Math.round(top + row * cell)];
}

export function centreOf({ row, column }: Position, { cell, left, top }: Geometry): [x: number, y: number] {
  return [left + (column + 0.5) * cell, top + (row + 0.5) * cell];
}

/** The first and the last cell that can be seen. */
export function cellsInView({ cell, left, top, window }: Geometry): [first: Position, last: Position] {
  const at = (x: number, y: number): Position => ({
    row: Math.floor((y - top) / cell),
    column: Math.floor((x - left) / cell),
  });
  return [at(window.left, window.top), at(window.left + window.width - 1, window.top + window.height - 1)];
}
