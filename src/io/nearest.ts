import { closest } from "fastest-levenshtein";

/** The known word that a mistyped one most likely stands for. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const typed = word.slice(0, 100).toLowerCase();
  // A word that was cut short can be many letters away from the one that was meant.
  const longer = lowered.filter((candidate) => typed.length > 3 && candidate.startsWith(typed));
  return known[lowered.indexOf(closest(typed, longer.length > 0 ? longer : lowered))];
}

export function didYouMean(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}
