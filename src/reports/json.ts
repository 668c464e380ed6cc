/** `##[` is spelt with an escape, which reads as the same JSON but is no command in a workflow log. */
export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replaceAll("##[", "#\\u0023[")}\n`;
}
