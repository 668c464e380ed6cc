import type { Line } from "../../text/lines.js";
import type { Direction } from "../position.js";
import type { Landmarks, PrintedWay } from "./answer.js";

const DIRECTIONS = new Map<string, Direction>(
  Object.entries({ up: "north", down: "south", left: "west", right: "east" }).flatMap(([own, compass]) =>
    [own, compass, own.charAt(0), compass.charAt(0)].map((name) => [name, own as Direction]),
  ),
);

const LETTERS = /^([UDLR]+|[udlr]+|[NSWE]+|[nswe]+)$/;
/** English has words that are spelt with those letters alone. */
const PROSE = /^(dud|dull|lull|url|we|wee|new|news|see|sees|seen|sew|sewn|sense|senses|ewe)$/i;
/** What may stand between two steps of one way. */
const FILLER = /^[\s,;>→=|'".()[\]-]*$/;
const WORD = /\p{L}+(?:['’]\p{Ll}+(?!['’]))?/gu;

interface Run extends PrintedWay {
  readonly moves: Direction[];
  /** It could as well be part of a sentence, and counts only if nothing else reads as a way. */
  readonly isFaint: boolean;
  readonly isAlone: boolean;
}

/** The ways in letters or words, such as "RRD", "Way: E, E, S" or "right" and "down" on lines of their own. */
export function waysInLetters(lines: readonly Line[], { picture = [], width }: Landmarks): PrintedWay[] {
  const symbols = new Set(picture.flat());
  const ways: Run[] = [];
  let lastLine = Number.NaN;
  for (const [index, line] of lines.filter(({ text }) => text.trim() !== "").entries()) {
    for (const run of runsIn(line, symbols, width)) {
      const last = ways.at(-1);
      const isOneStep = run.isAlone && run.moves.length === 1;
      if (last && isOneStep && lastLine === index - 1) {
        last.moves.push(...run.moves);
        ways[ways.length - 1] = { ...last, isFaint: false };
      } else ways.push(run);
      lastLine = isOneStep ? index : Number.NaN;
    }
  }
  const clear = ways.filter(({ isFaint }) => !isFaint);
  return (clear.length > 0 ? clear : ways).map(({ line, moves }) => ({ line, moves }));
}

function runsIn({ number, text }: Line, symbols: ReadonlySet<string>, width: number): Run[] {
  const groups: { words: string[]; start: number; end: number }[] = [];
  let hasOtherWords = false;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const last = groups.at(-1);
    if (!LETTERS.test(word) && !DIRECTIONS.has(word.toLowerCase())) hasOtherWords = true;
    else if (last && FILLER.test(text.slice(last.end, index))) {
      last.words.push(word);
      last.end = index + word.length;
    } else groups.push({ words: [word], start: index, end: index + word.length });
  }
  // A row of the maze, perhaps with the way drawn in, may have such letters as its symbols.
  const bare = [...text.replace(/\s/g, "")];
  const isMazeRow =
    bare.length <= width && !/[,>]|\d\. /.test(text) && bare.some((one) => symbols.has(one) && /\P{L}/u.test(one));
  const runs = groups.flatMap(({ words, start }) => {
    const moves = words.flatMap(movesOf);
    const [word = ""] = words;
    const isInSentence = hasOtherWords && !isAnnounced(text, start);
    const isProse = words.every((one) => PROSE.test(one)) || (moves.length === 1 && /^\p{Ll}$/u.test(word));
    if ((isInSentence && isProse) || (isMazeRow && words.every((one) => symbols.has(one)))) return [];
    return { line: number, moves, isFaint: moves.length === 1 && (isInSentence || symbols.has(word)) };
  });
  return runs.map((run) => ({ ...run, isAlone: runs.length === 1 }));
}

/** Whether a colon or the like stands just before it. */
function isAnnounced(text: string, start: number): boolean {
  return /[:=][\s"'[(]*$/.test(text.slice(Math.max(0, start - 10), start));
}

function movesOf(word: string): Direction[] {
  const lower = word.toLowerCase();
  return (DIRECTIONS.has(lower) ? [lower] : [...lower]).flatMap((name) => DIRECTIONS.get(name) ?? []);
}
