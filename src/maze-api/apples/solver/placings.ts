import type { Budget } from "./budget.js";
import { type Spot, WALL } from "./grid.js";
import type { Symmetry } from "./symmetries.js";

/** Where all the apples are, as the offset of its record. 0 is none. */
export type Placing = number;

const BIAS = 0;
const FIRST_NODE = 1;
const TAGS = 2;
const BITS = 3;

/**
 * Every placing that a search has met: a hash table of bit sets, with a few numbers beside each.
 * Of placings that are mirror images of one another, only the least is kept.
 */
export class Placings {
  /** After `find`: a bit for each symmetry that turns the wanted placing into the one that is kept. */
  turns = 1;
  /** The placing that `find` looks for, under each symmetry in turn. */
  readonly wanted: Int32Array;
  readonly #words: number;
  /** For each symmetry, at `symmetries * spot + index`: the bit in `wanted` of the spot's image. */
  readonly #bitOf: Int32Array;
  readonly #symmetries: number;
  readonly #spotOf: Int32Array;
  readonly #budget: Budget;
  /** Where in `wanted` the least image starts. */
  #least = 0;
  #records = new Int32Array(0);
  #end = 1;
  /** Pairs of a hash and a placing. The hash saves a look at the record, which is seldom in the cache. */
  #slots = new Int32Array(0);
  #count = 0;

  /** Apples only ever stand on `usable`, which gives each spot its bit. */
  constructor(usable: readonly Spot[], symmetries: readonly Symmetry[], budget: Budget) {
    this.#budget = budget;
    this.#words = Math.ceil(usable.length / 32);
    this.#symmetries = symmetries.length;
    this.#spotOf = Int32Array.from(usable);
    this.#bitOf = new Int32Array(symmetries.length * (Math.max(0, ...usable) + 1));
    const bits = new Map(usable.map((spot, bit) => [spot, bit]));
    for (const [index, images] of symmetries.entries()) {
      for (const spot of usable) {
        this.#bitOf[symmetries.length * spot + index] =
          32 * this.#words * index + (bits.get(images[spot] ?? WALL) ?? 0);
      }
    }
    this.wanted = new Int32Array(this.#words * symmetries.length);
    this.#rehash();
  }

  /** Adds an apple to the wanted placing, or takes it away. */
  toggle(spot: Spot): void {
    for (let index = 0; index < this.#symmetries; index++) {
      const bit = this.#bitOf[this.#symmetries * spot + index] ?? 0;
      this.wanted[bit >> 5] = (this.wanted[bit >> 5] ?? 0) ^ (1 << bit);
    }
  }

  want(apples: ArrayLike<Spot>): void {
    for (let word = 0; word < this.wanted.length; word++) this.wanted[word] = 0;
    for (let apple = 0; apple < apples.length; apple++) this.toggle(apples[apple] ?? WALL);
  }

  /** Lists the apples of `placing`, and makes it the wanted one. */
  open(placing: Placing, apples: Int32Array): void {
    let count = 0;
    for (let word = 0; word < this.#words; word++) {
      for (let bits = this.#records[placing + BITS + word] ?? 0; bits !== 0; bits &= bits - 1) {
        apples[count++] = this.#spotOf[32 * word + 31 - Math.clz32(bits & -bits)] ?? WALL;
      }
    }
    this.want(apples);
  }

  find(): Placing {
    this.#chooseLeastImage();
    const hash = this.#hash();
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const placing = slots[slot + 1] ?? 0;
      if (placing === 0) return 0;
      if (slots[slot] === hash && this.#compare(this.#records, placing + BITS) === 0) return placing;
    }
  }

  /** Adds the placing that `find` has just missed. */
  add(bias: number): Placing {
    const placing = this.#end;
    this.#end += BITS + this.#words;
    if (this.#end > this.#records.length) this.#records = this.#budget.grown(this.#records);
    const records = this.#records;
    records[placing + BIAS] = bias;
    for (let word = 0; word < this.#words; word++)
      records[placing + BITS + word] = this.wanted[this.#least + word] ?? 0;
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

  /** Notes a number for the placing, and tells whether it may have been noted before. Only its last five bits are kept. */
  tag(placing: Placing, tag: number): boolean {
    const tags = this.#records[placing + TAGS] ?? 0;
    this.#records[placing + TAGS] = tags | (1 << tag);
    return (tags & (1 << tag)) !== 0;
  }

  #chooseLeastImage(): void {
    this.#least = 0;
    this.turns = 1;
    for (let index = 1; index < this.#symmetries; index++) {
      const order = this.#compare(this.wanted, index * this.#words);
      if (order < 0) this.#least = index * this.#words;
      if (order <= 0) this.turns = (order < 0 ? 0 : this.turns) | (1 << index);
    }
  }

  /** Orders the bits at `offset` against the least image. */
  #compare(bits: Int32Array, offset: number): number {
    for (let word = 0; word < this.#words; word++) {
      const theirs = bits[offset + word] ?? 0;
      const ours = this.wanted[this.#least + word] ?? 0;
      if (theirs !== ours) return theirs < ours ? -1 : 1;
    }
    return 0;
  }

  #hash(): number {
    let hash = 0;
    for (let word = 0; word < this.#words; word++) {
      hash = Math.imul(hash ^ (this.wanted[this.#least + word] ?? 0), 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    return hash;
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
