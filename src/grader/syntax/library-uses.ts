import { groupedBy } from "../../text/maps.js";
import { enclosing, type Syntax, type Token } from "./tokens.js";
import { classesIn, isModuleName } from "./used-code.js";

/**
 * The first place where the code uses a class, a member of one, a package or a module, as in "util.Stack",
 * "Arrays.sort" or "fs". A name in `own` is the program's own, unless an import of just that name says otherwise.
 */
export function findUse(
  tokens: readonly Token[],
  wanted: string,
  own: ReadonlySet<string>,
  syntax: Syntax,
): Token | undefined {
  const isWanted = (name: string): boolean => `.${name}.`.includes(`.${wanted}.`);
  const inImport = groupedBy(tokens, (token) => enclosing(token, "import"));
  const imports = [...inImport].flatMap(([node, own]) => (node && syntax.implicitImports ? dottedNames(own) : []));
  const wildcards = [
    ...(syntax.implicitImports ?? []),
    ...imports.flatMap(({ parts }) => (parts.at(-1) === "*" ? parts.slice(0, -1).join(".") : [])),
  ];
  const local = new Set(classesIn(tokens).map(([, name]) => name));

  const inCode = dottedNames(inImport.get(undefined) ?? []).find(({ parts }) => {
    const [head = ""] = parts;
    const written = parts.join(".");
    const from = imports
      .find((imported) => imported.parts.at(-1) === head)
      ?.parts.slice(0, -1)
      .join(".");
    if (local.has(head) || (from === undefined && own.has(head))) return false;
    if (from !== undefined) return isWanted(`${from}.${written}`);
    // Any name might come from a package that is imported whole, so that says nothing unless the wanted name has it too.
    return (
      isWanted(written) || wildcards.some((start) => wanted.startsWith(`${start}.`) && isWanted(`${start}.${written}`))
    );
  });
  return (
    inCode?.token ??
    imports.find(({ parts }) => parts.at(-1) === "*" && isWanted(parts.join(".")))?.token ??
    tokens.find(
      (token) => isModuleName(token) && `${moduleOf(token.text.slice(1, -1))}/`.startsWith(`${moduleOf(wanted)}/`),
    )
  );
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
