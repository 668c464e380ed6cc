import { type Line, numberedLines } from "../../text/lines.js";
import { groupedBy } from "../../text/maps.js";
import { cellIndex, isInside, lettersOf, type Position } from "../position.js";
import { PIECES, type Piece } from "../scene.js";
import type { MazeFile } from "../trace.js";
import { openMaze } from "../worlds.js";
import type { Answer, AnswerOptions, Landmarks, PrintedWay } from "./answer.js";
import { waysInCells } from "./cells.js";
import { waysInDrawings } from "./drawing.js";
import { waysInLetters } from "./letters.js";

const READERS = { letters: waysInLetters, cells: waysInCells, drawing: waysInDrawings };

/** Finds the answer among whatever else a program printed. It never picks one of two by trying which is right. */
export function readAnswer(output: string, maze: MazeFile, options: AnswerOptions): Answer {
  const all = numberedLines(output);
  const lines = options.as === "drawing" ? all : withoutEcho(all, textForProgram(maze));
  const isSaying = ({ text }: Line): boolean => options.noWay !== undefined && says(text, options.noWay);
  const rest = options.as === "drawing" ? lines : lines.filter((line) => !isSaying(line));
  const found = READERS[options.as](rest, landmarksOf(maze), options);
  const keyOf = ({ moves, jump, doubt }: PrintedWay): string => JSON.stringify([lettersOf(moves), jump, doubt]);
  const ways = [...groupedBy(found, keyOf).values()].flatMap((equal) => equal.slice(0, 1));
  return { ways, noWayLine: lines.find(isSaying)?.number };
}

/** The file that a program is given, with the spaces that an editor may have taken from it. */
export function textForProgram(maze: MazeFile): string {
  const { world, start } = openMaze(maze);
  return world.printsAsSaved ? world.print(start) : maze.text;
}

/** Capitals and punctuation do not matter in words. An answer such as "-1" or "[]" must be all of its line, or end it. */
function says(text: string, phrase: string): boolean {
  const wordsOf = (whole: string): string =>
    ` ${
      whole
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.join(" ") ?? ""
    } `;
  if (/\p{L}/u.test(phrase)) return wordsOf(text).includes(wordsOf(phrase));
  return text.replace(/^.*[:=]/, "").replace(/\s/g, "") === phrase.replace(/\s/g, "");
}

/** Many programs print the maze as they read it, and its symbols and numbers could pass for a way. */
function withoutEcho(lines: readonly Line[], mazeText: string): Line[] {
  const bare = (text: string): string => text.replace(/[\s,[\]]/g, "");
  const own = mazeText.split("\n").map(bare).filter(Boolean);
  const filled = lines.map((line) => ({ line, text: bare(line.text) })).filter(({ text }) => text !== "");
  const echoed = new Set<Line>();
  filled.forEach((_, end) => {
    let count = 0;
    while (count < own.length && filled[end - count]?.text === own.at(-1 - count)) count++;
    // The header may be left out.
    if (count < Math.min(own.length, Math.max(2, own.length - 2))) return;
    for (const { line } of filled.slice(end + 1 - count, end + 1)) echoed.add(line);
  });
  return lines.filter((line) => !echoed.has(line));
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
