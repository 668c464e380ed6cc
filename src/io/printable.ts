// Control codes, line and paragraph separators, halves of surrogate pairs, non-characters and direction overrides.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out whatever could steer a terminal, so that a student's text stays text. Line ends and tabs are kept. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) => (character === "\n" || character === "\t" ? character : spell(character)));
}

/** For names and paths, which must not start a line of their own. */
export function printableLine(text: string): string {
  return text.replace(UNPRINTABLE, spell);
}

function spell(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16)}`;
}
