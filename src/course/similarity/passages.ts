import crc32 from "crc-32";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { codeIfReadable, contextsOf, hasRole, type Token } from "../../grader/syntax/tokens.js";
import { languageOfFile } from "../../languages/languages.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { SourceFile } from "../../sandbox/program.js";
import { groupedBy } from "../../text/maps.js";

/** A run of this many tokens is about two statements: long enough to be a choice, short enough to outlive reordering. */
const PASSAGE_TOKENS = 12;
/** Far beyond any solution, so that a pasted library cannot slow a class down. */
const MAX_PASSAGES = 20_000;
const MAX_DEPTH = 100;
/** What a formatter may add or drop. */
const LAYOUT = new Set(["{", "}", ";", ",", "final", "private", "public", "protected"]);
const SYNONYMS = new Map(Object.entries({ const: "let", var: "let", "===": "==", "!==": "!=" }));

export interface Passage {
  readonly hash: number;
  /** An index into the files. */
  readonly file: number;
  readonly firstLine: number;
  readonly lastLine: number;
}

/** Every run of tokens in the files, hashed without its names, texts, comments and layout. */
export async function passagesOf(files: readonly SourceFile[], api: readonly ApiMethod[]): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const [file, source] of files.entries()) {
    const { syntax, spelling } = languageOfFile(source.path) ?? {};
    // These are the only names that a copier cannot change, except for another name of the same method.
    const fixed = new Map(
      api.flatMap(({ name, aliasOf = name }) => [name, spelling?.(name) ?? name].map((one) => [one, aliasOf] as const)),
    );
    const all = syntax ? await codeIfReadable(source, syntax, syntax.queries.declarations) : [];
    const code = all.filter(({ text }) => !LAYOUT.has(text));
    for (const tokens of groupedBy(code, declarationOf).values()) {
      const codes = tokens.map((token) => crc32.str(shapeOf(token, fixed)));
      for (let start = 0; start + PASSAGE_TOKENS <= tokens.length && passages.length < MAX_PASSAGES; start++) {
        const end = start + PASSAGE_TOKENS;
        const hash = codes.slice(start, end).reduce(mix, 0) >>> 0;
        passages.push({ hash, file, firstLine: tokens[start]?.line ?? 1, lastLine: tokens[end - 1]?.line ?? 1 });
      }
    }
  }
  return passages;
}

/** Each different passage once. It is all that is kept of a student while the class is graded. */
export async function passageHashes(files: readonly SourceFile[], api: readonly ApiMethod[]): Promise<Uint32Array> {
  return Uint32Array.from(new Set((await passagesOf(files, api)).map(({ hash }) => hash)));
}

/** The methods that students' code calls under names which are not theirs to choose. */
export function apiOf({ programSettings }: Rubric): readonly ApiMethod[] {
  return worldOf(programSettings)?.api ?? [];
}

/** No passage spans two functions or fields, so their order counts for nothing. A script's statements stay together. */
function declarationOf(token: Token): string {
  let depth = 0;
  for (const node of contextsOf(token)) {
    if (hasRole(node, "declaration") || ++depth > MAX_DEPTH) return String(node.start);
  }
  return "";
}

function shapeOf({ kind, text }: Token, fixed: ReadonlyMap<string, string>): string {
  if (kind === "text" || kind === "name") return (kind === "name" && fixed.get(text)) || `<${kind}>`;
  return SYNONYMS.get(text) ?? text;
}

function mix(hash: number, code: number): number {
  const product = Math.imul(hash ^ code, 0x9e3779b1);
  return product ^ (product >>> 15);
}
