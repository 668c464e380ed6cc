export interface SearchLimits {
  /** Counted work, so the same on every machine. */
  readonly maxSteps?: number;
  readonly maxBytes?: number;
  /** Asked every few milliseconds. The engine has no clock of its own. */
  readonly isOutOfTime?: () => boolean;
}

export type SearchLimit = "steps" | "memory" | "time";

const DEFAULT_MAX_BYTES = 256 * 2 ** 20;
const STEPS_BETWEEN_CLOCK_READINGS = 500_000;

export class OverBudget extends Error {
  readonly limit: SearchLimit;

  constructor(limit: SearchLimit) {
    super(`The search ran out of ${limit}`);
    this.limit = limit;
  }
}

/** What a search has used. Going over a limit throws `OverBudget`. */
export class Budget {
  steps = 0;
  readonly #limits: SearchLimits;
  #bytes = 0;
  #nextReading = 0;

  constructor(limits: SearchLimits) {
    this.#limits = limits;
  }

  check(): void {
    if (this.steps > (this.#limits.maxSteps ?? Infinity)) throw new OverBudget("steps");
    if (this.steps < this.#nextReading) return;
    this.#nextReading = this.steps + STEPS_BETWEEN_CLOCK_READINGS;
    if (this.#limits.isOutOfTime?.()) throw new OverBudget("time");
  }

  /** An empty array to take the place of `old`. For a moment both exist, and that counts. */
  replacement(old: Int32Array, length: number): Int32Array<ArrayBuffer> {
    if (this.#bytes + 4 * length > (this.#limits.maxBytes ?? DEFAULT_MAX_BYTES)) throw new OverBudget("memory");
    this.#bytes += 4 * (length - old.length);
    return new Int32Array(length);
  }

  /** A longer copy. */
  grown(old: Int32Array): Int32Array<ArrayBuffer> {
    const longer = this.replacement(old, Math.max(4096, Math.ceil(old.length * 1.5)));
    longer.set(old);
    return longer;
  }
}
