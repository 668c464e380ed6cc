import type { MazeFile, Trace } from "../maze-api/trace.js";
import type { Limits } from "./limits.js";
import type { CompileProblem, Program } from "./program.js";

export interface RunRequest {
  readonly maze?: MazeFile;
  /** Standard input. A program that reads past its end is stopped as waiting. */
  readonly input: string;
  readonly seed: number;
  readonly limits: Limits;
}

export interface Executable {
  /** One run at a time. Each starts from nothing. */
  run(request: RunRequest): Promise<Trace>;
  close(): void;
}

export type Compilation =
  | { readonly kind: "compiled"; readonly executable: Executable }
  | { readonly kind: "rejected"; readonly problems: readonly CompileProblem[] };

export interface Isolation {
  readonly runtime: string;
  /** The layers that stand between a program and this machine. */
  readonly layers: readonly string[];
  readonly warning?: string;
}

export interface RuntimeOptions {
  readonly jobs: number;
  readonly jail: "auto" | "required" | "off";
}

/** Compiles and runs one family of languages. What the student did is a value; an exception is a fault of ours. */
export interface Runtime {
  /** Names the outside tools that this program gets, whose change makes its earlier runs stale. */
  identity(program: Program): Promise<string>;
  isolation(): Promise<Isolation>;
  /** For a process that grades one student: starts what the first compilation will need. A failure shows then. */
  warmUp(): void;
  compile(program: Program): Promise<Compilation>;
  close(): void;
}

/** This machine lacks something that the runtime needs. Trying again cannot help; the message says what does. */
export class SetupError extends Error {
  constructor(message: string) {
    super(message);
    this.name = "SetupError";
  }
}
