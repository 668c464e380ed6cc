import type { SourceFile } from "../../sandbox/program.js";
import { enclosing, hasRole, type Syntax, type Token } from "./tokens.js";
import { importedNames, importsIn, isModuleName, leadsThrough, variablesIn } from "./used-code.js";

/**
 * The first place where the code uses a class, a member of one, a package or a module, as in "util.Stack",
 * "Arrays.sort" or "fs". `own` are the classes that the program declares, and `files` are its source files.
 */
export function findUse(
  tokens: readonly Token[],
  wanted: string,
  own: ReadonlySet<string>,
  files: readonly SourceFile[],
  syntax: Syntax,
): Token | undefined {
  const code = tokens.filter((token) => !enclosing(token, "import"));
  const imports = importsIn(tokens);
  const brought = importedNames(tokens, syntax);
  const isWanted = (name: string): boolean => `.${name}.`.includes(`.${wanted}.`);
  const imported = syntax.implicitImports ? imports.flatMap(dottedNames).map(({ parts }) => parts) : [];
  const packagesOf = (last: string): string[] =>
    imported.flatMap((parts) => (parts.at(-1) === last ? parts.slice(0, -1).join(".") : []));
  const wholeModules = brought.filter(({ local }) => local === "*");
  const wholePackages = [
    ...(syntax.implicitImports ?? []),
    ...packagesOf("*"),
    ...wholeModules.map(({ means }) => means.slice(0, -".*".length)),
  ];
  const declared = tokens.filter(({ within }) =>
    ["class", "type", "function", "method"].some((role) => hasRole(within, role)),
  );
  const local = new Set([...declared.map(({ text }) => text), ...variablesIn(tokens)]);
  const members = code.filter(({ within }, index) => hasRole(within, "member") && code[index + 1]?.text === "=");
  const isOwn = (dotted: string): boolean => files.some((file) => leadsThrough(dotted, file));

  const use = dottedNames(code).find(({ parts, token }) => {
    const [head = ""] = parts;
    const written = parts.join(".");
    const [from] = packagesOf(head);
    const meant = brought.find((name) => name.local === head && !own.has(head));
    if (meant) return !isOwn(meant.full) && isWanted([meant.means, ...parts.slice(1)].join("."));
    if (parts.length === 1 && members.includes(token)) return false;
    // What follows a name of the program's own may still be the library's, as in cells.sort.
    if (local.has(head) || (from === undefined && own.has(head)))
      return (
        !wanted.includes(".") &&
        parts.slice(1).includes(wanted) &&
        !local.has(wanted) &&
        !members.some(({ text }) => text === wanted)
      );
    if (from !== undefined) return isWanted(`${from}.${written}`);
    // Any name might come from a package that is imported whole, so that says nothing unless it is known to be there.
    const isFrom = (start: string): boolean => !isWanted(start) || !!syntax.knownNames?.has(`${start}.${head}`);
    return isWanted(written) || wholePackages.some((start) => isWanted(`${start}.${written}`) && isFrom(start));
  });
  // Nothing shows which names come from a module that is imported whole, so its import counts.
  const whole = wholeModules.find(({ means }) => isWanted(means) && !isOwn(means))?.first;
  return use?.token ?? whole ?? imports.flatMap((inside) => moduleUse(inside, wanted, code) ?? [])[0];
}

/** The quoted name in an import of this module, unless none of the names that the import brings is ever used. */
function moduleUse(inside: readonly Token[], wanted: string, code: readonly Token[]): Token | undefined {
  const name = inside.find(
    (token) => isModuleName(token) && `${moduleOf(token.text.slice(1, -1))}/`.startsWith(`${moduleOf(wanted)}/`),
  );
  const brought = inside[0]?.text === "import" ? inside.filter(({ kind }) => kind === "name") : [];
  return name && (brought.length === 0 || brought.some(({ text }) => code.some((token) => token.text === text)))
    ? name
    : undefined;
}

function moduleOf(specifier: string): string {
  return specifier.replace(/^node:/, "");
}

/** Each run of names with dots between them. */
function dottedNames(tokens: readonly Token[]): { token: Token; parts: string[] }[] {
  const found: { token: Token; parts: string[] }[] = [];
  tokens.forEach((token, index) => {
    const goesOn = [".", "::"].includes(tokens[index - 1]?.text ?? "") && tokens[index - 2]?.kind === "name";
    if (goesOn && (token.kind === "name" || token.text === "*")) found.at(-1)?.parts.push(token.text);
    else if (token.kind === "name") found.push({ token, parts: [token.text] });
  });
  return found;
}
