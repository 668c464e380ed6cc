import type { Parser, TreeCursor } from "web-tree-sitter";
import { isMemoryShortage } from "../../io/system-error.js";
import { languageOf } from "../../sandbox/languages.js";
import type { LanguageName, SourceFile } from "../../sandbox/program.js";
import { TreeSitter } from "./tree-sitter.js";

/** A word, sign, number, text or comment of the source. */
export interface Token {
  readonly kind: "comment" | "text" | "number" | "name" | "sign";
  readonly text: string;
  /** The offset of its first character. */
  readonly start: number;
  /** Counted from 1. */
  readonly line: number;
  /** The types of the syntax nodes around it, as tree-sitter names them. */
  readonly within: Context | undefined;
}

export interface Context {
  readonly type: string;
  readonly start: number;
  readonly outer: Context | undefined;
}

/** The parser reports progress about once in a hundred steps. Recovering from errors in a file of noise takes many. */
const MAX_PROGRESS_REPORTS = 20_000;

/** The build copies each of these into dist/. */
const GRAMMARS: Record<LanguageName, string> = { java: "java", ts: "typescript", js: "typescript" };

export class UnreadableSourceError extends Error {
  readonly file: string;

  constructor(file: string) {
    super(`The code of ${file} is too tangled for the grader to read.`);
    this.file = file;
  }
}

/** A file that could not be parsed has `undefined`. */
const known = new WeakMap<SourceFile, readonly Token[] | undefined>();
let treeSitter: TreeSitter | undefined;

/**
 * The tokens of a Java, TS or JS file, from a parser that carries on past syntax errors. Keywords count as signs.
 * Code is matched on these and never on its text, so that a comment or a string cannot pass for it.
 * Where the parser gives up or crashes, this throws an `UnreadableSourceError`.
 */
export async function tokensOf(file: SourceFile): Promise<readonly Token[]> {
  if (!known.has(file)) known.set(file, await parse(file));
  const tokens = known.get(file);
  if (!tokens) throw new UnreadableSourceError(file.path);
  return tokens;
}

export async function codeOf(file: SourceFile): Promise<Token[]> {
  return (await tokensOf(file)).filter(({ kind }) => kind !== "comment");
}

/** For a use that can do without a file, such as a hint. */
export async function codeIfReadable(file: SourceFile): Promise<Token[] | undefined> {
  try {
    return await codeOf(file);
  } catch (error) {
    if (error instanceof UnreadableSourceError) return undefined;
    throw error;
  }
}

export function* contextsOf({ within }: Token): Generator<Context> {
  for (let context = within; context; context = context.outer) yield context;
}

async function parse(file: SourceFile): Promise<Token[] | undefined> {
  treeSitter ??= new TreeSitter();
  const instance = treeSitter;
  try {
    const parser = await instance.parser(GRAMMARS[languageOf(file.path) ?? "js"]);
    // Another student's file may have broken it meanwhile.
    return instance === treeSitter ? parseWith(parser, file.text) : parse(file);
  } catch (error) {
    treeSitter = undefined;
    const isCrash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (isCrash && !isMemoryShortage(error)) return undefined;
    throw error;
  }
}

function parseWith(parser: Parser, source: string): Token[] | undefined {
  let reports = 0;
  const tree = parser.parse(source, null, { progressCallback: () => ++reports > MAX_PROGRESS_REPORTS });
  parser.reset();
  const cursor = tree?.walk();
  const tokens = cursor && readTokens(cursor, source);
  cursor?.delete();
  tree?.delete();
  return tokens;
}

/** A loop rather than recursion, since a student's code can nest without limit. */
function readTokens(cursor: TreeCursor, source: string): Token[] {
  const tokens: Token[] = [];
  let within: Context | undefined;
  let line = 1;
  let nextLineAt = source.indexOf("\n");
  for (;;) {
    const { nodeType: type, startIndex: start } = cursor;
    const kind = cursor.nodeIsNamed ? kindOf(type) : "sign";
    if (kind !== "text" && cursor.gotoFirstChild()) {
      within = { type, start, outer: within };
      continue;
    }
    for (; nextLineAt !== -1 && nextLineAt < start; line++) nextLineAt = source.indexOf("\n", nextLineAt + 1);
    const text = source.slice(start, cursor.endIndex);
    if (text !== "") tokens.push({ kind, text, start, line, within });
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return tokens;
      within = within?.outer;
    }
  }
}

function kindOf(type: string): Token["kind"] {
  if (type.endsWith("comment")) return "comment";
  if (["string", "string_literal", "string_fragment", "character_literal", "regex"].includes(type)) return "text";
  if (type === "number" || /(integer|floating_point)_literal$/.test(type)) return "number";
  return type.includes("identifier") ? "name" : "sign";
}
