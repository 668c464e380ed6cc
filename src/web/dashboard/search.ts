import { inPlainLetters } from "../../text/words.js";

/** It takes "Ł" for "l" and "ß" for "ss", which no stripping of accents does. */
const letters = new Intl.Collator("en", { sensitivity: "base" });
/** Collation puts it after every letter. */
const LAST = "\uffff";

/** Capitals bring the dotless i to the plain one. */
export function wordsIn(text: string): string[] {
  return text.toUpperCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/**
 * Whether each word of a search is among a student's words. A term finds the start of a word, and a keyword such as
 * "late" only itself. Digits, and scripts that are written without spaces, are found within a word too.
 */
export function matcher(search: string, keywords: ReadonlySet<string>): (words: readonly string[]) => boolean {
  const tests = wordsIn(search).map((term): ((word: string) => boolean) => {
    if (keywords.has(term)) return (word: string): boolean => letters.compare(word, term) === 0;
    if (/^\p{Script=Latin}/u.test(term)) {
      return (word: string): boolean => letters.compare(word, term) >= 0 && letters.compare(word, term + LAST) <= 0;
    }
    const wanted = inPlainLetters(term);
    return (word: string): boolean => inPlainLetters(word).includes(wanted);
  });
  return (words: readonly string[]): boolean => tests.every((test) => words.some(test));
}
