// What measures a QuickJS engine from outside: its memory, and the work inside its own functions.

const PAGE_BYTES = 65_536;
const PAGES_PER_MB = 16;
/** For one allocation, the engine asks this often, each time with less to spare. */
const TRIES_TO_GROW = 3;
/** About a millisecond's worth. */
const WORK_PER_REPORT = 2 ** 19;

export class CappedMemory extends WebAssembly.Memory {
  /** Stays set, even if a smaller request is granted later: the program has met a failure by then. */
  refused = false;
  /** Whether what was refused was within the cap, and so was more than the host had. */
  isHostShort = false;
  readonly #maximumPages: number;
  #refusalsInARow = 0;

  constructor(initialMb: number, maximumMb: number) {
    super({ initial: initialMb * PAGES_PER_MB, maximum: maximumMb * PAGES_PER_MB });
    this.#maximumPages = maximumMb * PAGES_PER_MB;
  }

  override grow(pages: number): number {
    try {
      const before = super.grow(pages);
      this.#refusalsInARow = 0;
      return before;
    } catch (error) {
      if (++this.#refusalsInARow === TRIES_TO_GROW) {
        this.refused = true;
        this.isHostShort ||= this.buffer.byteLength / PAGE_BYTES + Math.floor(pages) <= this.#maximumPages;
      }
      throw error;
    }
  }
}

/** The other side of the counter that scripts/count-library-work.mjs builds into the engine. */
export class WorkCounter {
  left: { value: number } = { value: 0 };
  listener: ((units: number) => void) | undefined;

  refill(): void {
    this.left.value = WORK_PER_REPORT;
  }

  report(): void {
    const units = WORK_PER_REPORT - this.left.value;
    this.refill();
    this.listener?.(units);
  }
}
