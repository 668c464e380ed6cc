import type * as Library from "web-tree-sitter";
import type { Context, Syntax, Token } from "../grader/syntax/tokens.js";
import { isOverrun } from "../text/errors.js";
import { cached } from "../text/maps.js";
import { platform } from "./platform.js";

/** More than V8's own stack lets the parser use, so that deep nesting throws, and never writes over the parser's data. */
const STACK_BYTES = 8 * 2 ** 20;

/** The parser reports progress about once in a hundred steps. Recovering from errors in a file of noise takes many. */
const MAX_PROGRESS_REPORTS = 20_000;

/** Loose signs fit no rule, like brackets that are never closed. Twice as many make a query four times as slow. */
const MAX_LOOSE_SIGNS = 10_000;

/** The types of a grammar's nodes that are quoted text, and of those that are numbers. */
interface Literals extends Record<"text" | "number", RegExp> {
  /** Whether quoted text in this node serves as a comment. */
  isInRemark?(within: Context | undefined): boolean;
}

/** One instance of the library. After it has thrown, its memory cannot be trusted, and a new one takes its place. */
let instance: { library: Promise<typeof Library>; grammars: Map<string, Promise<Grammar>> } | undefined;

interface Grammar {
  readonly parser: Library.Parser;
  compiled(query: string): Library.Query;
}

/** The build copies each grammar into dist/. */
export function parserFor(name: string, literals: Literals): Syntax["parse"] {
  return async function parse(text: string, query?: string): Promise<Token[] | undefined> {
    instance ??= { library: loadLibrary(), grammars: new Map() };
    const used = instance;
    try {
      const loading = cached(used.grammars, name, () => used.library.then((library) => loadGrammar(library, name)));
      const grammar = await loading;
      // Another student's file may have broken it meanwhile.
      return used === instance ? parseWith(grammar, text, literals, query) : parse(text, query);
    } catch (error) {
      instance = undefined;
      if (error instanceof WebAssembly.RuntimeError || isOverrun(error)) return undefined;
      throw error;
    }
  };
}

function parseWith(
  { parser, compiled }: Grammar,
  source: string,
  literals: Literals,
  query?: string,
): Token[] | undefined {
  let reports = 0;
  const progressCallback = (): boolean => ++reports > MAX_PROGRESS_REPORTS;
  const tree = parser.parse(source, null, { progressCallback });
  parser.reset();
  if (!tree) return undefined;
  if (query && looseSignsIn(tree.rootNode) > MAX_LOOSE_SIGNS) {
    tree.delete();
    return undefined;
  }
  reports = 0;
  const roles = new Map<number, string[]>();
  for (const { captures } of query ? compiled(query).matches(tree.rootNode, { progressCallback }) : []) {
    for (const { node, name } of captures) roles.set(node.id, [...(roles.get(node.id) ?? []), name]);
  }
  const cursor = tree.walk();
  const tokens = reports > MAX_PROGRESS_REPORTS ? undefined : readTokens(cursor, source, literals, roles);
  cursor.delete();
  tree.delete();
  return tokens;
}

function looseSignsIn(root: Library.Node): number {
  const errors = root.hasError ? root.descendantsOfType("ERROR") : [];
  return errors.reduce((sum, { childCount, namedChildCount }) => sum + childCount - namedChildCount, 0);
}

/** A loop rather than recursion, since a student's code can nest without limit. */
function readTokens(
  cursor: Library.TreeCursor,
  source: string,
  literals: Literals,
  roles: Map<number, string[]>,
): Token[] {
  const tokens: Token[] = [];
  let within: Context | undefined;
  let line = 1;
  let nextLineAt = source.indexOf("\n");
  for (;;) {
    const { nodeType: type, startIndex: start } = cursor;
    const kind = cursor.nodeIsNamed ? kindOf(type, within, literals) : "sign";
    const own = roles.size > 0 && kind === "sign" ? roles.get(cursor.nodeId) : undefined;
    if (kind !== "text" && kind !== "comment" && cursor.gotoFirstChild()) {
      within = { type, roles: own, start, outer: within };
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

function kindOf(type: string, within: Context | undefined, literals: Literals): Token["kind"] {
  if (type.endsWith("comment")) return "comment";
  if (type.includes("identifier")) return "name";
  if (literals.text.test(type)) return literals.isInRemark?.(within) ? "comment" : "text";
  return literals.number.test(type) ? "number" : "sign";
}

async function loadGrammar({ Language, Parser, Query }: typeof Library, name: string): Promise<Grammar> {
  const language = await Language.load(wasm(`tree-sitter-${name}`));
  const queries = new Map<string, Library.Query>();
  const compiled = (text: string): Library.Query => cached(queries, text, () => new Query(language, text));
  return { parser: new Parser().setLanguage(language), compiled };
}

async function loadLibrary(): Promise<typeof Library> {
  // The library keeps its one instance in a variable, so a new instance needs a new copy of its code.
  const library = platform.load("web-tree-sitter.cjs") as typeof Library;
  let stackPointer: WebAssembly.Global | undefined;
  const options = {
    instantiateWasm(imports: WebAssembly.Imports, done: (...made: unknown[]) => void): void {
      stackPointer = imports.env?.__stack_pointer as WebAssembly.Global;
      const module = new WebAssembly.Module(wasm("web-tree-sitter"));
      done(new WebAssembly.Instance(module, imports), module);
    },
  };
  await library.Parser.init(options);
  // The library has added its exports to the options.
  const stack = (options as unknown as { _malloc(bytes: number): number })._malloc(STACK_BYTES);
  if (!stackPointer || stack === 0) throw new Error("The syntax parser could not be given its stack");
  stackPointer.value = (stack + STACK_BYTES) & ~15;
  return library;
}

function wasm(name: string): Uint8Array<ArrayBuffer> {
  return platform.read(`${name}.wasm`);
}
