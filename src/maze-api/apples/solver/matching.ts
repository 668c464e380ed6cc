import type { Budget } from "./budget.js";
import { type Grid, NO_WAY, type Spot, WALL } from "./grid.js";

/**
 * The fewest pushes that give each apple an end of its own, were no apple in another's way: the Hungarian method.
 * Rows are apples and columns are ends, both from 1. Spare ends go to rows at `WALL`, which cost nothing.
 */
export class Matching {
  readonly #size: number;
  readonly #costs: Int32Array;
  readonly #budget: Budget;
  readonly #spots: Int32Array;
  /** The rows' potentials, the columns' potentials and each column's row, one after the other. */
  readonly #current: Int32Array;
  readonly #kept: Int32Array;
  readonly #slack: Int32Array;
  readonly #cameFrom: Int32Array;
  readonly #isSeen: Uint8Array;

  constructor(grid: Grid, sense: "to" | "from", ends: readonly Spot[], budget: Budget) {
    const size = ends.length + 1;
    this.#size = size;
    this.#budget = budget;
    this.#costs = new Int32Array(grid.size * size);
    for (const [index, end] of ends.entries()) {
      const distances = grid.pushDistances(sense, [end]);
      for (let spot = WALL + 1; spot < grid.size; spot++) this.#costs[spot * size + index + 1] = distances[spot] ?? 0;
    }
    this.#spots = new Int32Array(size);
    this.#current = new Int32Array(3 * size);
    this.#kept = new Int32Array(3 * size);
    this.#slack = new Int32Array(size);
    this.#cameFrom = new Int32Array(size);
    this.#isSeen = new Uint8Array(size);
  }

  /** `NO_WAY` or more if the apples cannot all have an end. */
  solve(apples: ArrayLike<Spot>): number {
    // For so few numbers, loops are quicker than calls to set and fill.
    const current = this.#current;
    for (let apple = 0; apple < apples.length; apple++) this.#spots[apple + 1] = apples[apple] ?? WALL;
    for (let index = 0; index < current.length; index++) current[index] = 0;
    for (let row = 1; row < this.#size; row++) this.#assign(row);
    for (let index = 0; index < current.length; index++) this.#kept[index] = current[index] ?? 0;
    return this.#total();
  }

  /** The answer to the last `solve`, had one apple been elsewhere. It takes one augmenting path. */
  withMoved(apple: number, spot: Spot): number {
    const size = this.#size;
    const current = this.#current;
    const kept = this.#kept;
    const row = apple + 1;
    for (let index = 0; index < 2 * size; index++) current[index] = kept[index] ?? 0;
    for (let index = 2 * size; index < 3 * size; index++) current[index] = kept[index] === row ? 0 : (kept[index] ?? 0);
    const before = this.#spots[row] ?? WALL;
    this.#spots[row] = spot;
    this.#assign(row);
    const total = this.#total();
    this.#spots[row] = before;
    return total;
  }

  #total(): number {
    const size = this.#size;
    let total = 0;
    for (let column = 1; column < size; column++) {
      const spot = this.#spots[this.#current[2 * size + column] ?? 0] ?? WALL;
      total += this.#costs[spot * size + column] ?? NO_WAY;
    }
    return total;
  }

  #assign(newRow: number): void {
    const size = this.#size;
    const state = this.#current;
    const costs = this.#costs;
    const slack = this.#slack;
    const cameFrom = this.#cameFrom;
    const isSeen = this.#isSeen;
    const rowOf = 2 * size;
    for (let column = 0; column < size; column++) {
      slack[column] = 2 ** 30 - 1;
      isSeen[column] = 0;
    }
    state[rowOf] = newRow;
    let reached = 0;
    for (let row = newRow; row !== 0; row = state[rowOf + reached] ?? 0) {
      isSeen[reached] = 1;
      const offset = (this.#spots[row] ?? WALL) * size;
      const potential = state[row] ?? 0;
      let least = 2 ** 30 - 1;
      let nearest = 0;
      for (let column = 1; column < size; column++) {
        if (isSeen[column]) continue;
        const reduced = (costs[offset + column] ?? 0) - potential - (state[size + column] ?? 0);
        let best = slack[column] ?? 0;
        if (reduced < best) {
          best = reduced;
          slack[column] = reduced;
          cameFrom[column] = reached;
        }
        if (best < least || (best === least && state[rowOf + column] === 0)) {
          least = best;
          nearest = column;
        }
      }
      for (let column = 0; least !== 0 && column < size; column++) {
        if (isSeen[column]) {
          const owner = state[rowOf + column] ?? 0;
          state[owner] = (state[owner] ?? 0) + least;
          state[size + column] = (state[size + column] ?? 0) - least;
        } else slack[column] = (slack[column] ?? 0) - least;
      }
      reached = nearest;
      this.#budget.steps += size;
    }
    for (; reached !== 0; reached = cameFrom[reached] ?? 0) {
      state[rowOf + reached] = state[rowOf + (cameFrom[reached] ?? 0)] ?? 0;
    }
  }
}
