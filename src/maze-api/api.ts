import { DIRECTIONS, type Direction } from "./position.js";

export type Value = number | boolean | string;
export type ValueType = "int" | "boolean" | "string";

/** One method of the student's `Maze`. The Java stub, the JS stub and the typings all follow from these. */
export interface ApiMethod {
  readonly name: string;
  readonly parameters: readonly { readonly name: string; readonly type: ValueType }[];
  readonly returns: ValueType | "void";
  /** Set on the methods that change the maze. Every other method is a query. */
  readonly direction?: Direction;
  /** It tells of more than the walker can see, so a rubric has to allow it. */
  readonly needsFullView?: boolean;
  readonly doc: string;
}

export interface Call {
  readonly method: string;
  readonly args?: readonly Value[];
}

export const MOVE_METHODS: Record<Direction, string> = {
  left: "moveLeft",
  right: "moveRight",
  up: "moveUp",
  down: "moveDown",
};

const DIRECTION_BY_METHOD = new Map<string, Direction>(DIRECTIONS.map((way) => [MOVE_METHODS[way], way]));

export function directionOf(call: Call): Direction | undefined {
  return DIRECTION_BY_METHOD.get(call.method);
}

export function moveMethods(returns: "void" | "boolean", doc: (direction: Direction) => string): ApiMethod[] {
  return DIRECTIONS.map((direction) => ({
    name: MOVE_METHODS[direction],
    parameters: [],
    returns,
    direction,
    doc: doc(direction),
  }));
}

export function query(name: string, returns: ValueType, doc: string): ApiMethod {
  return { name, parameters: [], returns, doc };
}

/** A query without arguments. Its answer can be sent along with each move, which saves the guest a round trip. */
export function isPlainQuery(method: ApiMethod): boolean {
  return method.direction === undefined && method.parameters.length === 0;
}
