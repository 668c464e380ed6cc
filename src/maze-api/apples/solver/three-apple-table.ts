import type { Budget } from "./budget.js";
import { type Grid, type Spot, WALL } from "./grid.js";
import { OUT_OF_REACH, Walker } from "./walker.js";

/**
 * Where any three apples can be, and the mouse with them, found by playing the level with only three. Taking apples away
 * never makes a level harder, so a position with a trio that is not in the table is on no solution.
 */
export class ThreeAppleTable {
  /** For a mouse's spot and two apples' bits, the bit set of the third apples that go with them. */
  readonly #thirds: Int32Array;
  readonly #grid: Grid;
  readonly #budget: Budget;
  readonly #bitOf: Int32Array;
  readonly #bits: number;
  readonly #words: number;

  constructor(grid: Grid, usable: readonly Spot[], budget: Budget) {
    this.#grid = grid;
    this.#budget = budget;
    this.#bits = usable.length;
    this.#words = Math.ceil(usable.length / 32);
    this.#bitOf = new Int32Array(grid.size).fill(-1);
    for (const [bit, spot] of usable.entries()) this.#bitOf[spot] = bit;
    this.#thirds = budget.replacement(new Int32Array(0), grid.size * this.#bits ** 2 * this.#words);
  }

  /** Adds all that pushes or pulls lead to, from any three of `apples` with the mouse on any of `mice`. */
  fill(by: "pushing" | "pulling", apples: readonly Spot[], mice: readonly Spot[]): this {
    const grid = this.#grid;
    const walker = new Walker(grid);
    const hasApple = new Uint8Array(grid.size);
    const stack: Spot[] = [];
    const drain = (): void => {
      while (stack.length > 0) {
        const [mouse = WALL, ...trio] = stack.splice(-4);
        const [first = WALL, second = WALL, third = WALL] = trio;
        if (this.#has(mouse, first, second, third) || trio.includes(mouse)) continue;
        for (const apple of trio) hasApple[apple] = 1;
        this.#budget.steps += walker.walk(mouse, hasApple) + 6 * grid.size;
        this.#budget.check();
        this.#mark(walker.distances, first, second, third);
        for (const [index, from] of trio.entries()) {
          for (let way = 0; way < 4; way++) {
            const to = grid.step(from, way);
            const [before, after] = by === "pushing" ? [grid.step(from, way ^ 1), from] : [to, grid.step(to, way)];
            if (walker.distances[before] === OUT_OF_REACH || this.#bitOf[to] === -1 || hasApple[to]) continue;
            if (after !== WALL) stack.push(after, to, trio[(index + 1) % 3] ?? WALL, trio[(index + 2) % 3] ?? WALL);
          }
        }
        for (const apple of trio) hasApple[apple] = 0;
      }
    };
    for (const first of apples) {
      for (const second of apples.filter((spot) => spot > first)) {
        for (const third of apples.filter((spot) => spot > second)) {
          for (const mouse of mice) stack.push(mouse, first, second, third);
          drain();
        }
      }
    }
    return this;
  }

  /** Whether every trio with the apple that has moved to `to` is in the table. `bits` is the placing after that move. */
  allows(mouse: Spot, apples: Int32Array, moved: number, to: Spot, bits: Int32Array): boolean {
    const words = this.#words;
    const row = (mouse * this.#bits + (this.#bitOf[to] ?? 0)) * this.#bits;
    for (let apple = 0; apple < apples.length; apple++) {
      if (apple === moved) continue;
      const offset = (row + (this.#bitOf[apples[apple] ?? WALL] ?? 0)) * words;
      for (let word = 0; word < words; word++)
        if ((bits[word] ?? 0) & ~(this.#thirds[offset + word] ?? 0)) return false;
    }
    return true;
  }

  #has(mouse: Spot, first: Spot, second: Spot, third: Spot): boolean {
    const bit = this.#bitOf[third] ?? 0;
    return ((this.#thirds[this.#offsetOf(mouse, first, second) + (bit >> 5)] ?? 0) & (1 << bit)) !== 0;
  }

  /** A pair also goes with its own two bits, since a placing has those too. */
  #mark(distances: Int32Array, ...trio: Spot[]): void {
    const stride = this.#bits * this.#bits * this.#words;
    const thirds = this.#thirds;
    const bits = new Int32Array(this.#words);
    for (const apple of trio) {
      const bit = this.#bitOf[apple] ?? 0;
      bits[bit >> 5] = (bits[bit >> 5] ?? 0) | (1 << bit);
    }
    for (const first of trio) {
      for (const second of trio) {
        for (let word = 0; first !== second && word < bits.length; word++) {
          const offset = this.#offsetOf(WALL, first, second) + word;
          const marks = bits[word] ?? 0;
          for (let mouse = 1; marks !== 0 && mouse < distances.length; mouse++) {
            if (distances[mouse] === OUT_OF_REACH) continue;
            thirds[offset + mouse * stride] = (thirds[offset + mouse * stride] ?? 0) | marks;
          }
        }
      }
    }
  }

  #offsetOf(mouse: Spot, first: Spot, second: Spot): number {
    return ((mouse * this.#bits + (this.#bitOf[first] ?? 0)) * this.#bits + (this.#bitOf[second] ?? 0)) * this.#words;
  }
}
