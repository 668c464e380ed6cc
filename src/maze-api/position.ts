export interface Position {
  readonly row: number;
  readonly column: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const DIRECTIONS = ["left", "right", "up", "down"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const OPPOSITE: Record<Direction, Direction> = { left: "right", right: "left", up: "down", down: "up" };

export const CLOCKWISE: Record<Direction, Direction> = { up: "right", right: "down", down: "left", left: "up" };

const OFFSETS: Record<Direction, Position> = {
  left: { row: 0, column: -1 },
  right: { row: 0, column: 1 },
  up: { row: -1, column: 0 },
  down: { row: 1, column: 0 },
};

export function neighbour({ row, column }: Position, direction: Direction): Position {
  const offset = OFFSETS[direction];
  return { row: row + offset.row, column: column + offset.column };
}

/** The direction of the one move that leads from a cell to another, if they are neighbours. */
export function directionBetween(from: Position, to: Position): Direction | undefined {
  return DIRECTIONS.find((direction) => samePosition(neighbour(from, direction), to));
}

/** A rubric's place in a maze of this size. Negative numbers count from the end. */
export function placeIn({ row, column }: Position, { width, height }: Size): Position {
  return { row: row < 0 ? height + row : row, column: column < 0 ? width + column : column };
}

export function isInside({ row, column }: Position, { width, height }: Size): boolean {
  return row >= 0 && row < height && column >= 0 && column < width;
}

export function samePosition(first: Position, second: Position): boolean {
  return first.row === second.row && first.column === second.column;
}

/** Numbers the cells row by row, for use as a key. */
export function cellIndex({ row, column }: Position, { width }: Size): number {
  return row * width + column;
}

/** Every cell, in the order of `cellIndex`. */
export function cellsOf(size: Size): Position[] {
  return Array.from({ length: size.width * size.height }, (_, index) => positionOf(index, size));
}

/** The `cellIndex` of every cell. */
export function cellIndexesOf({ width, height }: Size): number[] {
  return [...Array(width * height).keys()];
}

export function describePosition({ row, column }: Position): string {
  return `row ${row}, column ${column}`;
}

/** "LD" for left and then down. */
export function lettersOf(directions: readonly Direction[]): string {
  return directions.map((direction) => direction.charAt(0).toUpperCase()).join("");
}

/** Anything but the four letters, in either case, is passed over. */
export function directionsFrom(letters: string): Direction[] {
  return [...letters.toLowerCase()].flatMap((letter) => DIRECTIONS.filter((direction) => direction.startsWith(letter)));
}

/** The cell with this `cellIndex`. */
export function positionOf(cell: number, { width }: Size): Position {
  return { row: Math.floor(cell / width), column: cell % width };
}

/** Whether the cell with this `cellIndex` is in an outermost row or column. */
export function isOnBorder(cell: number, size: Size): boolean {
  const { row, column } = positionOf(cell, size);
  return row === 0 || column === 0 || row === size.height - 1 || column === size.width - 1;
}
