import type { LimitName } from "../../maze-api/trace.js";
import type { Limits } from "../../sandbox/limits.js";
import { QUICK_LOOK_MS, SLOW_LOOKS } from "../../sandbox/protocol.js";

/** So many bytecodes are one step of fuel. A plain search then burns less than in Java or JS, which leaves room for classes. */
const BYTECODES_PER_STEP = 3;
/** A prime, so that a loop is not always met at the same place. */
const BYTECODES_PER_POLL = 9_973;
/** About a millisecond's worth. */
const WORK_PER_POLL = 2 ** 20;
/** The units of work for each step of the limit on library work. The default then lasts several seconds. */
const WORK_PER_STEP = 500;
const WORK_PER_LIBRARY_BYTECODE = 8;
/** As a call into Java's library does. It takes far longer than its bytecodes say. */
const STEPS_PER_SYSTEM_CALL = 10;

/** A program that keeps looking at the clock within so many bytecodes is doing nothing else. */
const BYTECODES_OF_A_WAIT = 24;
const LOOKS_OF_A_WAIT = 50;

/** The other side of the counters that scripts/count-python-work.mjs builds into CPython. */
interface Counters {
  readonly bytecodes: { value: number };
  readonly work: { value: number };
}

/** One run's fuel, library work and clock. All three follow from counts, so they are the same on every machine. */
export class Meter {
  readonly #counters: Counters;
  readonly #limits: Limits;
  #bytecodes = 0;
  #steps = 0;
  #stepsAtRefuel = 0;
  #work = 0;
  #elapsedMs = 0;
  #looks = 0;
  #closeLooks = 0;
  #bytecodesAtLook = 0;

  constructor(counters: Counters, limits: Limits) {
    this.#counters = counters;
    this.#limits = limits;
    counters.bytecodes.value = BYTECODES_PER_POLL;
    counters.work.value = WORK_PER_POLL;
  }

  /** Much of the standard library is written in Python, and its bytecodes are library work too. */
  poll(isInProgram: boolean): LimitName | undefined {
    const { bytecodes, work } = this.#counters;
    if (bytecodes.value < 0) {
      this.#bytecodes += BYTECODES_PER_POLL - bytecodes.value;
      bytecodes.value = BYTECODES_PER_POLL;
      if (isInProgram) this.#steps += BYTECODES_PER_POLL / BYTECODES_PER_STEP;
      else this.#work += BYTECODES_PER_POLL * WORK_PER_LIBRARY_BYTECODE;
    }
    this.#work += WORK_PER_POLL - work.value;
    work.value = WORK_PER_POLL;
    const { fuel, fuelInAll, libraryWork } = this.#limits;
    if (fuelInAll > fuel && this.#steps > fuelInAll) return "fuel-in-all";
    const isEmpty = this.#steps - this.#stepsAtRefuel > fuel || this.#steps > Math.max(fuel, fuelInAll);
    // A quarter of the library work takes longer than all the fuel does, so such a loop is named after it.
    if (this.#work > (libraryWork * WORK_PER_STEP) / (isEmpty ? 4 : 1)) return "library";
    return isEmpty ? "fuel" : undefined;
  }

  noteSystemCall(bytes = 0): void {
    this.#steps += STEPS_PER_SYSTEM_CALL;
    this.#counters.work.value -= bytes;
  }

  refuel(): void {
    this.#stepsAtRefuel = this.#steps;
    this.#work = 0;
  }

  sleep(ms: number): void {
    this.#elapsedMs += ms;
    this.noteSystemCall();
  }

  /** Moves the clock on by the rule that docs/sandbox.md gives for every language. */
  look(): number {
    const bytecodes = this.#bytecodes + BYTECODES_PER_POLL - this.#counters.bytecodes.value;
    this.#closeLooks = bytecodes - this.#bytecodesAtLook <= BYTECODES_OF_A_WAIT ? this.#closeLooks + 1 : 0;
    this.#bytecodesAtLook = bytecodes;
    this.noteSystemCall();
    const isFar =
      ++this.#looks <= SLOW_LOOKS || this.#closeLooks >= LOOKS_OF_A_WAIT || this.#steps >= this.#limits.fuel / 2;
    this.#elapsedMs += isFar ? 1 : QUICK_LOOK_MS;
    return this.#elapsedMs;
  }
}
