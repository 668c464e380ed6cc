import type { ChalkInstance } from "chalk";
import type { SavedRun } from "../grader/saved-run.js";
import { cellIndex } from "../maze-api/position.js";
import { ARROWS, drawBoard, type Mark } from "../maze-api/text-board.js";
import { captionOf, type Timeline } from "../maze-api/timeline.js";
import { printable, printableLine } from "../text/printable.js";
import { shortened } from "../text/words.js";
import { wrapped } from "./finding-text.js";

export interface FrameOptions {
  readonly paint: ChalkInstance;
  readonly isMistake: boolean;
}

const MAX_LINE_LENGTH = 76;
const OUTPUT_LINES = 3;

/** One moment of a run as lines for a terminal: what happened, the board, the line of code and the latest output. */
export function frameLines(run: SavedRun, timeline: Timeline, index: number, options: FrameOptions): string[] {
  const moment = timeline.moments[index];
  if (!moment) return [];
  const { paint, isMistake } = options;
  const clipped = (line: string): string => shortened(printableLine(line.replaceAll("\t", "  ")), MAX_LINE_LENGTH);
  const { at } = moment;
  const code = at && run.sources?.find(({ path }) => path === at.file)?.text.split("\n")[at.line - 1];
  const output = timeline.output.slice(0, moment.printed).trimEnd();
  const mistake = isMistake ? printable(`First mistake: ${run.findings?.[0]?.message ?? ""}`) : "";
  return [
    paint.bold(clipped(captionOf(timeline, index, run.ending))),
    "",
    ...boardLines(timeline, index).map((line) => `  ${line}`),
    "",
    at ? paint.cyan(clipped(`${at.file}:${at.line}    ${code?.trim() ?? ""}`)) : "",
    ...(mistake
      ? mistake
          .split("\n")
          .flatMap(wrapped)
          .map((line) => paint.red(line))
      : []),
    ...(output
      ? output
          .split("\n")
          .slice(-OUTPUT_LINES)
          .map((line) => clipped(`| ${line}`))
      : []),
  ];
}

export function boardLines(timeline: Timeline, index: number): string[] {
  const moment = timeline.moments[index];
  const scene = moment && timeline.sceneAt(moment);
  if (!scene) return [];
  const taken = new Set([...scene.scenery, ...scene.pieces].map((piece) => cellIndex(piece, scene)));
  const marks: Mark[] = [];
  for (const { move, moves } of timeline.moments.slice(0, index + 1)) {
    const from = timeline.cells[moves - 1];
    if (move && from && !taken.has(cellIndex(from, scene))) marks.push({ ...from, symbol: ARROWS[move.direction] });
  }
  return drawBoard(scene, { marks, focus: timeline.cells[moment.moves] });
}
