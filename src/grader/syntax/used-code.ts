import type { SourceFile } from "../../sandbox/program.js";
import { groupedBy } from "../../text/maps.js";
import { stemOf } from "../../text/paths.js";
import {
  type Context,
  codeIfReadable,
  codeOf,
  enclosing,
  hasRole,
  type ImportedName,
  type Syntax,
  type Token,
} from "./tokens.js";

export interface Code {
  readonly file: SourceFile;
  /** Without comments, and with the roles of the query `constructs`. */
  readonly tokens: readonly Token[];
}

/**
 * The required files, and those of `others` that they name, directly or not. A backup or a test that lies beside the
 * work is no part of the program. `others` come nearest first, and of two with one name only the first is used.
 */
export async function usedCode(
  required: readonly SourceFile[],
  others: readonly SourceFile[],
  syntax: Syntax,
): Promise<Code[]> {
  const { constructs } = syntax.queries;
  const used: Code[] = [];
  for (const file of required) used.push({ file, tokens: await codeOf(file, syntax, constructs) });
  const taken = new Set(used.flatMap(namesOf));
  for (const { tokens } of used) {
    const imported = tokens.filter(isModuleName).map(({ text }) => moduleStem(text.slice(1, -1)));
    const dotted = importedNames(tokens, syntax);
    // Only a language with no modules finds a file by the name of a class.
    const wanted = new Set(
      syntax.implicitImports ? tokens.flatMap(({ kind, text }) => (kind === "name" ? text : [])) : imported,
    );
    for (const file of others) {
      const stem = moduleStem(file.path);
      const isImported = wanted.has(stem) || dotted.some(({ full }) => leadsThrough(full, file));
      if (
        taken.has(stem) ||
        !(isImported || (syntax.implicitImports && (await declaresAny(file, wanted, taken, syntax))))
      )
        continue;
      const code = { file, tokens: await codeOf(file, syntax, constructs) };
      used.push(code);
      for (const name of syntax.implicitImports ? namesOf(code) : [stem]) taken.add(name);
    }
  }
  return used;
}

/** Whether the file is the module that a dotted name starts with, or one further along it. */
export function leadsThrough(dotted: string, { path }: SourceFile): boolean {
  const module = `.${path.replace(/(\/__init__)?\.\w+$/, "").replaceAll("/", ".")}`;
  return dotted.split(".").some((_, index, parts) => module.endsWith(`.${parts.slice(0, index + 1).join(".")}`));
}

async function declaresAny(
  file: SourceFile,
  wanted: ReadonlySet<string>,
  taken: ReadonlySet<string>,
  syntax: Syntax,
): Promise<boolean> {
  const classes = classesIn(await codeIfReadable(file, syntax, syntax.queries.constructs)).filter(
    ([node]) => !node.outer?.outer,
  );
  return classes.every(([, name]) => !taken.has(name)) && classes.some(([, name]) => wanted.has(name));
}

function namesOf({ file, tokens }: Code): string[] {
  return [moduleStem(file.path), ...classesIn(tokens).map(([, name]) => name)];
}

function moduleStem(path: string): string {
  return stemOf(path.replace(/\/(index|__init__)(\.\w+)?$/, ""));
}

/** The tokens of each import. */
export function importsIn(tokens: readonly Token[]): Token[][] {
  return [...groupedBy(tokens, (token) => enclosing(token, "import"))].flatMap(([node, inside]) =>
    node ? [inside] : [],
  );
}

/** What the code's imports bring, each with the first token of its import. Only a language with `importedBy` has any. */
export function importedNames(tokens: readonly Token[], { importedBy }: Syntax): (ImportedName & { first?: Token })[] {
  if (!importedBy) return [];
  return importsIn(tokens).flatMap((inside) => importedBy(inside).map((name) => ({ ...name, first: inside[0] })));
}

/** The quoted name in an import. */
export function isModuleName({ kind, within }: Token): boolean {
  return kind === "text" && (hasRole(within, "import") || hasRole(within?.outer, "import"));
}

/** Each class that the code declares, with its name. */
export function classesIn(tokens: readonly Token[]): [Context, string][] {
  return tokens.flatMap(({ kind, text, within }): [Context, string][] =>
    kind === "name" && within && hasRole(within, "class") ? [[within, text]] : [],
  );
}

/** The names of the variables and parameters that the code declares. */
export function variablesIn(tokens: readonly Token[]): string[] {
  // What follows =, :=, => or `in` is a value.
  return tokens.flatMap(({ kind, text, within }, index) =>
    kind === "name" &&
    hasRole(within, "variable") &&
    !hasRole(within, "function") &&
    !/^(:?=|in$)/.test(tokens[index - 1]?.text ?? "")
      ? text
      : [],
  );
}
