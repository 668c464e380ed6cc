import type { Token } from "./parser.js";

/**
 * A script's code, with each class that it imports under another name called by its own, where that is among `names`.
 * An import without a name of its own, as in `import Tile from "./GenericTile.js"`, is named after its file.
 */
export function withOwnNames(code: readonly Token[], names: ReadonlySet<string>): Token[] {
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
  const stemOf = (specifier: string): string => specifier.replace(/^.*\/|(\.\w+)?["']$/g, "");
  const within = code[index]?.within?.type;
  if (within === "import_specifier" && text(-1) === "as") return text(-2);
  if (within === "pair_pattern" && text(-1) === ":") return text(-2);
  if (within === "import_clause" && text(1) === "from") return stemOf(text(2));
  if (text(1) !== "=" || text(2) !== "require") return undefined;
  return text(6) === "." && text(7) !== "default" ? text(7) : stemOf(text(4));
}
