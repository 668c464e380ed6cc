import type { ApiMethod } from "../../maze-api/api.js";
import type { Work } from "../submission/work.js";
import { codeIfReadable } from "../syntax/parser.js";

/** Where a method's name is used as if it were its answer. Passing the method on, or binding it, is none of these. */
const USED_AS_A_VALUE = new Set([
  "binary_expression",
  "unary_expression",
  "parenthesized_expression",
  "expression_statement",
]);

/**
 * A hint for a script that writes `maze.isDone` for `maze.isDone()`. That is no error there, so the run goes wrong
 * somewhere else, on a line that is right.
 */
export async function uncalledMethodHint(
  { language, sources }: Work,
  api: readonly ApiMethod[],
): Promise<string | undefined> {
  if (language === "java") return undefined;
  const names = new Set(api.map(({ name }) => name));
  // Only to spare the parser.
  const maybe = new RegExp(String.raw`\.(${[...names].join("|")})\b(?!\s*\()`);
  for (const file of sources.filter(({ text }) => maybe.test(text))) {
    const code = (await codeIfReadable(file)) ?? [];
    const slip = code.find(
      ({ text, within }, index) =>
        names.has(text) &&
        /maze$/i.test(code[index - 2]?.text ?? "") &&
        within?.type === "member_expression" &&
        USED_AS_A_VALUE.has(within.outer?.type ?? ""),
    );
    if (slip)
      return `line ${slip.line} of ${file.path} has ${slip.text} without parentheses. To call it, write ${slip.text}().`;
  }
  return undefined;
}
