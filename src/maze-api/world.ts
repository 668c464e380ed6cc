import type { ApiMethod, Call, Value } from "./api.js";
import type { Position } from "./position.js";
import type { Scene } from "./scene.js";

export const HALT_CODES = ["left-maze", "hit-yubaba", "bad-call", "wrong-maze-name"] as const;

/** A call that the world does not survive, such as a step off the edge. */
export interface Halt {
  readonly code: (typeof HALT_CODES)[number];
  readonly message: string;
}

export interface Step<State> {
  readonly state: State;
  readonly answer?: Value;
  readonly halt?: Halt;
}

/** The rules of one kind of maze. States are immutable and hold their maze, so every method is a pure function. */
export interface World<State = unknown> {
  readonly name: string;
  /** What makes `isDone()` true, in words that can follow "before" or "after". */
  readonly aim: string;
  readonly api: readonly ApiMethod[];
  /** Whether a file looks like one of this world's mazes, valid or not. */
  recognises(text: string): boolean;
  /** Gives the state before the first move, or throws a `FormatError`. */
  parse(text: string): State;
  print(state: State): string;
  step(state: State, call: Call): Step<State>;
  /** Where the one who is steered stands. */
  position(state: State): Position;
  isDone(state: State): boolean;
  scene(state: State): Scene;
}
