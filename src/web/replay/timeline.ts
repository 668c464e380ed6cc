import { directionOf, type Value } from "../../maze-api/api.js";
import type { Position } from "../../maze-api/position.js";
import type { Scene } from "../../maze-api/scene.js";
import type { Site, TraceEvent } from "../../maze-api/trace.js";
import type { Halt } from "../../maze-api/world.js";
import { openMaze } from "../../maze-api/worlds.js";
import type { PackedEvents, PageRun } from "../../reports/page-data.js";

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

export function timelineOf({ maze, events, ending }: PageRun): Timeline {
  const { world, start } = maze ? openMaze(maze) : { world: undefined, start: undefined };
  let last: Moment = { isMove: false, moves: 0, printed: 0, state: start };
  const moments = [last];
  const cells = world ? [world.position(start)] : [];
  let output = "";
  for (const event of unpackEvents(events)) {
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

export function unpackEvents({ kinds, order }: PackedEvents): TraceEvent[] {
  const events: TraceEvent[] = [];
  const add = (event: TraceEvent | undefined): unknown => event && events.push(event);
  for (const item of order) {
    if (typeof item === "number") add(kinds[item]);
    else for (let count = 0; count < item[1]; count++) add(events[events.length - item[0]]);
  }
  return events;
}
