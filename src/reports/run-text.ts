import type { SavedRun } from "../grader/saved-run.js";
import { cellIndex, describePosition } from "../maze-api/position.js";
import { type Frame, replay } from "../maze-api/replay.js";
import { ARROWS, drawBoard, type Mark } from "../maze-api/text-board.js";
import { captionOf, type Timeline } from "../maze-api/timeline.js";
import type { MazeTrace } from "../maze-api/trace.js";
import { openMaze, sizeOf } from "../maze-api/worlds.js";
import { lineAt } from "../sandbox/program.js";
import { printable, printableLine } from "../text/printable.js";
import { shortened } from "../text/words.js";
import { type Paint, wrapped } from "./finding-text.js";

export interface FrameOptions {
  readonly paint: Paint;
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
  const code = at && lineAt(run.sources ?? [], at);
  const linesOf = (text: string): string[] => (text ? text.split("\n") : []);
  const latest = linesOf(timeline.output.slice(0, moment.printed).trimEnd()).slice(-OUTPUT_LINES);
  const mistake = isMistake ? printable(`First mistake: ${run.findings?.[0]?.message ?? ""}`) : "";
  return [
    paint.bold(clipped(captionOf(timeline, index, run.ending))),
    "",
    ...boardLines(timeline, index).map((line) => `  ${line}`),
    "",
    at ? paint.cyan(clipped(`${at.file}:${at.line}    ${code?.trim() ?? ""}`)) : "",
    ...linesOf(mistake).flatMap((line) => wrapped(line).map((part) => paint.red(part))),
    ...latest.map((line) => clipped(`| ${line}`)),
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
    if (move && move.outcome !== "blocked" && from && !taken.has(cellIndex(from, scene)))
      marks.push({ ...from, symbol: ARROWS[move.direction] });
  }
  return drawBoard(scene, { marks, focus: timeline.cells[moment.moves] });
}

/** What the course's own Maze class and starter code would show: both streams, in order with the moves. */
export function transcriptOf(trace: MazeTrace): string {
  let text = "";
  for (const frame of replay(trace)) text += frameText(trace, frame);
  return text;
}

function frameText(trace: MazeTrace, { event, state, move, halt, facing }: Frame): string {
  if (event.kind === "print") return event.text;
  if (event.kind === "open") return trace.entry === "solve" && event === firstOpen(trace) ? openingLines(trace) : "";
  if (halt) return `Error: ${halt.message}\n`;
  if (facing) return `Turned to face ${facing}\n`;
  if (!move) return "";
  const position = describePosition(openMaze(trace.maze).world.position(state));
  return move.outcome === "blocked" ? `Blocked at ${position}\n` : `Moved to ${position}\n`;
}

function firstOpen(trace: MazeTrace): unknown {
  return trace.events.find((event) => event.kind === "open");
}

function openingLines({ maze }: MazeTrace): string {
  const { width, height } = sizeOf(maze);
  return `Maze name: ${maze.name}\nMaze width: ${width}\nMaze height: ${height}\n`;
}
