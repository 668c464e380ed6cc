import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Library from "web-tree-sitter";
import { packagePath } from "../../io/package-paths.js";

/** More than V8's own stack lets the parser use, so that deep nesting throws, and never writes over the parser's data. */
const STACK_BYTES = 8 * 2 ** 20;

/** One instance of the library. After it has thrown, its memory cannot be trusted, and a new one takes its place. */
export class TreeSitter {
  readonly #library: Promise<typeof Library> = loadLibrary();
  readonly #parsers = new Map<string, Promise<Library.Parser>>();

  parser(grammar: string): Promise<Library.Parser> {
    const parser =
      this.#parsers.get(grammar) ??
      this.#library.then(async ({ Language, Parser }) =>
        new Parser().setLanguage(await Language.load(wasm(`tree-sitter-${grammar}`))),
      );
    this.#parsers.set(grammar, parser);
    return parser;
  }
}

async function loadLibrary(): Promise<typeof Library> {
  // The library keeps its one instance in a variable, so a new instance needs a new copy of its code.
  const require = createRequire(import.meta.url);
  const file = require.resolve(packagePath("dist", "web-tree-sitter.cjs"));
  const library = require(file) as typeof Library;
  delete require.cache[file];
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

function wasm(name: string): Buffer<ArrayBuffer> {
  return readFileSync(packagePath("dist", `${name}.wasm`));
}
