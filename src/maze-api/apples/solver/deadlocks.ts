import type { Board } from "../board.js";
import type { Cell } from "../level.js";
import { Grid, NO_WAY, type Spot, WALL } from "./grid.js";

/** Tells, without a search, that an apple can never be stored. It may miss one, but never accuses one wrongly. */
export class Deadlocks {
  /** From these spots not even a lone apple gets to a storage place. */
  readonly isDead: Uint8Array;
  readonly #grid: Grid;
  readonly #isInGroup: Uint8Array;
  readonly #group: Int32Array;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.isDead = Uint8Array.from(grid.pushDistances("to", grid.stores), (distance) => Number(distance === NO_WAY));
    this.#isInGroup = new Uint8Array(grid.size);
    this.#group = new Int32Array(grid.size);
  }

  /** Among the apples that touch the one at `spot`, and itself: one that is out of store and can never move, or `WALL`. */
  frozenNear(spot: Spot, hasApple: Uint8Array): Spot {
    if (!this.#isPinned(spot, hasApple)) return WALL;
    const group = this.#group;
    const isInGroup = this.#isInGroup;
    let count = 0;
    group[count++] = spot;
    isInGroup[spot] = 1;
    for (let index = 0; index < count; index++) {
      for (let way = 0; way < 4; way++) {
        const next = this.#grid.step(group[index] ?? WALL, way);
        if (!hasApple[next] || isInGroup[next]) continue;
        isInGroup[next] = 1;
        group[count++] = next;
      }
    }
    // Take away each apple that could move, until those that are left all hold one another fast.
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (let index = 0; index < count; index++) {
        const member = group[index] ?? WALL;
        if (!isInGroup[member] || this.#isPinned(member, isInGroup)) continue;
        isInGroup[member] = 0;
        hasChanged = true;
      }
    }
    let frozen = WALL;
    for (let index = count - 1; index >= 0; index--) {
      const member = group[index] ?? WALL;
      if (isInGroup[member] && !this.#grid.isStore[member]) frozen = member;
      isInGroup[member] = 0;
    }
    return frozen;
  }

  #isPinned(spot: Spot, isFixed: Uint8Array): boolean {
    for (let way = 0; way < 4; way += 2) {
      const one = this.#grid.step(spot, way);
      const other = this.#grid.step(spot, way + 1);
      if (one === WALL || other === WALL || isFixed[one] || isFixed[other]) continue;
      if (!this.isDead[one] || !this.isDead[other]) return false;
    }
    return true;
  }
}

/** The apples that are seen at a glance to be lost. */
export function stuckApples({ level, apples }: Board): Cell[] {
  const grid = new Grid(level);
  const deadlocks = new Deadlocks(grid);
  const hasApple = new Uint8Array(grid.size);
  const spots = grid.spotsOf(apples);
  for (const spot of spots) hasApple[spot] = 1;
  return spots
    .filter((spot) => deadlocks.isDead[spot] || deadlocks.frozenNear(spot, hasApple) === spot)
    .map((spot) => grid.cells[spot] ?? 0);
}
