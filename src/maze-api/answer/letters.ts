import type { Line } from "../../text/lines.js";
import { type Direction, neighbour } from "../position.js";
import { ANSWER_LABEL, type Landmarks, type PrintedWay } from "./answer.js";

const DIRECTION_BY_NAME = new Map<string, Direction>(
  Object.entries({ up: "north", down: "south", left: "west", right: "east" }).flatMap(([own, compass]) =>
    [own, compass, own.charAt(0), compass.charAt(0)].map((name) => [name, own as Direction]),
  ),
);

/** One way keeps to one of these, so the S of "S -> R -> D" is no step. */
const ALPHABETS = [/^([UDLR]+|[udlr]+)$/, /^([NSWE]+|[nswe]+)$/, /^(up|down|left|right|north|south|east|west)$/i];
/** English has words that are spelt with those letters alone. */
const PROSE = /^(dud|dull|lull|url|we|wee|new|news|see|sees|seen|sew|sewn|sense|senses|ewe)$/i;
/** What may stand between two steps of one way. */
const FILLER = /^([\s,;>→=|'".()[\]-]|\d{1,6}[.):]|\b(and|then|go|move)\b)*$/i;
const WORD = /\p{L}+(?:['’]\p{Ll}+(?!['’]))?/gu;
const UNIT = /(?<=\d ?)(s|ns|us)\b/g;
/** Exponents, variables and keys to the letters: "1.0E-4", "r=0", "U=up" and "(N, S, E, W)". */
const NO_STEPS =
  /(?<=\d)E(?=[-+]?\d)|\b\p{L}{1,2} ?=(?!>) ?(up|down|left|right|north|south|east|west|(?=-?\d))|\(\w[,/] ?\w[,/] ?\w[,/] ?\w\)(?= ?:)/giu;

/** Steps that follow each other on one line. */
interface StepGroup {
  readonly words: string[];
  readonly alphabet: number;
  readonly start: number;
  end: number;
}

interface Found extends PrintedWay {
  readonly moves: Direction[];
  /** On a line with just one step: its other words, and its alphabet. Such lines are one way if these are equal. */
  readonly wording?: string;
  /** It is spelt with the maze's own symbols alone, and nothing calls it the answer. */
  readonly isSymbol: boolean;
}

/** The ways in letters or words, such as "RRD", "Way: E, E, S" or "right" and "down" on lines of their own. */
export function waysInLetters(lines: readonly Line[], maze: Landmarks): PrintedWay[] {
  const symbols = new Set(maze.picture?.flat());
  const ways: Found[] = [];
  let wordingBefore: string | undefined;
  for (const line of lines.filter(({ text }) => text.trim() !== "")) {
    const found = waysIn(line, symbols);
    const [last, wording] = [ways.at(-1), found[0]?.wording];
    if (last && wording !== undefined && wording === wordingBefore) {
      last.moves.push(...(found[0]?.moves ?? []));
      // "Found S" and "Found E" tell of the start and the end.
      ways[ways.length - 1] = {
        ...last,
        isFaint: last.isSymbol && found[0]?.isSymbol && last.moves.length === 2 && last.moves[0] !== last.moves[1],
      };
    } else for (const way of found) ways.push(way);
    wordingBefore = wording;
  }
  // A lone letter in a sentence is the answer only where that is all it takes.
  const isEnough = ({ moves, label = "" }: PrintedWay): boolean =>
    maze.isGoal(moves.reduce(neighbour, maze.start)) && !/start|found|from/i.test(label);
  const clear = ways.filter(({ isFaint }) => !isFaint);
  return clear.length > 0 ? clear : ways.filter(isEnough);
}

function waysIn({ number, text: typed }: Line, symbols: ReadonlySet<string>): Found[] {
  const text = [UNIT, NO_STEPS].reduce(
    (rest, pattern) => rest.replace(pattern, (part) => "_".repeat(part.length)),
    typed,
  );
  // What stands before a colon is a label.
  const groups = groupsIn(text).filter(({ end }) => !/^ ?:/.test(text.slice(end, end + 2)));
  return groups.flatMap(({ words, alphabet, start, end }): Found[] => {
    const [word = ""] = words;
    const moves = words.flatMap(movesOf);
    const label = text.slice(Math.max(0, start - 60), start);
    const others = (label + text.slice(end, end + 60)).replace(/\P{L}/gu, "");
    const isInSentence = others !== "" && !/[:=][\s"'[(]*$/.test(label);
    if (isInSentence && (words.every((one) => PROSE.test(one)) || (moves.length === 1 && /^\p{Ll}$/u.test(word))))
      return [];
    const isCalledAnswer = ANSWER_LABEL.test(label) && !isInSentence && groups.length === 1;
    const isSymbol = words.every((one) => symbols.has(one)) && !isCalledAnswer;
    const isFaint =
      (moves.length === 1 && isInSentence) || (isSymbol && moves.length <= 2 && new Set(moves).size === moves.length);
    const wording = moves.length === 1 && groups.length === 1 ? `${alphabet} ${others}` : undefined;
    return [{ line: number, moves, label, isFaint, isSymbol, wording }];
  });
}

function groupsIn(text: string): StepGroup[] {
  const groups: StepGroup[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const alphabet = ALPHABETS.findIndex((pattern) => pattern.test(word));
    if (alphabet === -1) continue;
    const last = groups.at(-1);
    if (last?.alphabet === alphabet && index - last.end < 40 && FILLER.test(text.slice(last.end, index))) {
      last.words.push(word);
      last.end = index + word.length;
    } else groups.push({ words: [word], alphabet, start: index, end: index + word.length });
  }
  return groups;
}

function movesOf(word: string): Direction[] {
  const lower = word.toLowerCase();
  return (DIRECTION_BY_NAME.has(lower) ? [lower] : [...lower]).flatMap((name) => DIRECTION_BY_NAME.get(name) ?? []);
}

/** All steps of one alphabet in a row, also with counts as in "right 2" or "2R", and capitals that are stuck to a word. */
export function looseLetters(lines: readonly Line[], { width, height }: Landmarks): Direction[][] {
  const text = lines.map((line) => line.text).join("\n");
  const stuck = (text.match(/[UDLR]{2,}|[NSWE]{2,}/g) ?? []).flatMap((word) => [word, word.slice(0, -1)]).map(movesOf);
  const steps = [...text.matchAll(/(?:(?<![\d.])(\d{1,3}) ?x? ?)?(\p{L}+)(?=(?: ?x? ?(\d{1,3}))?)/gu)];
  const inRows = ALPHABETS.flatMap((alphabet) => {
    const own = steps.filter(([, , word = ""]) => alphabet.test(word));
    const repeated = (countAt: number): Direction[] => {
      const moves: Direction[] = [];
      for (const step of own) {
        const once = movesOf(step[2]?.slice(0, 5) ?? "");
        // Even a walk that comes back out of every dead end is no longer than this.
        for (let left = Number(step[countAt] ?? 1); left > 0 && moves.length < 2 * width * height; left--)
          moves.push(...once);
      }
      return moves;
    };
    const plain = own.flatMap(([, , word = ""]) => movesOf(word));
    // The first may be the S that marks the start.
    return [plain, ...(own[0]?.[2] === "S" ? [plain.slice(1)] : []), repeated(1), repeated(3)];
  });
  return [...stuck, ...inRows];
}
