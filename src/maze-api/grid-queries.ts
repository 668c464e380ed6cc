import { type ApiMethod, type Call, query } from "./api.js";
import type { Position, Size } from "./position.js";

/** The size and position queries that every world has. */
export const GRID_QUERIES: readonly ApiMethod[] = [
  query("getSize", "int", "The width and height of a square maze. For any other maze, its width."),
  query("getWidth", "int", "The number of columns."),
  query("getHeight", "int", "The number of rows."),
  query("getRow", "int", "The row you are in. The top row is 0."),
  query("getColumn", "int", "The column you are in. The leftmost column is 0."),
];

export function answerGridQuery({ method }: Call, size: Size, position: Position): number {
  switch (method) {
    case "getSize":
    case "getWidth":
      return size.width;
    case "getHeight":
      return size.height;
    case "getRow":
      return position.row;
    case "getColumn":
      return position.column;
    default:
      throw new Error(`This world has no method named ${method}`);
  }
}
