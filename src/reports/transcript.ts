import { describePosition } from "../maze-api/position.js";
import { type Frame, replay } from "../maze-api/replay.js";
import type { MazeTrace } from "../maze-api/trace.js";
import { openMaze, sizeOf } from "../maze-api/worlds.js";

/** What the course's own Maze class and starter code would show: both streams, in order with the moves. */
export function transcriptOf(trace: MazeTrace): string {
  let text = "";
  for (const frame of replay(trace)) text += frameText(trace, frame);
  return text;
}

function frameText(trace: MazeTrace, { event, state, move, halt }: Frame): string {
  if (event.kind === "print") return event.text;
  if (event.kind === "open") return trace.entry === "solve" && event === firstOpen(trace) ? openingLines(trace) : "";
  if (halt) return `Error: ${halt.message}\n`;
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
