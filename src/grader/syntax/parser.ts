import { readFileSync } from "node:fs";
import type { Parser, TreeCursor } from "web-tree-sitter";
import { packagePath } from "../../io/package-paths.js";
import { languageOf } from "../../sandbox/languages.js";
import type { LanguageName, SourceFile } from "../../sandbox/program.js";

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

const parsers = new Map<string, Promise<Parser>>();
const known = new WeakMap<SourceFile, readonly Token[]>();
let initialised: Promise<void> | undefined;

/**
 * The tokens of a Java, TS or JS file, from a parser that carries on past syntax errors. Keywords count as signs.
 * Code is matched on these and never on its text, so that a comment or a string cannot pass for it.
 */
export async function tokensOf(file: SourceFile): Promise<readonly Token[]> {
  const cached = known.get(file);
  if (cached) return cached;
  const parser = await parserFor(GRAMMARS[languageOf(file.path) ?? "js"]);
  let reports = 0;
  const tree = parser.parse(file.text, null, { progressCallback: () => ++reports > MAX_PROGRESS_REPORTS });
  parser.reset();
  const cursor = tree?.walk();
  const tokens = cursor ? readTokens(cursor, file.text) : [];
  cursor?.delete();
  tree?.delete();
  known.set(file, tokens);
  return tokens;
}

export async function codeOf(file: SourceFile): Promise<Token[]> {
  return (await tokensOf(file)).filter(({ kind }) => kind !== "comment");
}

export function* contextsOf({ within }: Token): Generator<Context> {
  for (let context = within; context; context = context.outer) yield context;
}

function parserFor(grammar: string): Promise<Parser> {
  const load = async (): Promise<Parser> => {
    const { Language, Parser } = await import("web-tree-sitter");
    const wasm = (name: string): Buffer => readFileSync(packagePath("dist", `${name}.wasm`));
    initialised ??= Parser.init({ wasmBinary: wasm("web-tree-sitter") });
    await initialised;
    return new Parser().setLanguage(await Language.load(wasm(`tree-sitter-${grammar}`)));
  };
  const parser = parsers.get(grammar) ?? load();
  parsers.set(grammar, parser);
  return parser;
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
