import { directionOf, type Value } from "./api.js";
import type { Position } from "./position.js";
import type { Scene } from "./scene.js";
import type { Site, Trace, TraceEvent } from "./trace.js";
import type { Halt } from "./world.js";
import { openMaze } from "./worlds.js";

/** How things stand after one event. The first moment is before any, and the last is the ending. */
export interface Moment {
  readonly event?: TraceEvent;
  readonly answer?: Value;
  readonly halt?: Halt;
  readonly isMove: boolean;
  /** How many moves have been made. */
  readonly moves: number;
  /** How much of the output has been printed. */
  readonly printed: number;
  readonly at?: Site;
  readonly state: unknown;
}

export interface Timeline {
  readonly moments: readonly Moment[];
  /** Where the program stood at the start, and after each move. */
  readonly cells: readonly Position[];
  readonly output: string;
  sceneAt(moment: Moment): Scene | undefined;
}

export function timelineOf({ maze, events, ending }: Pick<Trace, "maze" | "events" | "ending">): Timeline {
  const { world, start } = maze ? openMaze(maze) : { world: undefined, start: undefined };
  let last: Moment = { isMove: false, moves: 0, printed: 0, state: start };
  const moments = [last];
  const cells = world ? [world.position(start)] : [];
  let output = "";
  for (const event of events) {
    const step = event.kind === "call" ? world?.step(last.state, event) : undefined;
    const isMove = event.kind === "call" && directionOf(event) !== undefined;
    if (event.kind === "print") output += event.text;
    if (event.kind === "read") output += `${event.text}\n`;
    const moves = last.moves + Number(isMove);
    last = { event, state: last.state, ...step, isMove, moves, printed: output.length, at: event.at };
    if (isMove && world) cells.push(world.position(last.state));
    moments.push(last);
  }
  moments.push({ isMove: false, moves: last.moves, printed: last.printed, at: ending.at, state: last.state });
  return { moments, cells, output, sceneAt: ({ state }: Moment): Scene | undefined => world?.scene(state) };
}

/** The moment at which a mistake showed: after its move, or else at the end. */
export function momentOfMistake({ moments }: Timeline, move: number | undefined): number {
  const index = moments.findIndex(({ isMove, moves }) => isMove && moves === move);
  return index === -1 ? moments.length - 1 : index;
}

/** The indexes of the moments at which stepping stops. */
export function stopsOf({ moments }: Timeline, where: "moves" | "calls"): number[] {
  return moments.flatMap(({ isMove }, index) =>
    where === "calls" || isMove || index === 0 || index === moments.length - 1 ? [index] : [],
  );
}
