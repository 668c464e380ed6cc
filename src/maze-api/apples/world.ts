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
import { cellIndex, isInside, type Position, positionOf } from "../position.js";
import type { Step, World } from "../world.js";
import { type Board, isCleared, mouseOf, moved, sceneOf, startingBoard, storedCount } from "./board.js";
import { parseLevel, printLevel } from "./level-file.js";

/** The game as a solver sees it: one mouse to steer, and no cheese. */
export const apples: World<Board> = {
  name: "apples",
  aim: "storing every apple",
  words: {
    walker: "Your program",
    arrived: "stored every apple",
    move: "move",
    obstacle: "a wall or an apple that cannot move",
  },
  api: [
    ...GRID_QUERIES,
    query("getAppleCount", "int", "The number of apples, in store or not."),
    query("getStoredCount", "int", "The number of apples that are on a storage place now."),
    query("isDone", "boolean", "True while every apple is on a storage place."),
    query(
      "isWall",
      "boolean",
      "True for a wall, and for every cell outside the walls or off the board.",
      CELL_PARAMETERS,
    ),
    query("isApple", "boolean", "True if an apple is on this cell now, in store or not.", CELL_PARAMETERS),
    query("isStore", "boolean", "True for a storage place, whatever is on it.", CELL_PARAMETERS),
    ...moveMethods("boolean", (way) => `Moves one cell ${way}, pushing one apple ahead. False if that is blocked.`),
  ],
  // A maze of the world grid has such walls too, but has its start and goal between them.
  recognises: (text: string): boolean => /^[-_ \t]*###/m.test(text) && !/^[-#. ]*[SG][-#. SG]*$/m.test(text),
  parse: (text: string): Board => startingBoard(parseLevel(text)),
  print: (board: Board): string => printLevel(board.level),
  step(board: Board, call: Call): Step<Board> {
    const direction = directionOf(call);
    if (!direction) return { state: board, answer: answer(board, call) };
    const next = moved(board, direction);
    const outcome = !next ? "blocked" : next.apples === board.apples ? "walk" : "push";
    return { state: next ?? board, answer: next !== undefined, move: { direction, outcome } };
  },
  position,
  isDone: isCleared,
  scene: sceneOf,
};

function position(board: Board): Position {
  return positionOf(mouseOf(board), board.level);
}

function answer(board: Board, call: Call): Value {
  const { level } = board;
  const asked = { row: Number(call.args?.[0]), column: Number(call.args?.[1]) };
  const cell = isInside(asked, level) ? cellIndex(asked, level) : -1;
  switch (call.method) {
    case "getAppleCount":
      return board.apples.length;
    case "getStoredCount":
      return storedCount(board);
    case "isDone":
      return isCleared(board);
    case "isWall":
      return !level.tunnels.has(cell) && !level.stores.has(cell);
    case "isApple":
      return board.apples.includes(cell);
    case "isStore":
      return level.stores.has(cell);
    default:
      return answerGridQuery(call, level, position(board));
  }
}
