import type { Budget } from "./budget.js";
import { Deadlocks } from "./deadlocks.js";
import { type Grid, NO_WAY, type Spot, WALL } from "./grid.js";
import { Matching } from "./matching.js";
import { BACKWARD, FORWARD, type Node, Nodes, type Side } from "./nodes.js";
import { type Placing, Placings } from "./placings.js";
import { OUT_OF_REACH, Walker } from "./walker.js";

/** `any` makes for the stores greedily, which often finds some solution where the shortest is out of reach. */
export type Aim = "fewest" | "any";

const DEAD = 1 << 30;
const GREED = 16;

/**
 * Pushes from the start and pulls from the end until no shorter meeting is possible (bidirectional A*).
 * A placing's bias is its matching to the stores less its matching from the start. A node's key is twice its moves,
 * plus that bias going forward and minus it going backward, so the keys of two nodes that meet sum to twice the moves.
 * With spare stores there are too many ends to pull from, and it is plain A*.
 */
export class Search {
  readonly #grid: Grid;
  /** Of the matching, in a search that goes one way. */
  readonly #weight: number;
  readonly #budget: Budget;
  readonly #deadlocks: Deadlocks;
  readonly #toStores: Matching;
  readonly #fromStart: Matching | undefined;
  readonly #isUsable: Uint8Array;
  readonly #placings: Placings;
  readonly #nodes: Nodes;
  readonly #walker: Walker;
  /** The placing that is being expanded. */
  readonly #apples: Int32Array;
  readonly #hasApple: Uint8Array;
  #isMatched = false;
  #best = { moves: OUT_OF_REACH, forward: 0, backward: 0 };

  /** There must be a store for each apple, and an apple out of store. */
  constructor(grid: Grid, apples: readonly Spot[], mouse: Spot, budget: Budget, aim: Aim) {
    this.#weight = aim === "any" ? GREED : 2;
    this.#grid = grid;
    this.#budget = budget;
    this.#deadlocks = new Deadlocks(grid);
    this.#toStores = new Matching(grid, "to", grid.stores, budget);
    this.#fromStart =
      aim === "fewest" && apples.length === grid.stores.length ? new Matching(grid, "from", apples, budget) : undefined;
    this.#isUsable = Uint8Array.from(grid.pushDistances("from", apples), (distance, spot) =>
      Number(distance < NO_WAY && !this.#deadlocks.isDead[spot]),
    );
    this.#placings = new Placings(
      [...this.#isUsable.keys()].filter((spot) => this.#isUsable[spot]),
      budget,
    );
    this.#nodes = new Nodes(budget);
    this.#walker = new Walker(grid);
    this.#apples = new Int32Array(apples.length);
    this.#hasApple = new Uint8Array(grid.size);
    const pushes = this.#toStores.solve(apples);
    if (pushes >= NO_WAY) return;
    this.#placings.want(apples);
    this.#reach(FORWARD, this.#placings.add(this.#fromStart ? pushes : this.#weight * pushes), mouse, 0, 0);
    if (!this.#fromStart) return;
    this.#placings.want(grid.stores);
    const end = this.#placings.add(-pushes);
    for (const spot of grid.stores.flatMap((store) => [0, 1, 2, 3].map((way) => grid.step(store, way)))) {
      if (spot !== WALL && !grid.isStore[spot]) this.#reach(BACKWARD, end, spot, 0, 0);
    }
  }

  /** Where the apples are at the start and after each push of a shortest solution, if there is one. */
  run(): Spot[][] | undefined {
    const nodes = this.#nodes;
    const isTwoWay = this.#fromStart !== undefined;
    while (nodes.waiting(FORWARD) > 0 && (!isTwoWay || nodes.waiting(BACKWARD) > 0)) {
      const bound = isTwoWay ? nodes.leastKey(FORWARD) + nodes.leastKey(BACKWARD) : 0;
      if (isTwoWay ? bound > 2 * (this.#best.moves - 1) : this.#best.forward !== 0) break;
      this.#budget.check();
      const side = isTwoWay && nodes.waiting(BACKWARD) < nodes.waiting(FORWARD) ? BACKWARD : FORWARD;
      this.#expand(side, nodes.take(side));
    }
    const { forward, backward } = this.#best;
    return forward ? [...this.#lineOf(forward).reverse(), ...this.#lineOf(backward).slice(1)] : undefined;
  }

  #expand(side: Side, node: Node): void {
    const apples = this.#apples;
    const hasApple = this.#hasApple;
    const { distances } = this.#walker;
    const grid = this.#grid;
    const moves = this.#nodes.movesOf(node);
    for (let apple = 0; apple < apples.length; apple++) hasApple[apples[apple] ?? WALL] = 0;
    this.#placings.open(this.#nodes.placingOf(node), apples);
    for (let apple = 0; apple < apples.length; apple++) hasApple[apples[apple] ?? WALL] = 1;
    this.#isMatched = false;
    this.#budget.steps += this.#walker.walk(this.#nodes.mouseOf(node), hasApple) + 4 * apples.length;
    if (!this.#compareWithSiblings(side, node)) return;
    for (let apple = 0; apple < apples.length; apple++) {
      const from = apples[apple] ?? WALL;
      for (let way = 0; way < 4; way++) {
        const to = grid.step(from, way);
        const walk = distances[side === FORWARD ? grid.step(from, way ^ 1) : to] ?? OUT_OF_REACH;
        if (walk === OUT_OF_REACH || !this.#isUsable[to] || hasApple[to]) continue;
        const mouse = side === FORWARD ? from : grid.step(to, way);
        if (mouse === WALL || (side === BACKWARD && hasApple[mouse])) continue;
        const placing = this.#placingAfter(side, apple, to);
        if (placing !== 0) this.#reach(side, placing, mouse, moves + walk + 1, node);
      }
    }
  }

  /** Meets the other side, and drops the nodes that a walk reaches as soon. False if this one need not be expanded. */
  #compareWithSiblings(side: Side, node: Node): boolean {
    const nodes = this.#nodes;
    const placing = nodes.placingOf(node);
    const moves = nodes.movesOf(node);
    if (!this.#fromStart && this.#placings.biasOf(placing) === 0) this.#best = { moves, forward: node, backward: 0 };
    let isNeeded = true;
    for (let other = this.#placings.firstNodeOf(placing); other !== 0; other = nodes.siblingOf(other)) {
      const walk = this.#walker.distances[nodes.mouseOf(other)] ?? OUT_OF_REACH;
      if (other === node || walk === OUT_OF_REACH) continue;
      const theirs = nodes.movesOf(other);
      if (nodes.sideOf(other) === side) {
        if (moves + walk <= theirs) nodes.close(other);
        else if (theirs + walk <= moves) isNeeded = false;
      } else if (moves + walk + theirs < this.#best.moves) {
        const [forward, backward] = side === FORWARD ? [node, other] : [other, node];
        this.#best = { moves: moves + walk + theirs, forward, backward };
      }
    }
    return isNeeded;
  }

  /** 0 for a deadlock. */
  #placingAfter(side: Side, apple: number, to: Spot): Placing {
    const placings = this.#placings;
    const from = this.#apples[apple] ?? WALL;
    if (side === FORWARD && this.#freezes(from, to)) return 0;
    this.#budget.steps += 20;
    placings.toggle(from);
    placings.toggle(to);
    const placing = placings.find() || placings.add(this.#biasAfter(apple, to));
    placings.toggle(from);
    placings.toggle(to);
    return placings.biasOf(placing) === DEAD ? 0 : placing;
  }

  #freezes(from: Spot, to: Spot): boolean {
    this.#hasApple[from] = 0;
    this.#hasApple[to] = 1;
    const frozen = this.#deadlocks.frozenNear(to, this.#hasApple);
    this.#hasApple[from] = 1;
    this.#hasApple[to] = 0;
    return frozen !== WALL;
  }

  #biasAfter(apple: number, to: Spot): number {
    if (!this.#isMatched) {
      this.#toStores.solve(this.#apples);
      this.#fromStart?.solve(this.#apples);
      this.#isMatched = true;
    }
    const ahead = this.#toStores.withMoved(apple, to);
    if (ahead >= NO_WAY) return DEAD;
    if (!this.#fromStart) return this.#weight * ahead;
    const behind = this.#fromStart.withMoved(apple, to);
    return behind >= NO_WAY ? DEAD : ahead - behind;
  }

  #reach(side: Side, placing: Placing, mouse: Spot, moves: number, parent: Node): void {
    const nodes = this.#nodes;
    const first = this.#placings.firstNodeOf(placing);
    for (let other = first; other !== 0; other = nodes.siblingOf(other)) {
      if (nodes.mouseOf(other) !== mouse || nodes.sideOf(other) !== side) continue;
      if (nodes.movesOf(other) <= moves) return;
      nodes.close(other);
    }
    const bias = this.#placings.biasOf(placing);
    const key = 2 * moves + (side === FORWARD ? bias : -bias);
    this.#placings.setFirstNode(placing, nodes.add(side, key, placing, mouse, moves, parent, first));
  }

  #lineOf(last: Node): Spot[][] {
    const line: Spot[][] = [];
    for (let node = last; node !== 0; node = this.#nodes.parentOf(node)) {
      this.#placings.open(this.#nodes.placingOf(node), this.#apples);
      line.push([...this.#apples]);
    }
    return line;
  }
}
