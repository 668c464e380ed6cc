import { type ParseOptions, parse, type TokenType } from "sugar-high/core";
import { lang, languages } from "sugar-high/lang";
import type { SourceFile } from "../sandbox/program.js";

/**
 * The library's names for the kinds of word that get a colour. Numbers are of the kind `class`. They are spelt out so
 * that our own typings need no package.
 */
export type Colour = "keyword" | "string" | "comment" | "class" | "property";

export interface ColouredFile extends SourceFile {
  /** For each colour, pairs of numbers: the distance from the start of its last stretch of text, and the length of the next. */
  readonly colours: Partial<Record<Colour, number[]>>;
}

const COLOURS: readonly TokenType[] = ["keyword", "string", "comment", "class", "property"] satisfies Colour[];
/** The library's time can grow with the square of a line's length. No person writes beyond these. */
const MAX_CHARACTERS = 100_000;
const MAX_LINE_LENGTH = 1_000;

/** Finds the colours as the page is written, so that no page has to carry a library. The file's ending gives the language. */
export function coloured(file: SourceFile): ColouredFile {
  const { path, text } = file;
  const options = optionsFor(path);
  const lines = text.split("\n");
  const colours: ColouredFile["colours"] = {};
  if (!options || text.length > MAX_CHARACTERS || lines.some(({ length }) => length > MAX_LINE_LENGTH))
    return { ...file, colours };
  const lastStarts = new Map<Colour, number>();
  let at = 0;
  for (const { type, value } of parse(text, options).lines.flatMap(({ tokens }) => tokens)) {
    // The tokens leave out the ends of lines.
    const start = text.indexOf(value, at);
    if (start === -1) break;
    at = start + value.length;
    if (!isColour(type) || value.trim() === "") continue;
    colours[type] ??= [];
    colours[type].push(start - (lastStarts.get(type) ?? 0), value.length);
    lastStarts.set(type, start);
  }
  return { ...file, colours };
}

function optionsFor(path: string): ParseOptions | undefined {
  // The library knows .js and .ts, but not .mjs, .cts and the like.
  const name = lang(path.replace(/.*\.(?:[cm](?=[jt]s$))?/, ""));
  const config = languages.find(({ id }) => id === name)?.config;
  // Otherwise a cast such as <number> would start a tag that never ends.
  return config && { ...config, jsx: false };
}

function isColour(type: TokenType): type is Colour {
  return COLOURS.includes(type);
}
