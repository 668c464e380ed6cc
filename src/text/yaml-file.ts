import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { explainError, InputError } from "./errors.js";
import { check } from "./schema.js";

export type KeyPath = readonly PropertyKey[];

const PLAINER: Record<string, string> = {
  DUPLICATE_KEY: "this key is given twice: an earlier line has it too, so keep one of the two",
  TAB_AS_INDENT: "YAML is indented with spaces, and this line has a tab",
  MULTIPLE_DOCS: "a second document starts here, but the file must hold only one",
};

/** A YAML or JSON file that remembers on which line each value stands. */
export class YamlFile {
  readonly file: string;
  readonly data: unknown;
  readonly #document: Document;
  readonly #lines = new LineCounter();

  /** Under the keys in `asTyped`, a value such as 007 or 1.50 stays the text that it was typed as. */
  constructor(file: string, text: string, asTyped: readonly string[] = []) {
    this.file = file;
    try {
      this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, logLevel: "silent" });
      const [error] = this.#document.errors;
      if (error) {
        const line = this.#lines.linePos(error.pos[0]).line;
        refuseBareSign(file, text, line);
        const cause = pastedFault(text.split("\n")[line - 1] ?? "") ?? PLAINER[error.code];
        throw new InputError(cause ?? `this is not valid YAML or JSON: ${error.message}`, { file, line });
      }
      if (text.trim() === "") throw new InputError("this file is empty", { file, line: 1 });
      visit(this.#document, {
        Pair(_, { key, value }): void {
          if (!isScalar(key) || !asTyped.includes(String(key.value))) return;
          for (const item of isSeq(value) ? value.items : [value])
            if (isScalar(item) && item.source) item.value = item.source;
        },
      });
      this.data = this.#document.toJS();
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(explainError(error), { file, line: 1 });
    }
  }

  /** Checks a value that stands at `path`. */
  checked<Output>(schema: z.ZodType<Output>, value: unknown = this.data, path: KeyPath = []): Output {
    const result = check(schema, value);
    if ("value" in result) return result.value;
    throw this.error([...path, ...result.complaint.path], result.complaint.cause);
  }

  /** Points at the deepest part of the path that is there. */
  error(path: KeyPath, cause: string): InputError {
    let node: unknown = this.#document.contents;
    let marker = node;
    for (const part of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part) : undefined;
      node = isSeq(node) ? node.items[Number(part)] : pair?.value;
      marker = pair?.key ?? node ?? marker;
    }
    const offset = isNode(marker) ? (marker.range?.[0] ?? 0) : 0;
    return new InputError(cause, { file: this.file, line: Math.max(1, this.#lines.linePos(offset).line) });
  }
}

/** What copying from a web page leaves on a line, and the parser's own message would not name. */
function pastedFault(line: string): string | undefined {
  if (line.startsWith("```")) return "remove the ``` lines around the text";
  if (/^\s*\/\//.test(line)) return "a comment starts with #, not //";
  if (/^(?: *|[^:]*:)\u00a0/.test(line)) return "this line has a no-break space: type its spaces again";
  return undefined;
}

/** A maze's symbols are often signs that mean something to YAML, which then stumbles on that line or the next. */
function refuseBareSign(file: string, text: string, errorLine: number): void {
  for (const line of [errorLine, errorLine - 1]) {
    const sign = /(?:[{,]|^) *([#*&!@%|>?`]) ?: /.exec(text.split("\n")[line - 1] ?? "")?.[1];
    if (sign) throw new InputError(`put the symbol ${sign} in quotes, as in "${sign}": wall`, { file, line });
  }
}
