import type { ValueType } from "../../../maze-api/api.js";

export interface ModuleInfo {
  readonly path: string;
  /** Each specifier that names a file of the submission, with that module's index. */
  readonly imports: readonly (readonly [string, number])[];
  /** It uses `await` outside any function. */
  readonly waits: boolean;
}

export interface GuestMethod {
  readonly name: string;
  readonly arity: number;
  readonly hasEffect: boolean;
  readonly returns: ValueType | "void";
}

export interface ProgramSetup {
  readonly modules: readonly ModuleInfo[];
  /** Absent for a program that gets no maze. */
  readonly api?: readonly GuestMethod[];
}

/** All that a guest is told before a run. Of the maze it learns only the name. */
export interface RunSetup {
  readonly mazeName?: string;
  readonly seed: number;
  readonly clockMs: number;
  /** The fuel, as the engine counts it. */
  readonly pollsAllowed: number;
  readonly outputCharacters: number;
}
