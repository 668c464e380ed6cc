import { cached } from "../../text/maps.js";

export interface Entrant {
  readonly hashes: Uint32Array;
}

export interface RankedPair {
  /** Indexes into the entrants. */
  readonly first: number;
  readonly second: number;
  /** From 0 to 1: how much of the two students' uncommon code they share. */
  readonly share: number;
  readonly shared: ReadonlySet<number>;
}

const MAX_PAIRS = 25;
const MIN_SHARE = 0.2;
/** Counted as unshared code on both sides, so that one line in common between two tiny programs is no lead. */
const MARGIN_PASSAGES = 10;

/**
 * The pairs that share most, the closest first. Starter code and passages common to the class are left out, and the
 * rest weigh more the fewer students have them. Only students with a passage in common are ever compared. Pairs that
 * are known already take no place in the list.
 */
export function rankPairs(
  entrants: readonly Entrant[],
  starter: Uint32Array,
  isKnown: (first: number, second: number) => boolean = (): boolean => false,
): RankedPair[] {
  const holders = uncommonPassages(entrants, starter);
  const weightOf = (hash: number): number => {
    const count = holders.get(hash)?.length;
    return count === undefined ? 0 : 1 / Math.sqrt(Math.max(1, count - 1));
  };
  const totals = entrants.map(({ hashes }) => hashes.reduce((sum, hash) => sum + weightOf(hash), 0));
  let best: Omit<RankedPair, "shared">[] = [];
  for (const [first, { hashes }] of entrants.entries()) {
    const inCommon = new Map<number, number>();
    for (const hash of hashes) {
      const weight = weightOf(hash);
      for (const other of holders.get(hash) ?? []) {
        if (other > first) inCommon.set(other, (inCommon.get(other) ?? 0) + weight);
      }
    }
    for (const [second, weight] of inCommon) {
      // The geometric mean keeps padding on one side from hiding much.
      const share = weight / (Math.sqrt((totals[first] ?? 0) * (totals[second] ?? 0)) + MARGIN_PASSAGES);
      if (share >= MIN_SHARE && !isKnown(first, second)) best.push({ first, second, share });
    }
    best = best.sort((a, b) => b.share - a.share || a.first - b.first || a.second - b.second).slice(0, MAX_PAIRS);
  }
  return best.map((pair) => {
    const shared = entrants[pair.first]?.hashes.filter((hash) => holders.get(hash)?.includes(pair.second));
    return { ...pair, shared: new Set(shared) };
  });
}

function uncommonPassages(entrants: readonly Entrant[], starter: Uint32Array): Map<number, number[]> {
  const holders = new Map<number, number[]>();
  for (const [index, { hashes }] of entrants.entries()) {
    for (const hash of hashes) cached(holders, hash, () => []).push(index);
  }
  // A tenth of the class, but enough to see a handful of friends in a small one, and few enough to stay quick.
  const handful = Math.max(2, Math.min(5, entrants.length / 2));
  const commonAbove = Math.min(60, Math.max(handful, entrants.length / 10));
  for (const [hash, { length }] of holders) if (length > commonAbove) holders.delete(hash);
  for (const hash of starter) holders.delete(hash);
  return holders;
}
