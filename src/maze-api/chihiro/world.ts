import { answerGridQuery, type Call, directionOf, GRID_QUERIES, moveMethods, query } from "../api.js";
import {
  cellIndex,
  type Direction,
  describePosition,
  isInside,
  neighbour,
  type Position,
  samePosition,
} from "../position.js";
import type { Scene } from "../scene.js";
import type { Step, World } from "../world.js";
import { type ChihiroMaze, lineOfRow, parseChihiroMaze, pictureOf, printChihiroMaze } from "./maze.js";

export interface ChihiroState {
  readonly maze: ChihiroMaze;
  readonly position: Position;
}

export const chihiro: World<ChihiroState> = {
  name: "chihiro",
  aim: "reaching Haku",
  words: { walker: "Chihiro", arrived: "reached Haku", move: "move", obstacle: "Yubaba" },
  api: [
    ...GRID_QUERIES,
    query("isDone", "boolean", "True while Chihiro stands on Haku."),
    ...moveMethods("void", (way) => `Moves one cell ${way}. Leaving the maze or meeting Yubaba ends the program.`),
  ],
  recognises: (text: string): boolean => /^\s*\d[\d\s]*\n[ \t]*[-CHY]/i.test(text),
  parse(text: string): ChihiroState {
    const maze = parseChihiroMaze(text);
    return { maze, position: maze.start };
  },
  print: (state: ChihiroState): string => printChihiroMaze(state.maze),
  picture: ({ maze }: ChihiroState): string[][] => pictureOf(maze),
  lineOf: (text: string, { row }: Position): number => lineOfRow(text, row),
  step(state: ChihiroState, call: Call): Step<ChihiroState> {
    const direction = directionOf(call);
    if (direction) return move(state, direction);
    return {
      state,
      answer: call.method === "isDone" ? isDone(state) : answerGridQuery(call, state.maze, state.position),
    };
  },
  position: (state: ChihiroState): Position => state.position,
  isDone,
  scene: ({ maze, position }: ChihiroState): Scene => ({
    width: maze.width,
    height: maze.height,
    scenery: maze.scenery,
    pieces: [{ kind: "chihiro", ...position }],
  }),
};

function isDone(state: ChihiroState): boolean {
  return samePosition(state.position, state.maze.haku);
}

function move(state: ChihiroState, direction: Direction): Step<ChihiroState> {
  const position = neighbour(state.position, direction);
  if (!isInside(position, state.maze)) {
    const message = `Chihiro moved ${direction} from ${describePosition(state.position)} and left the maze.`;
    return { state, halt: { code: "left-maze", message }, move: { direction, outcome: "off-the-edge" } };
  }
  if (state.maze.yubabas.has(cellIndex(position, state.maze))) {
    const message = `Chihiro moved ${direction} and met Yubaba at ${describePosition(position)}.`;
    return { state, halt: { code: "hit-yubaba", message }, move: { direction, outcome: "collision" } };
  }
  return { state: { maze: state.maze, position }, move: { direction, outcome: "walk" } };
}
