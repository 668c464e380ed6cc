import { counted, shortened } from "../text/words.js";
import { describePosition, type Position } from "./position.js";
import { type Frame, replay } from "./replay.js";
import type { Scene } from "./scene.js";
import type { Ending, LimitName, Site, Trace, TraceEvent } from "./trace.js";
import type { Step } from "./world.js";
import { openMaze } from "./worlds.js";

/** How things stand after one event. The first moment is before any, and the last is the ending. */
interface Moment extends Step<unknown> {
  readonly event?: TraceEvent;
  /** How many moves have been made. */
  readonly moves: number;
  /** How much of the output has been printed. */
  readonly printed: number;
  readonly at?: Site;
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
  let last: Moment = { moves: 0, printed: 0, state: start };
  const moments = [last];
  const cells = world ? [world.position(start)] : [];
  let output = "";
  const frames: Iterable<Omit<Frame, "before">> = maze
    ? replay({ maze, events })
    : events.map((event) => ({ event, state: start }));
  for (const frame of frames) {
    const { event, move } = frame;
    if (event.kind === "print") output += event.text;
    if (event.kind === "read") output += `${event.text}\n`;
    last = { ...frame, moves: last.moves + (move ? 1 : 0), printed: output.length, at: event.at };
    if (move && world) cells.push(world.position(last.state));
    moments.push(last);
  }
  moments.push({ moves: last.moves, printed: last.printed, at: ending.at, state: last.state });
  return { moments, cells, output, sceneAt: ({ state }: Moment): Scene | undefined => world?.scene(state) };
}

/** The moment at which a mistake showed: after its move, or else at the end. */
export function momentOfMistake({ moments }: Timeline, move: number | undefined): number {
  const index = moments.findIndex((moment) => moment.move && moment.moves === move);
  return index === -1 ? moments.length - 1 : index;
}

/** The indexes of the moments at which stepping stops. */
export function stopsOf({ moments }: Timeline, where: "moves" | "calls"): number[] {
  return moments.flatMap(({ move, facing }, index) =>
    where === "calls" || move || facing || index === 0 || index === moments.length - 1 ? [index] : [],
  );
}

const LIMIT_WORDS: Partial<Record<LimitName, string>> = {
  fuel: "computing steps",
  "fuel-in-all": "computing steps",
  library: "work inside library calls",
  files: "writing to files",
  "browser-stack": "calls within calls in this browser",
};

/** Says in words what the board shows at one moment. */
export function captionOf({ moments, cells }: Timeline, index: number, ending: Ending): string {
  const moment = moments[index];
  if (!moment || index === moments.length - 1) return `End: ${describeEnding(ending)}`;
  const { event, move, moves, answer, halt, facing } = moment;
  const here = cells[moves];
  if (!event)
    return here ? `Start, at ${describePosition(here)}. ${counted(cells.length - 1, "move")} in all.` : "Start";
  if (event.kind === "open") return `Opens ${event.name}`;
  if (event.kind === "print") return `Prints ${JSON.stringify(shortened(event.text.trimEnd(), 60))}`;
  if (event.kind === "read") return `Reads ${JSON.stringify(shortened(event.text, 60))}`;
  if (facing) return `${event.method}(): now facing ${facing}`;
  if (!move || !here) {
    const call = `${event.method}(${(event.args ?? []).map((value) => JSON.stringify(value)).join(", ")})`;
    return halt ? `${call}: ${halt.message}` : `${call} gives ${JSON.stringify(answer)}`;
  }
  const outcome = move.outcome === "blocked" ? "but the way is blocked" : `to ${describePosition(here)}`;
  return `Move ${moves} of ${cells.length - 1}: ${halt ? halt.message : `${move.direction}, ${outcome}`}`;
}

function describeEnding(ending: Ending): string {
  switch (ending.kind) {
    case "returned":
      return "the program finished.";
    case "arrived":
      return "the maze ended the program as it arrived.";
    case "exited":
      return `the program exited with code ${ending.code}.`;
    case "halted":
      return ending.message;
    case "crashed":
      return `the program crashed. ${shortened(ending.error, 120)}`;
    case "limit":
      if (ending.limit === "loop") return "the program was stopped in a loop that never ends.";
      return `the program was stopped at its limit of ${LIMIT_WORDS[ending.limit] ?? ending.limit}.`;
    case "forbidden":
      return `the program was stopped for using ${ending.what}.`;
    case "waiting":
      return "the program was waiting for input.";
    case "no-entry":
      return "the program had nowhere to start.";
  }
}
