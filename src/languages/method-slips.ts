// Hints for slips with the maze's methods, above all in languages that have no compiler to catch them.
import { codeIfReadable, hasRole, type Syntax } from "../grader/syntax/tokens.js";
import type { World } from "../maze-api/world.js";
import type { SourceFile } from "../sandbox/program.js";
import { didYouMean, nearest } from "../text/nearest.js";
import { allOf } from "../text/words.js";

interface SlipRules {
  /** A query that captures a member as @value where it is used as if it were an answer. */
  readonly usedAsAValue: string;
  /** The language's own spelling of a method's name. */
  spelling?(name: string): string;
}

export function noSuchMethodHint(name: string, { api }: World, spelling = (own: string): string => own): string {
  const offered = [...new Set(api.map((method) => spelling(method.name)))];
  return `Maze has no method ${name}.${didYouMean(name, offered)} It has ${allOf(offered)}.`;
}

export async function methodSlipHint(
  files: readonly SourceFile[],
  world: World,
  syntax: Syntax,
  { usedAsAValue, spelling = (name: string): string => name }: SlipRules,
): Promise<string | undefined> {
  const { api, withheld = [] } = world;
  const find = async (methods: readonly string[], query?: string): Promise<[string, string] | undefined> => {
    const names = methods.flatMap((name) => [name, spelling(name)]);
    // This quick test spares most files the parser.
    const maybe = new RegExp(String.raw`\.(${names.join("|")})\b${query ? String.raw`(?!\s*\()` : ""}`);
    for (const file of names.length > 0 ? files.filter(({ text }) => maybe.test(text)) : []) {
      const code = await codeIfReadable(file, syntax, query);
      const slip = code.find(
        ({ text, within }, index) =>
          names.includes(text) && /maze$/i.test(code[index - 2]?.text ?? "") && (!query || hasRole(within, "value")),
      );
      if (slip) return [`line ${slip.line} of ${file.path}`, slip.text];
    }
    return undefined;
  };
  const offered = [...new Set(api.map(({ name }) => name))];
  const [place, uncalled] = (await find(offered, usedAsAValue)) ?? [];
  if (uncalled) return `${place} has ${uncalled} without parentheses. To call it, write ${uncalled}().`;
  // A method that other assignments have is not misspelt, and the engine's own error may not name it.
  const [where, absent] = (await find(withheld)) ?? [];
  if (absent)
    return `${where} uses ${absent}, which this assignment's Maze does not have. It has ${allOf(offered.map(spelling))}.`;
  const [line, misspelt] = (await find(misspeltIn(files, [...offered, ...offered.map(spelling)]))) ?? [];
  return misspelt && `see ${line}. ${noSuchMethodHint(misspelt, world, spelling)}`;
}

/** Calls on a maze that are nearly one of its methods. A name that also stands with no dot before it is the student's own. */
function misspeltIn(files: readonly SourceFile[], offered: readonly string[]): string[] {
  const text = files.map((file) => file.text).join("\n");
  const called = new Set([...text.matchAll(/maze\.(\w{1,60})\(/gi)].map(([, name = ""]) => name));
  return [...called].filter(
    (name) =>
      !offered.includes(name) && nearest(name, offered).length > 0 && !new RegExp(`(?<![.\\w])${name}\\b`).test(text),
  );
}
