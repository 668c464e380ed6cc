import {
  Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  visit,
  type YAMLError,
} from "yaml";
import type * as z from "zod";
import { explainError, InputError } from "./errors.js";
import { check } from "./schema.js";

export type KeyPath = readonly PropertyKey[];

/** The parser's own words for the usual slips mean little to someone who has not read YAML's specification. */
const PLAINER: readonly (readonly [RegExp, string])[] = [
  [/keys must be unique/, "this key is given twice: an earlier line has it too, so keep one of the two"],
  [/^Tabs are not allowed/, "YAML is indented with spaces, and this line has a tab"],
  [/^Nested mappings/, "put this value in quotes if it has a colon. If not, the next line is indented too far"],
  [/without - indicator|start at the same column/, "this line is not indented like the others of its kind above it"],
  [/^Implicit (map )?keys/, 'write each line as "key: value", with a space after the colon'],
  [/not allowed within flow/, "a comma is missing between two keys, or a text with a colon needs quotes"],
];

const UNCLOSED = /^Flow \w+ .*end with a (.)|^Missing closing (.)quote/;

/** A YAML or JSON file that remembers on which line each value stands. */
export class YamlFile {
  readonly file: string;
  readonly data: unknown;
  /** Only the first document counts. This is the line of dashes below which there are more keys, if any. */
  readonly unreadFromLine?: number;
  readonly #document: Document;
  readonly #lines = new LineCounter();

  /** Under the keys in `asTyped`, a value such as 007 or 1.50 stays the text that it was typed as. */
  constructor(file: string, text: string, asTyped: readonly string[] = []) {
    this.file = file;
    try {
      const options = { lineCounter: this.#lines, prettyErrors: false, logLevel: "silent" } as const;
      const [first = new Document(), ...later] = parseAllDocuments(text, options);
      this.#document = first;
      const [error] = this.#document.errors;
      if (error) {
        const line = this.#lineOf(error.pos[0]);
        refuseBareSign(file, text, line);
        const pasted = pastedFault(text.split("\n")[line - 1] ?? "");
        throw pasted ? new InputError(pasted, { file, line }) : this.#explain(error);
      }
      const unread = later.find(({ contents }) => isMap(contents));
      this.unreadFromLine = unread && this.#lineOf(unread.range[0]);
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
    return new InputError(cause, { file: this.file, line: this.#lineOf(offset) });
  }

  #explain({ message, pos: [offset] }: YAMLError): InputError {
    const [, bracket, quote] = UNCLOSED.exec(message) ?? [];
    const closer = bracket ?? quote;
    if (!closer) {
      const plain = PLAINER.find(([pattern]) => pattern.test(message))?.[1];
      const cause = plain ?? `this is not valid YAML or JSON: ${message}`;
      return new InputError(cause, { file: this.file, line: this.#lineOf(offset) });
    }
    // The parser notices on a later line, so look for the innermost value that runs on to there.
    let start = offset;
    visit(this.#document, {
      Node(_, node): void {
        const isOpen = bracket ? isCollection(node) && node.flow : isScalar(node);
        if (isOpen && node.range && node.range[0] < offset && offset <= node.range[2]) start = node.range[0];
      },
    });
    const cause = `what begins on this line has no closing ${closer}`;
    return new InputError(cause, { file: this.file, line: this.#lineOf(start) });
  }

  #lineOf(offset: number): number {
    return Math.max(1, this.#lines.linePos(offset).line);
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
