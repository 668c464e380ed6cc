import {
  answerGridQuery,
  type Call,
  CELL_PARAMETERS,
  directionOf,
  GRID_QUERIES,
  moveMethods,
  query,
  type Value,
} from "../api.js";
import { describePosition, isInside, neighbour, type Position, samePosition } from "../position.js";
import type { Piece, Scene } from "../scene.js";
import type { Step, World, WorldSpec } from "../world.js";
import { canLeave, DOOR_TOWARDS, DOORS, type DoorMaze, isLocked } from "./maze.js";
import { parseDoorMaze, printDoorMaze } from "./maze-file.js";
import { readSummary } from "./summary.js";

export interface DoorsState {
  readonly maze: DoorMaze;
  readonly scenery: readonly Piece[];
  readonly position: Position;
}

const DOOR = { name: "door", type: "string" } as const;
const OWN_DOOR_DOC =
  'Whether door "N", "S", "E" or "W" of your tile is locked. The border blocks even an unlocked door.';
const ANY_DOOR_DOC = "Whether a door of any tile is locked. Only where the assignment allows a full view.";

export const doors: World<DoorsState> = {
  name: "doors",
  aim: "reaching Goal",
  words: { walker: "Your agent", arrived: "reached Goal", move: "turn", obstacle: "a locked door" },
  api: [
    ...GRID_QUERIES,
    query("getGoalRow", "int", "The row of Goal."),
    query("getGoalColumn", "int", "The column of Goal."),
    query("isDone", "boolean", "True while you stand on Goal."),
    ...moveMethods(
      "boolean",
      (way) => `Tries door ${DOOR_TOWARDS[way]}, and says whether you got through. Every try is a turn.`,
    ),
    query("isLocked", "boolean", OWN_DOOR_DOC, [DOOR]),
    { ...query("isLocked", "boolean", ANY_DOOR_DOC, [...CELL_PARAMETERS, DOOR]), needsFullView: true },
  ],
  recognises: (text: string): boolean => /\btile[ \t]{0,4}\( ?\d/i.test(text),
  parse: (text: string): DoorsState => doorsStart(parseDoorMaze(text)),
  print: (state: DoorsState): string => printDoorMaze(state.maze),
  lineOf: (text: string, tile: Position): number | undefined =>
    readSummary(text).tiles.find((printed) => samePosition(printed, tile))?.excerpt.number,
  step(state: DoorsState, call: Call): Step<DoorsState> {
    const { maze, position } = state;
    const direction = directionOf(call);
    if (direction) {
      if (!canLeave(maze, position, direction))
        return { state, answer: false, move: { direction, outcome: "blocked" } };
      return {
        state: { ...state, position: neighbour(position, direction) },
        answer: true,
        move: { direction, outcome: "walk" },
      };
    }
    if (call.method === "isLocked") return answerIsLocked(state, call.args ?? []);
    if (call.method === "isDone") return { state, answer: samePosition(position, maze.goal) };
    if (call.method === "getGoalRow") return { state, answer: maze.goal.row };
    return {
      state,
      answer: call.method === "getGoalColumn" ? maze.goal.column : answerGridQuery(call, maze, position),
    };
  },
  position: (state: DoorsState): Position => state.position,
  isDone: (state: DoorsState): boolean => samePosition(state.position, state.maze.goal),
  scene: ({ maze: { width, height, locks }, scenery, position }: DoorsState): Scene => ({
    width,
    height,
    locks,
    scenery,
    pieces: [{ kind: "agent", ...position }],
  }),
};

export function doorsWorld({ fullView }: WorldSpec): World<DoorsState> {
  const refusal = "isLocked() was asked about another tile, but this assignment shows an agent only its own.";
  return fullView ? doors : { ...doors, api: doors.api.map((one) => (one.needsFullView ? { ...one, refusal } : one)) };
}

export function doorsStart(maze: DoorMaze): DoorsState {
  return { maze, scenery: landmarks(maze), position: maze.start };
}

export function landmarks({ start, goal }: Partial<Pick<DoorMaze, "start" | "goal">>): Piece[] {
  return [
    ...(start ? [{ kind: "start", ...start } as const] : []),
    ...(goal ? [{ kind: "goal", ...goal } as const] : []),
  ];
}

function answerIsLocked(state: DoorsState, args: readonly Value[]): Step<DoorsState> {
  const refuse = (message: string): Step<DoorsState> => ({ state, halt: { code: "bad-call", message } });
  const tile = args.length > 1 ? { row: Number(args[0]), column: Number(args[1]) } : state.position;
  const door = DOORS.find((letter) => letter === String(args.at(-1)).toUpperCase());
  if (!door) return refuse(`isLocked() takes the door "N", "S", "E" or "W", but it was given "${args.at(-1)}".`);
  if (!isInside(tile, state.maze))
    return refuse(`isLocked() was asked about ${describePosition(tile)}, which is outside the maze.`);
  return { state, answer: isLocked(state.maze, tile, door) };
}
