import { namesOf } from "./course-names.js";
import type { Direction, Position } from "./position.js";
import type { MazeTrace, Site, TraceEvent } from "./trace.js";
import type { Halt, Outcome, Step } from "./world.js";
import { openMaze } from "./worlds.js";

/** One event of a trace, with what the world made of it. */
export interface Frame extends Step<unknown> {
  readonly event: TraceEvent;
  /** The state before the event; `state` is the one after it. */
  readonly before: unknown;
}

/** Plays a trace's calls through its world again, a frame for each event. Checks, pages and transcripts all use it. */
export function* replay(trace: Pick<MazeTrace, "maze" | "events">): Generator<Frame> {
  const { world, start } = openMaze(trace.maze);
  let before = start;
  for (const event of trace.events) {
    const step: Step<unknown> = event.kind === "call" ? world.step(before, event) : { state: before };
    const { state, answer, halt, move, facing, exits } = step;
    yield { event, before, state, answer, halt, move, facing, exits };
    before = state;
  }
}

export interface Move {
  /** Counted from 1. */
  readonly number: number;
  readonly direction: Direction;
  readonly outcome: Outcome;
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
  // A search can ask a hundred thousand questions, and only one kind matters here.
  const asking = namesOf(world, "isDone");
  const wanted = new Set([...asking, ...world.api.flatMap(({ name, effect }) => (effect === "none" ? [] : name))]);
  const events = trace.events.filter((event) => event.kind === "call" && wanted.has(event.method));
  const moves: (Move & { asked: boolean })[] = [];
  let lastState = start;
  let arrival: number | undefined;
  for (const { event, before, state, move, halt } of replay({ maze: trace.maze, events })) {
    const last = moves[moves.length - 1];
    lastState = state;
    if (move) {
      // Spreading `move` is slow, and this runs for every move of a class.
      const { direction, outcome } = move;
      const number = moves.length + 1;
      const from = world.position(before);
      moves.push({ number, direction, outcome, from, to: world.position(state), halt, asked: false, at: event.at });
      if (arrival === undefined && world.isDone(state)) arrival = number;
    } else if (last && event.kind === "call" && asking.includes(event.method)) last.asked = true;
  }
  return { trace, moves, arrival, lastState };
}

/** A blocked try is no part of the way that a program takes. */
export function movesMade({ moves }: Walk): Move[] {
  return moves.filter(({ outcome }) => outcome !== "blocked");
}
