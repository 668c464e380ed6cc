import type { Excerpt } from "../../maze-api/doors/summary.js";
import { shortened } from "../../maze-api/words.js";
import type { Finding } from "../report.js";

/** Shows a printed line above the wanted one, and points at the first character that differs. */
export function formatFinding(what: string, { number, text }: Excerpt, wanted: string): Finding {
  let at = 0;
  while (at < wanted.length && text[at] === wanted[at]) at++;
  return {
    code: "wrong-format",
    message: `${what} not in the exact format. On line ${number} of the output, character ${at + 1} should be ${name(wanted[at])}, not ${name(text[at])}.`,
    drawing: [
      `wanted:  ${wanted}`,
      `printed: ${shortened(text, wanted.length + 30).replaceAll("\t", " ")}`,
      `         ${" ".repeat(at)}^`,
    ],
    hint: "every space, comma, capital letter and full stop counts.",
  };
}

function name(character: string | undefined): string {
  if (character === undefined) return "the end of the line";
  if (character === " ") return "a space";
  if (character === "\t") return "a tab";
  return /\p{Zs}/u.test(character) ? "the special space that copied text can have (type it again)" : `"${character}"`;
}
