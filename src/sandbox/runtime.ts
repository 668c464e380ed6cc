import pTimeout from "p-timeout";
import type { MazeFile, Trace } from "../maze-api/trace.js";
import { COMPILE_MEMORY_MB, COMPILE_WALL_MS, type Limits } from "./limits.js";
import type { CompileProblem, Program, SourceFile } from "./program.js";

export interface RunRequest {
  readonly maze?: MazeFile;
  /** They follow the maze's name. */
  readonly args?: readonly string[];
  readonly input: string;
  /** A program that reads past the input meets its end. Without this, it is stopped as waiting. */
  readonly inputEnds?: boolean;
  /** All that its file system holds at the start, for a program that has one. */
  readonly files?: readonly SourceFile[];
  readonly seed: number;
  readonly limits: Limits;
}

export function inputLinesOf({ input }: RunRequest): string[] {
  return input === "" ? [] : input.replace(/\n$/, "").split("\n");
}

export interface Executable {
  /**
   * One run at a time. Each starts from nothing. `next` are the very requests that are likely to follow, in order, and
   * a runtime may do some of them at once.
   */
  run(request: RunRequest, next?: readonly RunRequest[]): Promise<Trace>;
  close(): void;
}

export type Compilation =
  /** `usedPaths` are those of the files that turned out to be part of the program. */
  { readonly kind: "compiled"; readonly executable: Executable; readonly usedPaths?: readonly string[] } | Rejection;

export interface Rejection {
  readonly kind: "rejected";
  readonly problems: readonly CompileProblem[];
}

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

/** Languages of one family share a runtime, and one program may mix their files. */
export interface Family {
  /** Of every file that a program can use, data files included. */
  readonly extensions: readonly string[];
  /** Whether its programs run in the jail, where the machine has one. */
  readonly usesJail: boolean;
  start(options: RuntimeOptions): Promise<Runtime>;
}

/** This machine lacks something that the runtime needs. Trying again cannot help; the message says what does. */
export class SetupError extends Error {
  constructor(message: string) {
    super(message);
    this.name = "SetupError";
  }
}

export const COMPILE_TOO_SLOW: Rejection = {
  kind: "rejected",
  problems: [{ limit: "time", message: `The compiler did not finish within ${COMPILE_WALL_MS / 1000} seconds.` }],
};

export const COMPILE_TOO_BIG: Rejection = {
  kind: "rejected",
  problems: [
    { limit: "size", message: `The code is nested too deeply, or needs more than ${COMPILE_MEMORY_MB} MB to compile.` },
  ],
};

export const TIMED_OUT: unique symbol = Symbol("timed out");

/** The work itself goes on after the time is up; the caller ends it. */
export function within<Result>(wallMs: number, work: Promise<Result>): Promise<Result | typeof TIMED_OUT> {
  return pTimeout(work, { milliseconds: Math.max(1, wallMs), fallback: (): typeof TIMED_OUT => TIMED_OUT });
}
