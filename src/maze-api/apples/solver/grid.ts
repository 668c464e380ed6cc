import { DIRECTIONS } from "../../position.js";
import { type Cell, type Level, nextCell } from "../level.js";
import type { Symmetry } from "./symmetries.js";

/** A tunnel's number in a `Grid`, from 1. */
export type Spot = number;
export const WALL: Spot = 0;
export const NO_WAY = 1 << 20;

/** A level's tunnels in flat arrays, for the search's inner loops. A way is an index into `DIRECTIONS`; `way ^ 1` is its opposite. */
export class Grid {
  /** The number of spots, `WALL` included. */
  readonly size: number;
  readonly cells: readonly Cell[];
  /** At `4 * spot + way`. */
  readonly next: Int32Array;
  readonly stores: readonly Spot[];
  readonly isStore: Uint8Array;
  readonly #spots: ReadonlyMap<Cell, Spot>;

  constructor(level: Level) {
    this.cells = [-1, ...level.tunnels];
    this.size = this.cells.length;
    this.#spots = new Map(this.cells.map((cell, spot) => [cell, spot]));
    this.next = new Int32Array(4 * this.size);
    for (const cell of level.tunnels) {
      const around = DIRECTIONS.map((direction) => this.spotOf(nextCell(cell, direction, level)));
      this.next.set(around, 4 * this.spotOf(cell));
    }
    this.stores = this.spotsOf(level.stores.keys());
    this.isStore = new Uint8Array(this.size);
    for (const store of this.stores) this.isStore[store] = 1;
  }

  spotOf(cell: Cell): Spot {
    return this.#spots.get(cell) ?? WALL;
  }

  /** Leaves out what is walled off, such as a stored apple that is only there for show. */
  spotsOf(cells: Iterable<Cell>): Spot[] {
    return [...cells].map((cell) => this.spotOf(cell)).filter((spot) => spot !== WALL);
  }

  step(spot: Spot, way: number): Spot {
    return this.next[4 * spot + way] ?? WALL;
  }

  /** The fewest pushes that take a lone apple from each spot to one of `ends`, or from one of them to each spot. */
  pushDistances(sense: "to" | "from", ends: readonly Spot[]): Int32Array {
    const distances = new Int32Array(this.size).fill(NO_WAY);
    const queue = [...ends];
    for (const end of ends) distances[end] = 0;
    for (const spot of queue) {
      for (let way = 0; way < 4; way++) {
        const next = this.step(spot, way);
        const mouse = sense === "to" ? this.step(next, way) : this.step(spot, way ^ 1);
        if (next === WALL || mouse === WALL || distances[next] !== NO_WAY) continue;
        distances[next] = (distances[spot] ?? 0) + 1;
        queue.push(next);
      }
    }
    return distances;
  }
}

/** `any` makes for the stores greedily, which often finds some solution where the shortest is out of reach. */
export type Aim = "fewest" | "any";

/** Where a search starts. There is a store for each apple, and an apple out of store. */
export interface Puzzle {
  readonly grid: Grid;
  readonly apples: readonly Spot[];
  readonly mouse: Spot;
  readonly symmetries: readonly Symmetry[];
  readonly aim: Aim;
}
