import { closest, distance } from "fastest-levenshtein";

/** The known word that a mistyped one most likely stands for, if any is like it. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const typed = word.slice(0, 100).toLowerCase();
  // A word that was cut short, or has more around it, can be many letters away from the one that was meant.
  const overlapping = lowered.filter((candidate) => holds(candidate, typed) || holds(typed, candidate));
  const alike = lowered.filter((candidate) => distance(typed, candidate) <= Math.ceil(candidate.length / 2));
  const nearby = alike.filter((candidate) => distance(typed, candidate) <= 1);
  const pool = [nearby, overlapping, alike].find((candidates) => candidates.length > 0);
  return pool && known[lowered.indexOf(closest(typed, pool))];
}

export function didYouMean(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}

/** Stricter than `nearest`: a slip of the fingers, which another word is not. Both are in lower case. */
export function isTypoOf(typed: string, word: string): boolean {
  const sorted = (text: string): string => [...text].sort().join("");
  const mayBeTwo = word.length >= 8 || sorted(typed) === sorted(word);
  return distance(typed.slice(0, 100), word) <= (mayBeTwo ? 2 : 1);
}

function holds(whole: string, part: string): boolean {
  return part.length > 3 && whole.includes(part);
}
