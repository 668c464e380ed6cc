import { directionOf } from "./api.js";
import type { Direction, Position } from "./position.js";
import type { MazeTrace, Site } from "./trace.js";
import type { Halt } from "./world.js";
import { openMaze } from "./worlds.js";

export interface Move {
  /** Counted from 1. */
  readonly number: number;
  readonly direction: Direction;
  readonly from: Position;
  /** Equal to `from` when the move was blocked or halted the run. */
  readonly to: Position;
  readonly halt?: Halt;
  /** `isDone()` was called between this move and the next, or the end. */
  readonly asked: boolean;
  readonly at?: Site;
}

/** A trace seen as its moves, which is how checks and drawings think of it. */
export interface Walk {
  readonly trace: MazeTrace;
  readonly moves: readonly Move[];
  /** The number of the move that first made `isDone()` true. */
  readonly arrival?: number;
  readonly lastState: unknown;
}

export function walkOf(trace: MazeTrace): Walk {
  const { world, start } = openMaze(trace.maze);
  const moves: (Move & { asked: boolean })[] = [];
  let state = start;
  let arrival: number | undefined;
  for (const event of trace.events) {
    if (event.kind !== "call") continue;
    const direction = directionOf(event);
    if (direction) {
      const from = world.position(state);
      const step = world.step(state, event);
      state = step.state;
      const number = moves.length + 1;
      moves.push({ number, direction, from, to: world.position(state), halt: step.halt, asked: false, at: event.at });
      if (arrival === undefined && world.isDone(state)) arrival = number;
    } else if (event.method === "isDone") {
      const last = moves.at(-1);
      if (last) last.asked = true;
    }
  }
  return { trace, moves, arrival, lastState: state };
}
