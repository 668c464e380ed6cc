import { type Options, type Program, parse, type Token, tokenizer, tokTypes } from "acorn";
import { transform } from "sucrase";

/** A mistake in the student's code, on its way to becoming a compile problem. */
export class CodeError extends Error {
  readonly line: number;
  readonly column: number | undefined;

  constructor(message: string, line: number, column?: number) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

const OPTIONS: Options = { ecmaVersion: 2025, locations: true };

/** Types are removed, not checked. Every line stays where it was. */
export function stripTypes(source: string): string {
  refuseNamespaces(source);
  try {
    return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    throw asCodeError(error, 0);
  }
}

export function parseJavaScript(source: string): Program {
  try {
    return parse(source, { ...OPTIONS, sourceType: "script", allowReturnOutsideFunction: true });
  } catch (asScript) {
    try {
      return parse(source, { ...OPTIONS, sourceType: "module" });
    } catch (asModule) {
      // The reading that got further is the one that the student meant.
      throw asCodeError(offsetOf(asScript) > offsetOf(asModule) ? asScript : asModule, 1);
    }
  }
}

/** For a source that is not JavaScript: whether it would be, without its types. */
export function isTypeScript(source: string): boolean {
  try {
    return parseJavaScript(stripTypes(source)) !== undefined;
  } catch {
    return false;
  }
}

/** The translator would drop their bodies without a word. */
function refuseNamespaces(source: string): void {
  if (!source.includes("namespace") && !source.includes("module")) return;
  const tokens: Token[] = [];
  try {
    for (const token of tokenizer(source, OPTIONS)) tokens.push(token);
  } catch {
    // Whatever stopped the tokenizer is for the real parser to report.
  }
  const word = (index: number): string => source.slice(tokens[index]?.start ?? 0, tokens[index]?.end ?? 0);
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1];
    const isKeyword = ["namespace", "module"].includes(word(index)) && !["declare", "."].includes(word(index - 1));
    const isNamed = next?.type === tokTypes.name && next.loc?.start.line === token.loc?.start.line;
    if (isKeyword && isNamed && ["{", "."].includes(word(index + 2))) {
      const message = `"${word(index)} ${word(index + 1)}" is not supported: use plain functions, or another file`;
      throw new CodeError(message, token.loc?.start.line ?? 1);
    }
  }
}

function offsetOf(error: unknown): number {
  return error instanceof Error && "pos" in error ? Number(error.pos) : 0;
}

function asCodeError(error: unknown, columnShift: number): unknown {
  if (!(error instanceof Error)) return error;
  if (error instanceof RangeError) return new CodeError("the code is nested too deeply", 1);
  const { line, column } = "loc" in error ? (error.loc as { line: number; column: number }) : { line: 1, column: 0 };
  return new CodeError(error.message.replace(/ \(\d+:\d+\)$/, ""), line, column + columnShift || undefined);
}
