/** What one run may use. Each has its effect described in docs/limits.md. */
export interface Limits {
  readonly calls: number;
  readonly moves: number;
  /** Steps of computation: turns of loops and calls. Counted, so the same on every machine. */
  readonly fuel: number;
  readonly memoryMb: number;
  /** Output beyond this is dropped. It never fails a run. */
  readonly outputCharacters: number;
  /** Only a backstop, for work inside a library call, which burns no fuel. */
  readonly wallMs: number;
}

export const DEFAULT_LIMITS: Limits = {
  calls: 100_000,
  moves: 10_000,
  fuel: 10_000_000,
  memoryMb: 128,
  outputCharacters: 65_536,
  wallMs: 5_000,
};

export const COMPILE_WALL_MS = 20_000;
export const COMPILE_MEMORY_MB = 512;
/** How long a JVM or a worker may take to start. Missing this is our fault, never the student's. */
export const START_WALL_MS = 60_000;
