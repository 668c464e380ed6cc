import type { ValueType } from "../../../maze-api/api.js";

export interface ModuleInfo {
  readonly path: string;
  /** Each specifier that names a file of the submission, with that module's index. */
  readonly imports: readonly (readonly [string, number])[];
  /** It uses `await` outside any function. */
  readonly waits: boolean;
  readonly isProvided?: boolean;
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
  readonly args?: readonly string[];
  /** How many lines standard input has, where it has an end. */
  readonly inputLines?: number;
  /** Absent for a program that may use no file. */
  readonly files?: readonly { readonly path: string; readonly text: string }[];
  readonly filesBytes: number;
  readonly seed: number;
  readonly clockMs: number;
  /** The fuel, as the engine counts it. */
  readonly pollsAllowed: number;
  readonly outputCharacters: number;
}

/**
 * The layout of the 32-bit integers that guest and host share. Calls without arguments travel here, since making and
 * parsing text for them took most of a run's time. The guest queues a method and a site for each; the host writes its reply.
 */
export const QUEUE_LENGTH_AT = 0;
export const REPLY_AT = 1;
export const QUEUE_AT = 64;
export const MAILBOX_LENGTH = 1024;
/** Set once the run is over. */
export const IS_OVER_AT = QUEUE_AT - 1;
/** How often the engine has asked whether to stop: the guest's only measure of the work done. */
export const POLLS_AT = QUEUE_AT - 2;
/** Set while the guest turns a value into text for printing. */
export const IS_FORMATTING_AT = QUEUE_AT - 3;
