import { type Grid, type Spot, WALL } from "./grid.js";

export const OUT_OF_REACH = 1 << 28;

/** How far the mouse walks to each spot without pushing. */
export class Walker {
  readonly distances: Int32Array;
  readonly #next: Int32Array;
  readonly #queue: Int32Array;
  #count = 0;

  constructor(grid: Grid) {
    this.#next = grid.next;
    this.distances = new Int32Array(grid.size).fill(OUT_OF_REACH);
    this.#queue = new Int32Array(grid.size);
  }

  /** Fills `distances`, and gives the number of spots that were reached. */
  walk(mouse: Spot, hasApple: Uint8Array): number {
    const { distances } = this;
    const queue = this.#queue;
    const next = this.#next;
    for (let index = 0; index < this.#count; index++) distances[queue[index] ?? WALL] = OUT_OF_REACH;
    let count = 0;
    queue[count++] = mouse;
    distances[mouse] = 0;
    for (let index = 0; index < count; index++) {
      const spot = queue[index] ?? WALL;
      const distance = (distances[spot] ?? 0) + 1;
      for (let link = 4 * spot; link < 4 * spot + 4; link++) {
        const neighbour = next[link] ?? WALL;
        if (neighbour === WALL || distances[neighbour] !== OUT_OF_REACH || hasApple[neighbour]) continue;
        distances[neighbour] = distance;
        queue[count++] = neighbour;
      }
    }
    this.#count = count;
    return count;
  }
}
