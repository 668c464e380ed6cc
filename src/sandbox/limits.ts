/** The limits that a rubric can set. Each has its effect described in docs/limits.md. */
export interface RubricLimits {
  readonly calls: number;
  readonly moves: number;
  /** Steps of computation: turns of loops and calls. Counted, so the same on every machine. */
  readonly fuel: number;
  readonly memoryMb: number;
  /** Output beyond this is dropped. It never fails a run. */
  readonly outputCharacters: number;
  /** What a program may keep in the files that it writes, where it has any. */
  readonly filesMb: number;
  /** Only a backstop, for work inside one library call. */
  readonly wallMs: number;
}

/**
 * What one run may use. Calls, fuel, library work and time are there to end a program that gets nowhere, so they start
 * afresh whenever the walker makes a move that it has not made from that cell before.
 */
export interface Limits extends RubricLimits {
  readonly callsInAll: number;
  readonly fuelInAll: number;
  /** For copying and searching inside library calls, by its size. It is apart from fuel, and grows with it. */
  readonly libraryWork: number;
}

const DEFAULTS: RubricLimits = {
  calls: 100_000,
  moves: 10_000,
  fuel: 10_000_000,
  memoryMb: 128,
  outputCharacters: 65_536,
  filesMb: 8,
  wallMs: 5_000,
};

/** Enough to redraw a 53 by 53 board after each of 300 moves, with several calls for each cell. */
const FUEL_IN_ALL = 500_000_000;
/** A whole run may take this many times `wallMs`. */
export const WALL_TIMES_IN_ALL = 6;

/** Calls and fuel that a rubric sets may be part of what it marks, so they hold for the whole run. */
export function limitsWith(given: Partial<RubricLimits> = {}): Limits {
  return {
    ...DEFAULTS,
    ...given,
    // Each call burns fuel, so by default the fuel runs out before the calls do.
    callsInAll: given.calls ?? FUEL_IN_ALL,
    fuelInAll: given.fuel ?? FUEL_IN_ALL,
    libraryWork: Math.max(DEFAULTS.fuel, given.fuel ?? 0),
  };
}

/** What a plain search may need for each cell of a large maze, with room to spare. */
const PER_CELL = { calls: 100, moves: 10, fuel: 2_000, outputCharacters: 30, memoryMb: 1 / 2_000 };

/** The limits for a maze of any size. Those that the rubric does not set grow with it. */
export function limitsForCells(cells: number, given: Partial<RubricLimits> = {}): Limits {
  const grown = (key: keyof typeof PER_CELL): number =>
    given[key] ?? Math.max(DEFAULTS[key], Math.ceil(cells * PER_CELL[key]));
  const usual = limitsWith(given);
  const fuel = grown("fuel");
  return {
    ...usual,
    calls: grown("calls"),
    moves: grown("moves"),
    outputCharacters: grown("outputCharacters"),
    memoryMb: grown("memoryMb"),
    fuel,
    fuelInAll: given.fuel ?? Math.max(usual.fuelInAll, 2 * fuel),
    libraryWork: Math.max(usual.libraryWork, fuel),
    wallMs: given.wallMs ?? Math.ceil(DEFAULTS.wallMs * Math.max(1, fuel / DEFAULTS.fuel)),
  };
}

/** Whether they leave a plain search of so many cells the usual room. */
export function haveRoomForCells(limits: Limits, cells: number): boolean {
  return (["calls", "fuel"] as const).every((key) => limits[key] >= cells * PER_CELL[key]);
}

export const DEFAULT_LIMITS: Limits = limitsWith();

export const COMPILE_WALL_MS = 20_000;
export const COMPILE_MEMORY_MB = 512;
/** How long a runtime's process or thread may take to start. Missing this is our fault, never the student's. */
export const START_WALL_MS = 60_000;
