/**
 * GitHub's runner obeys `::command` after leading spaces, and `##[command]` anywhere in a line.
 * One character of each is spelt out, in the way that `printable` spells control codes.
 */
export function disarmed(text: string): string {
  return text.replaceAll("##[", "#\\x23[").replace(/^((?:[^\S\n]|\p{Cf})*):(?=:)/gmu, "$1\\x3a");
}
