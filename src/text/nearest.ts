// A wrong guess does more harm than none, since people take it. So a name is guessed only from a slip in typing it.
import { distance } from "fastest-levenshtein";
import { oneOf } from "./words.js";

const MAX_TYPED = 100;
const MAX_GUESSES = 3;
const MAX_LISTED = 40;
/** Among shorter words, nearly any two are one slip apart. */
const MIN_LETTERS = 4;

/** The known names that a mistyped one may stand for: the same but for capitals and signs, or a slip away, or cut short. */
export function nearest(word: string, known: readonly string[]): string[] {
  const typed = bareName(word.slice(0, MAX_TYPED));
  const isLong = typed.length >= MIN_LETTERS;
  const rules = [
    (name: string): boolean => name === typed,
    (name: string): boolean => isLong && isTypoOf(typed, name),
    (name: string): boolean => isLong && name.startsWith(typed),
  ];
  // Another number means another student, test or maze.
  const candidates = [...new Set(known)].filter((name) => digitsOf(name) === digitsOf(word));
  const matches = rules.map((fits) => candidates.filter((name) => fits(bareName(name))));
  const best = matches.find((names) => names.length > 0) ?? [];
  return best.length <= MAX_GUESSES ? best : [];
}

/** The question with a space before it, or nothing if there is no guess. */
export function askIfMeant(guesses: readonly string[]): string {
  return guesses.length === 0 ? "" : ` Did you mean ${oneOf(guesses.map((guess) => `"${guess}"`))}?`;
}

export function didYouMean(word: string, known: readonly string[]): string {
  return askIfMeant(nearest(word, known));
}

/** Words that people try in place of ours, each group with what to tell them. */
export type Advice = readonly (readonly [tried: readonly string[], answer: string])[];

/** What to say of an unknown name, with a space before it: the advice on it, or a guess, or else the names that there are. */
export function helpWith(word: string, known: readonly string[], plural: string, advice: Advice = []): string {
  const answer = advice.find(([tried]) => tried.some((one) => bareName(one) === bareName(word)))?.[1];
  if (answer) return ` ${answer}`;
  const list = known.length > 0 && known.length <= MAX_LISTED ? ` The ${plural} are: ${known.join(", ")}.` : "";
  return didYouMean(word, known) || list;
}

/** A slip of the fingers, which another word is not. Both are in lower case. */
export function isTypoOf(typed: string, word: string): boolean {
  const sorted = (text: string): string => [...text].sort().join("");
  const mayBeTwo = word.length >= 8 || sorted(typed) === sorted(word);
  return distance(typed.slice(0, MAX_TYPED), word) <= (mayBeTwo ? 2 : 1);
}

function bareName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

function digitsOf(name: string): string {
  return name.replace(/\D/g, "");
}
