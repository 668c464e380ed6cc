/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

/** A Weyl sequence through MurmurHash3's finaliser: equal seeds give equal numbers in every engine. Not for secrets. */
export function seededRandom(seed: number): Random {
  let counter = seed | 0;
  return (): number => {
    counter = (counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError("There is nothing to pick from");
  return item;
}
