// Control codes, line and paragraph separators, halves of surrogate pairs, non-characters and direction overrides.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const NOT_PLAIN = /[^ -~\n\t]/;

/** Spells out whatever could steer a terminal, so that a student's text stays text. Line ends and tabs are kept. */
export function printable(text: string): string {
  if (!NOT_PLAIN.test(text)) return text;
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

/**
 * GitHub's runner obeys `::command` after leading spaces, and `##[command]` anywhere in a line.
 * One character of each is spelt out, in the way that `printable` spells control codes.
 */
export function withoutWorkflowCommands(text: string): string {
  return text.replaceAll("##[", "#\\x23[").replace(/^((?:[^\S\n]|\p{Cf})*):(?=:)/gmu, "$1\\x3a");
}

/** `##[` is spelt with an escape, which reads as the same JSON but is no command in a workflow log. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replaceAll("##[", "#\\u0023[")}\n`;
}
