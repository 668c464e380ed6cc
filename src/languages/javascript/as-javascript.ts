import { type Options, type Program, parse } from "acorn";
import { ancestor } from "acorn-walk";
import { transform } from "sucrase";
import type { SourceFile } from "../../sandbox/program.js";
import { isOverrun, LeftOutError } from "../../text/errors.js";
import { CodeError } from "./code-error.js";
import { transpile } from "./tsc.js";

interface Parsed {
  readonly source: string;
  readonly tree: Program;
  /** The student's line for each line of `source`, where they differ. */
  readonly lines?: readonly number[];
}

const OPTIONS: Options = { ecmaVersion: 2025, locations: true };
/** Decorators, namespaces, `accessor`, `using` and import assertions. A false match only sends the file to tsc. */
const BEYOND_TYPES =
  /(?:^|[{;(,])\s*@[\w$]|\b(?:namespace|module)\s+[\w$.]+\s*\{|\baccessor\s+[\w$#]|\busing\s+[\w$]+\s*=|["']\s*assert\s*\{/m;
const PARAMETER_PROPERTY = /\bconstructor\s*\([^{]*\b(?:private|protected|public|readonly)\s/;

/** Leaving the types out is enough for nearly every file, and is quick. What it cannot do goes to tsc. */
export function asJavaScript(file: SourceFile, tsconfig: string | undefined): Parsed {
  const isPlainScript = isJavaScriptName(file.path);
  if (file.path.endsWith(".json")) return parsed(`module.exports = ${file.text}`);
  const isBeyondTypes = BEYOND_TYPES.test(file.text);
  let quickError: unknown;
  try {
    if (isPlainScript) return parsed(file.text);
    const quick = isBeyondTypes ? undefined : parsed(stripTypes(file.text));
    if (quick && !(PARAMETER_PROPERTY.test(file.text) && hasFieldThatUsesThis(quick.tree))) return quick;
  } catch (error) {
    if (!(error instanceof CodeError) || (isPlainScript && !isBeyondTypes)) throw error;
    quickError = error;
  }
  let lines: readonly number[] | undefined;
  try {
    const transpiled = transpile(file, tsconfig);
    lines = transpiled.lines;
    return { ...parsed(transpiled.source), lines };
  } catch (error) {
    if (quickError && !isBeyondTypes && (error instanceof CodeError || error instanceof LeftOutError)) throw quickError;
    if (!(error instanceof CodeError)) throw error;
    throw lines ? new CodeError(error.message, lines[error.line] || 1) : error;
  }
}

function parsed(source: string): Parsed {
  return { source, tree: parseJavaScript(source) };
}

/** Such a field is set before any parameter property is, unless tsc moves it into the constructor. */
function hasFieldThatUsesThis(tree: Program): boolean {
  let isFound = false;
  ancestor(tree, {
    ThisExpression(_node, _state, ancestors) {
      const owner = ancestors.findLast(({ type }) => type === "PropertyDefinition" || type.includes("Function"));
      isFound ||= owner?.type === "PropertyDefinition";
    },
  });
  return isFound;
}

/** Types are removed, not checked. Every line stays where it was. */
function stripTypes(source: string): string {
  try {
    return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch (error) {
    throw asCodeError(error, 0);
  }
}

function parseJavaScript(source: string): Program {
  try {
    return parse(source, { ...OPTIONS, sourceType: "script", allowReturnOutsideFunction: true });
  } catch (asScript) {
    try {
      return parse(source, { ...OPTIONS, sourceType: "module" });
    } catch (asModule) {
      // The reading that got further is the one that the student meant.
      const error = offsetOf(asScript) > offsetOf(asModule) ? asScript : asModule;
      if (offsetOf(error) < source.length) throw asCodeError(error, 1);
      throw new CodeError("reached end of file while parsing", source.trimEnd().split("\n").length);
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

function offsetOf(error: unknown): number {
  return error instanceof Error && "pos" in error ? Number(error.pos) : 0;
}

function asCodeError(error: unknown, columnShift: number): unknown {
  if (!(error instanceof Error) || isOverrun(error)) return error;
  const { line, column } = "loc" in error ? (error.loc as { line: number; column: number }) : { line: 1, column: 0 };
  return new CodeError(error.message.replace(/ \(\d+:\d+\)$/, ""), line, column + columnShift || undefined);
}

export function isJavaScriptName(path: string): boolean {
  return /\.[cm]?js$/.test(path);
}
