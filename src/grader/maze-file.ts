import { basename } from "node:path";
import { readTextFile, withFileName } from "../io/text.js";
import type { MazeFile } from "../maze-api/trace.js";
import { openMaze, WORLDS } from "../maze-api/worlds.js";

const MAX_MAZE_BYTES = 8 * 2 ** 20;

/** Reads and checks a maze. Without a world, the file's content tells which it is. */
export function readMazeFile(file: string, world?: string): MazeFile {
  const text = readTextFile(file, MAX_MAZE_BYTES);
  const maze = { world: world ?? worldOfText(text), name: basename(file), text };
  withFileName(file, () => openMaze(maze));
  return maze;
}

function worldOfText(text: string): string {
  return WORLDS.find((world) => world.recognises(text))?.name ?? "chihiro";
}
