import type { Direction } from "../position.js";
import { moveCall } from "../route.js";
import { type MazeFile, type MazeTrace, siteOfOutput, type Trace, type TraceEvent } from "../trace.js";
import { openMaze } from "../worlds.js";
import type { PrintedWay } from "./answer.js";

/** The trace of a program that printed a way, followed by that way's moves, as if it had made them from that line. */
export function withWayWalked(trace: Trace, maze: MazeFile, way: PrintedWay | undefined): MazeTrace {
  const at = way && siteOfOutput(trace, way.line);
  const calls = movesUntilStopped(maze, way?.moves ?? []).map(
    (direction): TraceEvent => ({ kind: "call", method: moveCall(direction).method, at }),
  );
  return { ...trace, maze, isPrinted: true, events: [...trace.events, ...calls] };
}

/** A printed way is never told that a step was blocked, so all that follows such a step is from a cell that it is not on. */
function movesUntilStopped(maze: MazeFile, moves: readonly Direction[]): readonly Direction[] {
  const { world, start } = openMaze(maze);
  let state = start;
  for (const [index, direction] of moves.entries()) {
    const step = world.step(state, moveCall(direction));
    if (step.halt || step.exits || step.move?.outcome === "blocked") return moves.slice(0, index + 1);
    state = step.state;
  }
  return moves;
}

/** Whether these moves lead to the goal, with none of them blocked. */
export function arrives(maze: MazeFile, moves: readonly Direction[]): boolean {
  const { world, start } = openMaze(maze);
  const made = movesUntilStopped(maze, moves);
  return world.isDone(made.reduce((state, direction) => world.step(state, moveCall(direction)).state, start));
}
