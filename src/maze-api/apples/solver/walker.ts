import { type Grid, type Spot, WALL } from "./grid.js";

export const OUT_OF_REACH = 1 << 28;

/** How far the mouse walks to each spot without pushing. */
export class Walker {
  readonly distances: Int32Array;
  /** Each spot's open neighbours, from `#firstLink[spot]` up to the next spot's. */
  readonly #links: Int32Array;
  readonly #firstLink: Int32Array;
  readonly #queue: Int32Array;
  #count = 0;

  constructor(grid: Grid) {
    this.#links = grid.next.filter((spot) => spot !== WALL);
    this.#firstLink = new Int32Array(grid.size + 1);
    for (let link = 0, count = 0; link < grid.next.length; link++) {
      if (grid.next[link] !== WALL) count++;
      this.#firstLink[(link >> 2) + 1] = count;
    }
    this.distances = new Int32Array(grid.size).fill(OUT_OF_REACH);
    this.#queue = new Int32Array(grid.size);
  }

  /** Fills `distances`, and gives the number of spots that were reached. */
  walk(mouse: Spot, hasApple: Uint8Array): number {
    const { distances } = this;
    const queue = this.#queue;
    const links = this.#links;
    const firstLink = this.#firstLink;
    for (let index = 0; index < this.#count; index++) distances[queue[index] ?? WALL] = OUT_OF_REACH;
    let count = 0;
    queue[count++] = mouse;
    distances[mouse] = 0;
    for (let index = 0; index < count; index++) {
      const spot = queue[index] ?? WALL;
      const distance = (distances[spot] ?? 0) + 1;
      const end = firstLink[spot + 1] ?? 0;
      for (let link = firstLink[spot] ?? 0; link < end; link++) {
        const neighbour = links[link] ?? WALL;
        if (distances[neighbour] !== OUT_OF_REACH || hasApple[neighbour]) continue;
        distances[neighbour] = distance;
        queue[count++] = neighbour;
      }
    }
    this.#count = count;
    return count;
  }
}
