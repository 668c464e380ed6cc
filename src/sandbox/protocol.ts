import type { Value } from "../maze-api/api.js";
import type { LimitName, Stream } from "../maze-api/trace.js";

/**
 * What a guest says to the referee, the same in every language. Messages travel in batches: a guest keeps those that
 * need no answer until it has one that does. The second field is always the site, packed by `packSite`.
 */
export type Message =
  | readonly [method: number, site: number, ...args: Value[]]
  /** Comes just before a move or a turn, with the site at which each of the student's methods stands, innermost first. */
  | readonly ["stack", site: number, ...stack: number[]]
  /** `isForSolve` is set where the guest opens the maze itself, to pass it to the program. */
  | readonly ["open", site: number, name: string, isForSolve?: boolean]
  | readonly ["made", site: number, name: string]
  /** Asks for all answers of a fixed method: the maze's width, a space, and then 0 or 1 for each cell. */
  | readonly ["table", site: number, method: number]
  | readonly [Stream, site: number, text: string]
  /** With no input left, the first ends the run as waiting, and the second is answered with false. */
  | readonly ["read" | "read-or-end", site: number]
  | readonly ["cut" | "returned" | "waiting" | "no-entry", site: number]
  | readonly ["exited", site: number, code: number]
  | readonly ["crashed", site: number, error: string, ...stack: number[]]
  | readonly ["limit", site: number, limit: LimitName]
  | readonly ["forbidden", site: number, what: string];

/** The answer to a batch's last message, then those to the world's plain queries. No reply means that the run is over. */
export type Reply = readonly [answer: Value, ...known: Value[]];

/** A guest stops reporting the objects of a class after this many. Each guest has the same figure. */
export const MAX_COUNTED_OBJECTS = 1_000;
/** A guest reports no more of a stack than this. Each guest has the same figure. */
export const MAX_STACK_SITES = 8;
export const NO_SITE = 0;
const LINES_PER_FILE = 2 ** 19;

export function packSite(fileIndex: number, line: number): number {
  // A line that a program has made up must not spill into the next file's numbers.
  return fileIndex * LINES_PER_FILE + (line & (LINES_PER_FILE - 1));
}

export function unpackSite(site: number): { fileIndex: number; line: number } {
  return { fileIndex: Math.floor(site / LINES_PER_FILE), line: site % LINES_PER_FILE };
}

/**
 * So many first looks at the clock move it by a millisecond, so that any two early readings differ, as programs that
 * divide by the time taken expect. Each guest has the same figures.
 */
export const SLOW_LOOKS = 100;
export const QUICK_LOOK_MS = 0.001;

/** The fixed clock starts in 2020, and moves with the seed because programs seed their randomness from it. */
export function clockStartMs(seed: number): number {
  return Date.UTC(2020, 0, 1) + seed * 1000;
}
