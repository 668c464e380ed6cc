import { basename } from "node:path";
import { InputError } from "../io/input-error.js";
import { readTextFile, withFileName } from "../io/text.js";
import { FormatError } from "../maze-api/format-error.js";
import type { MazeFile } from "../maze-api/trace.js";
import type { World } from "../maze-api/world.js";
import { openMaze, WORLDS, worldNamed } from "../maze-api/worlds.js";

const MAX_MAZE_BYTES = 8 * 2 ** 20;

/** Reads and checks a maze of the given world. Without one, the file's content tells which it is. */
export function readMazeFile(file: string, world?: string): MazeFile {
  const text = readTextFile(file, MAX_MAZE_BYTES);
  const mazeOf = ({ name }: World): MazeFile => ({ world: name, name: basename(file), text });
  const wanted = world === undefined ? undefined : worldNamed(world);
  if (wanted && opens(mazeOf(wanted))) return mazeOf(wanted);
  const found = WORLDS.find((other) => opens(mazeOf(other)));
  if (wanted && found)
    throw new InputError(`this is a maze of the world ${found.name}, but the rubric is for ${world}`, { file });
  // Where no world takes it, the likeliest one says what is wrong.
  const maze = mazeOf(wanted ?? found ?? WORLDS.find((other) => other.recognises(text)) ?? worldNamed("chihiro"));
  withFileName(file, () => openMaze(maze));
  return maze;
}

function opens(maze: MazeFile): boolean {
  try {
    return openMaze(maze) !== undefined;
  } catch (error) {
    if (error instanceof FormatError) return false;
    throw error;
  }
}
