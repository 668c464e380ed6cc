import { closest } from "fastest-levenshtein";

/** The known word that a mistyped one most likely stands for. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const lowered = known.map((candidate) => candidate.toLowerCase());
  return known[lowered.indexOf(closest(word.slice(0, 100).toLowerCase(), lowered))];
}

export function didYouMean(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}
