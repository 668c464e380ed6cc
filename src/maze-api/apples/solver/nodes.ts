import type { Budget } from "./budget.js";
import type { Spot } from "./grid.js";
import type { Placing } from "./placings.js";

/** A placing and the mouse's spot, with the way there, as the offset of its record. 0 is none. */
export type Node = number;

/** A forward node is just after a push, and a backward one just before. */
export type Side = typeof FORWARD | typeof BACKWARD;
export const FORWARD = 0;
export const BACKWARD = 1;

// What a walk along the siblings reads comes first, so that it is mostly in one cache line.
const FLAGS = 0;
const SIBLING = 1;
const MOVES = 2;
const PLACING = 3;
const PARENT = 4;
const NEXT_IN_QUEUE = 5;
const LENGTH = 6;
const CLOSED = 2;

/** All nodes in one flat array, with a bucket queue for each side. Keys are small whole numbers. */
export class Nodes {
  readonly #budget: Budget;
  #records = new Int32Array(0);
  #end = 1;
  /** The last node that was added with each key, at `2 * key + side`. */
  #buckets = new Int32Array(0);
  readonly #leastKeys = new Int32Array(2);
  readonly #waiting = new Int32Array(2);

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  add(side: Side, key: number, placing: Placing, mouse: Spot, moves: number, parent: Node, sibling: Node): Node {
    const node = this.#end;
    const bucket = 2 * key + side;
    this.#end += LENGTH;
    if (this.#end > this.#records.length) this.#records = this.#budget.grown(this.#records);
    while (bucket >= this.#buckets.length) this.#buckets = this.#budget.grown(this.#buckets);
    const records = this.#records;
    records[node + PLACING] = placing;
    records[node + FLAGS] = (mouse << 2) | side;
    records[node + MOVES] = moves;
    records[node + PARENT] = parent;
    records[node + SIBLING] = sibling;
    records[node + NEXT_IN_QUEUE] = this.#buckets[bucket] ?? 0;
    this.#buckets[bucket] = node;
    if (key < (this.#leastKeys[side] ?? 0)) this.#leastKeys[side] = key;
    this.#waiting[side] = this.waiting(side) + 1;
    return node;
  }

  /** How many of a side's nodes are open. */
  waiting(side: Side): number {
    return this.#waiting[side] ?? 0;
  }

  /** No open node of the side has a lower key. The side must have one. */
  leastKey(side: Side): number {
    for (let key = this.#leastKeys[side] ?? 0; ; key++) {
      let node = this.#buckets[2 * key + side] ?? 0;
      while (node !== 0 && this.isClosed(node)) node = this.#records[node + NEXT_IN_QUEUE] ?? 0;
      this.#buckets[2 * key + side] = node;
      if (node === 0) continue;
      this.#leastKeys[side] = key;
      return key;
    }
  }

  /** Closes and gives an open node with the least key. */
  take(side: Side): Node {
    const node = this.#buckets[2 * this.leastKey(side) + side] ?? 0;
    this.close(node);
    return node;
  }

  close(node: Node): void {
    if (this.isClosed(node)) return;
    const side = this.sideOf(node);
    this.#records[node + FLAGS] = this.#flags(node) | CLOSED;
    this.#waiting[side] = this.waiting(side) - 1;
  }

  isClosed(node: Node): boolean {
    return (this.#flags(node) & CLOSED) !== 0;
  }

  sideOf(node: Node): Side {
    return (this.#flags(node) & 1) as Side;
  }

  mouseOf(node: Node): Spot {
    return this.#flags(node) >> 2;
  }

  placingOf(node: Node): Placing {
    return this.#records[node + PLACING] ?? 0;
  }

  /** From the start for a forward node, and to the end for a backward one. */
  movesOf(node: Node): number {
    return this.#records[node + MOVES] ?? 0;
  }

  parentOf(node: Node): Node {
    return this.#records[node + PARENT] ?? 0;
  }

  /** The next node with the same placing. */
  siblingOf(node: Node): Node {
    return this.#records[node + SIBLING] ?? 0;
  }

  dropSiblingOf(node: Node): void {
    this.#records[node + SIBLING] = this.siblingOf(this.siblingOf(node));
  }

  #flags(node: Node): number {
    return this.#records[node + FLAGS] ?? 0;
  }
}
