import { type Check, failed, type Verdict } from "../../grader/checks/check.js";
import type { GradingContext } from "../../grader/grading-context.js";
import type { Test } from "../../grader/rubric/rubric.js";
import type { Work } from "../../grader/submission/work.js";
import { codeOf, type Syntax, type Token } from "../../grader/syntax/tokens.js";
import type { SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";

export interface SourceFacts {
  readonly work: Work;
  readonly file: SourceFile;
  readonly syntax: Syntax;
  /** Without comments. Each string is one token, so neither can pass for code. */
  readonly code: readonly Token[];
}

/** A check on the required file that its `file` option names. It is judged even when the program does not compile. */
export function sourceCheck<Options extends { readonly file: string }>(
  about: Pick<Check<Options>, "name" | "title" | "options">,
  judge: (facts: SourceFacts, options: Options) => Verdict | Promise<Verdict>,
): Check<Options> {
  return {
    looksAt: "source",
    ...about,
    async judge(
      { rubric, work, language: { syntax } }: GradingContext,
      _test: Test,
      options: Options,
    ): Promise<Verdict> {
      const file = work.required.get(options.file);
      if (!file) return failed(...work.missing);
      const code = await codeOf(file, syntax);
      return judge(
        { work, file, syntax, code: work.language === "java" ? code : withOwnNames(code, new Set(rubric.files)) },
        options,
      );
    },
  };
}

/** The student's further files that this code names. */
export function helpersOf({ sources, required }: Work, code: readonly Token[]): SourceFile[] {
  return sources.slice(required.size).filter(({ path }) => {
    const stem = stemOf(path);
    return !required.has(stem) && code.some(({ text }) => text === stem);
  });
}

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

/**
 * A script's code, with each class that it imports under another name called by its own, where that is among `names`.
 * An import without a name of its own, as in `import Tile from "./GenericTile.js"`, is named after its file.
 */
function withOwnNames(code: readonly Token[], names: ReadonlySet<string>): Token[] {
  const aliases = new Map<string, string>();
  for (const [index, token] of code.entries()) {
    const found = aliasAt(code, index);
    if (token.kind === "name" && found !== undefined && names.has(found)) aliases.set(token.text, found);
  }
  return code.map((token) =>
    token.kind === "name" ? { ...token, text: aliases.get(token.text) ?? token.text } : token,
  );
}

/** What the name at `index` stands for, if an import declares it there. */
function aliasAt(code: readonly Token[], index: number): string | undefined {
  const text = (offset: number): string => code[index + offset]?.text ?? "";
  const fileIn = (quoted: string): string => stemOf(quoted.slice(1, -1));
  const within = code[index]?.within?.type;
  if (within === "import_specifier" && text(-1) === "as") return text(-2);
  if (within === "pair_pattern" && text(-1) === ":") return text(-2);
  if (within === "import_clause" && text(1) === "from") return fileIn(text(2));
  if (text(1) !== "=" || text(2) !== "require") return undefined;
  return text(6) === "." && text(7) !== "default" ? text(7) : fileIn(text(4));
}
