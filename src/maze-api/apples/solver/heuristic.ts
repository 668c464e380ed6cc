import type { Budget } from "./budget.js";
import { Deadlocks } from "./deadlocks.js";
import { NO_WAY, type Puzzle, type Spot, WALL } from "./grid.js";
import { Matching } from "./matching.js";
import type { Side } from "./nodes.js";
import { ThreeAppleTable } from "./three-apple-table.js";

/** The bias of a placing that is on no solution. */
export const DEAD = 1 << 30;
const GREED = 16;

/**
 * What a search can tell of a placing without searching on: whether it is lost, and its bias.
 * Going both ways, the bias is its matching to the stores less its matching from the start. Going one way, it is a
 * multiple of the first alone.
 */
export class Heuristic {
  /** With spare stores there are too many ends to pull from. */
  readonly isTwoWay: boolean;
  /** The spots that an apple can get to from the start, and on from to a store. */
  readonly usable: readonly Spot[];
  readonly isUsable: Uint8Array;
  readonly startBias: number;
  readonly #puzzle: Puzzle;
  readonly #budget: Budget;
  readonly #deadlocks: Deadlocks;
  readonly #toStores: Matching;
  readonly #fromStart: Matching | undefined;
  readonly #weight: number;
  #tables: readonly ThreeAppleTable[] = [];
  #tablesDueAtStep: number;
  #isMatched = false;

  constructor(puzzle: Puzzle, budget: Budget) {
    const { grid, apples, aim } = puzzle;
    this.#puzzle = puzzle;
    this.#budget = budget;
    this.isTwoWay = aim === "fewest" && apples.length === grid.stores.length;
    this.#weight = this.isTwoWay ? 1 : aim === "any" ? GREED : 2;
    this.#deadlocks = new Deadlocks(grid);
    this.#toStores = new Matching(grid, "to", grid.stores, budget);
    this.#fromStart = this.isTwoWay ? new Matching(grid, "from", apples, budget) : undefined;
    this.isUsable = Uint8Array.from(grid.pushDistances("from", apples), (distance, spot) =>
      Number(distance < NO_WAY && !this.#deadlocks.isDead[spot]),
    );
    this.usable = [...this.isUsable.keys()].filter((spot) => this.isUsable[spot]);
    const pushes = this.#toStores.solve(apples);
    this.startBias = pushes >= NO_WAY ? DEAD : this.#weight * pushes;
    // The tables are filled once the search has cost about as much as they will, so an easy level never pays for them.
    this.#tablesDueAtStep = apples.length > 3 ? grid.size * this.usable.length ** 3 : Infinity;
  }

  /** To be called whenever the search turns to another placing. */
  reset(): void {
    this.#isMatched = false;
    if (this.#budget.steps > this.#tablesDueAtStep) this.#fillTables();
  }

  freezes(from: Spot, to: Spot, hasApple: Uint8Array): boolean {
    hasApple[from] = 0;
    hasApple[to] = 1;
    const frozen = this.#deadlocks.frozenNear(to, hasApple);
    hasApple[from] = 1;
    hasApple[to] = 0;
    return frozen !== WALL;
  }

  /** Going forward, the sets of three apples that can reach the stores; going backward, those that can come from the start. */
  tableFor(side: Side): ThreeAppleTable | undefined {
    return this.#tables.length > side ? this.#tables[side] : undefined;
  }

  biasAfter(apples: Int32Array, moved: number, to: Spot): number {
    if (!this.#isMatched) {
      this.#toStores.solve(apples);
      this.#fromStart?.solve(apples);
      this.#isMatched = true;
    }
    const ahead = this.#toStores.withMoved(moved, to);
    if (ahead >= NO_WAY) return DEAD;
    const behind = this.#fromStart?.withMoved(moved, to) ?? 0;
    return behind >= NO_WAY ? DEAD : this.#weight * ahead - behind;
  }

  #fillTables(): void {
    const { grid, apples, mouse, symmetries } = this.#puzzle;
    const table = (): ThreeAppleTable => new ThreeAppleTable(grid, this.usable, this.#budget);
    const stores = grid.stores.filter((store) => this.isUsable[store]);
    const starts = symmetries.map((images) => images[mouse] ?? WALL);
    this.#tablesDueAtStep = Infinity;
    this.#tables = [
      table().fill("pulling", stores, [...grid.cells.keys()].slice(1)),
      ...(this.isTwoWay ? [table().fill("pushing", apples, starts)] : []),
    ];
  }
}
