import { type Line, numberedLines } from "../../text/lines.js";
import { groupedBy } from "../../text/maps.js";
import { cellIndex, isInside, lettersOf, type Position } from "../position.js";
import { PIECES, type Piece } from "../scene.js";
import type { MazeFile } from "../trace.js";
import { openMaze } from "../worlds.js";
import {
  ANSWER_LABEL,
  type Answer,
  type AnswerOptions,
  type Landmarks,
  type PrintedWay,
  USUAL_MARK,
} from "./answer.js";
import { looseCells, waysInCells } from "./cells.js";
import { looseDrawings, waysInDrawings } from "./drawing.js";
import { findDrawings } from "./find-drawings.js";
import { looseLetters, waysInLetters } from "./letters.js";

const READERS = { letters: waysInLetters, cells: waysInCells, drawing: waysInDrawings };
const LOOSE_READERS = { letters: looseLetters, cells: looseCells, drawing: looseDrawings };

/** How a program labels what its search does as it goes. */
const SEARCHING = /visit|explor|try|check|queue|push|pop|current|backtrack|debug/i;
const LONE_PAIR = /^[\s([{<]*\d+[\s,;]+\d+[\s)\]}>,;]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: A colour starts with this one.
const COLOUR = /\x1b\[[\d;]*m/g;

/** Finds the answer among whatever else a program printed. It never picks one of two by trying which is right. */
export function readAnswer(output: string, file: MazeFile, options: AnswerOptions): Answer {
  const maze = landmarksOf(file);
  const all = numberedLines(output.replace(COLOUR, ""));
  const noWay = noWayPattern(options.noWay);
  const rest = options.as === "drawing" ? all : withoutMazes(all, file, maze);
  const noWayLine = rest.find(({ text }) => noWay?.test(text))?.number;
  const lines =
    options.as === "drawing"
      ? all
      : unwrapped(rest.map(({ number, text }) => ({ number, text: noWay ? text.replace(noWay, "_") : text })));

  const found = READERS[options.as](lines, maze, options);
  const isClear = ({ isFaint, label = "" }: PrintedWay): boolean =>
    !isFaint && (ANSWER_LABEL.test(label) || !SEARCHING.test(label));
  // Beside a clear answer, the rest is what a search printed on its way there. What is called the path never is.
  const named = found.filter((way) => isClear(way) || (way.jump && ANSWER_LABEL.test(way.label ?? "")));
  const isSettled = noWayLine !== undefined || found.some(isClear);
  const keyOf = ({ moves, jump, whyUnclear }: PrintedWay): string =>
    JSON.stringify([lettersOf(moves), jump, whyUnclear]);
  const ways = [...groupedBy(isSettled ? named : found, keyOf).values()].flatMap((equal) => equal.slice(0, 1));
  const isCut = /\.\.\. \d+ more items?\s*\]/.test(output);
  return {
    ways: ways.map((way) => (isCut ? { ...way, whyUnclear: 'is a list that was cut short, with "more items"' } : way)),
    noWayLine,
    looseWays: noWayLine === undefined ? LOOSE_READERS[options.as](lines, maze, options) : [],
  };
}

/** The file that a program is given, with the spaces that an editor may have taken from it. */
export function textForProgram(maze: MazeFile): string {
  const { world, start } = openMaze(maze);
  return world.printsAsSaved ? world.print(start) : maze.text;
}

/** Capitals and punctuation do not matter in words. An answer such as "-1" or "[]" must be all of its line, or end it. */
export function noWayPattern(phrase: string | undefined): RegExp | undefined {
  if (phrase === undefined) return undefined;
  const words = phrase.match(/[\p{L}\d]+/gu) ?? [];
  if (/\p{L}/u.test(phrase)) {
    // Several words are known even where they are stuck to a question that was printed before them.
    const before = words.length > 1 ? "" : String.raw`(?<![\p{L}\d])`;
    return new RegExp(String.raw`${before}${words.join(String.raw`[^\p{L}\d]*`)}(?![\p{L}\d])`, "iu");
  }
  const signs = [...phrase.replace(/\s/g, "")].map((sign) => String.raw`\u{${sign.codePointAt(0)?.toString(16)}}`);
  return new RegExp(String.raw`(^|[:=])\s*${signs.join(String.raw`\s*`)}\s*$`, "u");
}

/** Many programs print the maze too, and its symbols and numbers could pass for a way. */
function withoutMazes(lines: readonly Line[], file: MazeFile, maze: Landmarks): Line[] {
  // A drawing may use any symbols, so a way with a cell on each line can fit a small maze by chance.
  const isCell = ({ text }: Line, row: number): boolean =>
    LONE_PAIR.test(text) && text.replace(/\D/g, "") !== maze.picture?.[row]?.join("");
  // One row of such a list may be its heading.
  const isList = (rows: readonly Line[]): boolean =>
    rows.some(isCell) && rows.filter(({ text }) => !LONE_PAIR.test(text)).length <= 1;
  const drawn = new Set(findDrawings(lines, maze, USUAL_MARK).flatMap(({ rows }) => (isList(rows) ? [] : rows)));
  const own = new Set(maze.picture ? [] : file.text.split("\n").map((line) => line.trim()));
  return lines.filter((line) => !drawn.has(line) && !own.has(line.text.trim()));
}

/** A list that is laid out over several lines, in brackets or with a comma at each line's end, is made one line again. */
function unwrapped(lines: readonly Line[]): Line[] {
  const joined: { number: number; text: string }[] = [];
  let goesOn = false;
  for (const { number, text } of lines) {
    const last = joined.at(-1);
    if (last && (goesOn || /^\s*[\]}]/.test(text))) last.text += ` ${text}`;
    else joined.push({ number, text });
    goesOn = /[,[{]$/.test(text.trimEnd());
  }
  return joined;
}

function landmarksOf(maze: MazeFile): Landmarks {
  const { world, start } = openMaze(maze);
  const scene = world.scene(start);
  const kinds: Piece["kind"][] = Array(scene.width * scene.height);
  for (const piece of scene.scenery) kinds[cellIndex(piece, scene)] = piece.kind;
  const has = (trait: string, cell: Position): boolean => {
    const kind = isInside(cell, scene) && kinds[cellIndex(cell, scene)];
    return !!kind && trait in PIECES[kind];
  };
  return {
    width: scene.width,
    height: scene.height,
    start: world.position(start),
    isGoal: (cell: Position): boolean => has("isAim", cell),
    isObstacle: (cell: Position): boolean => has("isObstacle", cell),
    picture: world.picture?.(start),
  };
}
