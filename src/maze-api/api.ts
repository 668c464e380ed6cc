import { DIRECTIONS, type Direction, type Position, type Size } from "./position.js";

export type Value = number | boolean | string;
export type ValueType = "int" | "boolean" | "string";

/** One method of the student's `Maze`. The Java stub, the JS stub and the typings all follow from these. */
export interface ApiMethod {
  readonly name: string;
  readonly parameters: readonly { readonly name: string; readonly type: ValueType }[];
  readonly returns: ValueType | "void";
  /** Whatever has an effect is sent to the referee at once, and is always kept in the trace. */
  readonly effect: "none" | "move" | "turn";
  /** Of a move that always goes the same way. */
  readonly direction?: Direction;
  /** The world's own name for it, where `name` is a course's. */
  readonly aliasOf?: string;
  /** It says yes or no about a cell, and the answer never changes. A guest may fetch all the answers at once. */
  readonly isFixed?: boolean;
  /** It tells of more than the walker can see, so a rubric has to allow it. */
  readonly needsFullView?: boolean;
  /** Why a call is not allowed, where the world's options rule the method out. */
  readonly refusal?: string;
  readonly doc: string;
}

export interface Call {
  readonly method: string;
  readonly args?: readonly Value[];
}

export const MOVE_METHODS = { left: "moveLeft", right: "moveRight", up: "moveUp", down: "moveDown" } as const;

const DIRECTION_BY_METHOD = new Map<string, Direction>(DIRECTIONS.map((way) => [MOVE_METHODS[way], way]));

/** For the worlds themselves. Everything else learns of a move from its `Step`. */
export function directionOf(call: Call): Direction | undefined {
  return DIRECTION_BY_METHOD.get(call.method);
}

export function moveMethods(returns: "void" | "boolean", doc: (direction: Direction) => string): ApiMethod[] {
  const move = { parameters: [], returns, effect: "move" } as const;
  return DIRECTIONS.map((direction) => ({ ...move, name: MOVE_METHODS[direction], direction, doc: doc(direction) }));
}

export function query(
  name: string,
  returns: ValueType,
  doc: string,
  parameters: ApiMethod["parameters"] = [],
): ApiMethod {
  return { name, parameters, returns, effect: "none", doc };
}

/** A query without arguments. Its answer can be sent along with each move, which saves the guest a round trip. */
export function isPlainQuery(method: ApiMethod): boolean {
  return method.effect === "none" && method.parameters.length === 0;
}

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

export const CELL_PARAMETERS: ApiMethod["parameters"] = [
  { name: "row", type: "int" },
  { name: "column", type: "int" },
];
