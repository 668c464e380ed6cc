import type { MazeTrace, TraceEvent } from "./trace.js";
import type { Step } from "./world.js";
import { openMaze } from "./worlds.js";

export interface Frame extends Step<unknown> {
  readonly event: TraceEvent;
  /** The state before the event; `state` is the one after it. */
  readonly before: unknown;
}

/** Plays a trace's calls through its world again, a frame for each event. */
export function* replay(trace: MazeTrace): Generator<Frame> {
  const { world, start } = openMaze(trace.maze);
  let before = start;
  for (const event of trace.events) {
    const step: Step<unknown> = event.kind === "call" ? world.step(before, event) : { state: before };
    yield { event, before, state: step.state, answer: step.answer, halt: step.halt };
    before = step.state;
  }
}
