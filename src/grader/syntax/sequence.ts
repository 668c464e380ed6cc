import type { Token } from "./parser.js";

/** The first token of the first run of tokens that has exactly these texts. */
export function findSequence(code: readonly Token[], texts: readonly string[]): Token | undefined {
  return code.find((_, start) => texts.every((text, offset) => code[start + offset]?.text === text));
}

/** The index of the token after `name`, and any type arguments, in each `new name` or `new some.place.name`. */
export function afterEachNew(code: readonly Token[], name: string): number[] {
  return code.flatMap(({ text }, index) => {
    if (text !== name) return [];
    let before = index - 1;
    while (code[before]?.text === ".") before -= 2;
    return code[before]?.text === "new" ? [afterTypeArguments(code, index + 1)] : [];
  });
}

/** The index of the token after the `]` that closes the `[` at `open`. */
export function afterBrackets(code: readonly Token[], open: number): number {
  let depth = 0;
  for (let index = open; index < code.length; index++) {
    if (code[index]?.text === "[") depth++;
    if (code[index]?.text === "]" && --depth === 0) return index + 1;
  }
  return code.length;
}

function afterTypeArguments(code: readonly Token[], start: number): number {
  if (code[start]?.text !== "<") return start;
  const length = code.slice(start, start + 20).findIndex(({ text }) => text === "(" || text === "[");
  return start + Math.max(0, length);
}
