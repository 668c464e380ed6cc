import type { Budget } from "./budget.js";
import { type Spot, WALL } from "./grid.js";

/** Where all the apples are, as the offset of its record. 0 is none. */
export type Placing = number;

const BIAS = 0;
const FIRST_NODE = 1;
const BITS = 2;

/** Every placing that a search has met, each once: a hash table of bit sets, with two numbers beside each. */
export class Placings {
  /** The placing that `find` looks for. */
  readonly #wanted: Int32Array;
  readonly #bitOf: Int32Array;
  readonly #spotOf: Int32Array;
  readonly #budget: Budget;
  #records = new Int32Array(0);
  #end = 1;
  /** Pairs of a hash and a placing. The hash saves a look at the record, which is seldom in the cache. */
  #slots = new Int32Array(0);
  #count = 0;

  /** Apples only ever stand on `usable`. */
  constructor(usable: readonly Spot[], budget: Budget) {
    this.#budget = budget;
    this.#spotOf = Int32Array.from(usable);
    this.#bitOf = new Int32Array(Math.max(0, ...usable) + 1);
    for (const [bit, spot] of usable.entries()) this.#bitOf[spot] = bit;
    this.#wanted = new Int32Array(Math.ceil(usable.length / 32));
    this.#rehash();
  }

  /** Adds an apple to the wanted placing, or takes it away. */
  toggle(spot: Spot): void {
    const bit = this.#bitOf[spot] ?? 0;
    this.#wanted[bit >> 5] = (this.#wanted[bit >> 5] ?? 0) ^ (1 << bit);
  }

  want(apples: Iterable<Spot>): void {
    this.#wanted.fill(0);
    for (const spot of apples) this.toggle(spot);
  }

  /** Makes `placing` the wanted one, and lists its apples. */
  open(placing: Placing, apples: Int32Array): void {
    let count = 0;
    for (let word = 0; word < this.#wanted.length; word++) {
      let bits = this.#records[placing + BITS + word] ?? 0;
      this.#wanted[word] = bits;
      for (; bits !== 0; bits &= bits - 1) {
        apples[count++] = this.#spotOf[32 * word + 31 - Math.clz32(bits & -bits)] ?? WALL;
      }
    }
  }

  find(): Placing {
    const hash = this.#hash();
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const placing = slots[slot + 1] ?? 0;
      if (placing === 0 || (slots[slot] === hash && this.#isWanted(placing))) return placing;
    }
  }

  /** Adds the wanted placing, which must be new. */
  add(bias: number): Placing {
    const placing = this.#end;
    const wanted = this.#wanted;
    this.#end += BITS + wanted.length;
    if (this.#end > this.#records.length) this.#records = this.#budget.grown(this.#records);
    this.#records[placing + BIAS] = bias;
    for (let word = 0; word < wanted.length; word++) this.#records[placing + BITS + word] = wanted[word] ?? 0;
    if (++this.#count > 0.35 * this.#slots.length) this.#rehash();
    this.#insert(this.#hash(), placing);
    return placing;
  }

  biasOf(placing: Placing): number {
    return this.#records[placing + BIAS] ?? 0;
  }

  firstNodeOf(placing: Placing): number {
    return this.#records[placing + FIRST_NODE] ?? 0;
  }

  setFirstNode(placing: Placing, node: number): void {
    this.#records[placing + FIRST_NODE] = node;
  }

  #hash(): number {
    let hash = 0;
    for (let word = 0; word < this.#wanted.length; word++) {
      hash = Math.imul(hash ^ (this.#wanted[word] ?? 0), 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    return hash;
  }

  #isWanted(placing: Placing): boolean {
    for (let word = 0; word < this.#wanted.length; word++) {
      if (this.#records[placing + BITS + word] !== this.#wanted[word]) return false;
    }
    return true;
  }

  #insert(hash: number, placing: Placing): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = placing;
  }

  #rehash(): void {
    const old = this.#slots;
    this.#slots = this.#budget.replacement(old, Math.max(1024, 2 * old.length));
    for (let slot = 0; slot < old.length; slot += 2) {
      if (old[slot + 1] !== 0) this.#insert(old[slot] ?? 0, old[slot + 1] ?? 0);
    }
  }
}
