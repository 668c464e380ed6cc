import type { MazeFile } from "../maze-api/trace.js";
import type { WorldSpec } from "../maze-api/world.js";
import { openMaze, specOf, WORLD_NAMES, WORLDS } from "../maze-api/worlds.js";
import { InputError, ifValid, withFileName } from "../text/errors.js";
import type { RubricFiles } from "./rubric/source.js";

const MAX_MAZE_BYTES = 8 * 2 ** 20;

/** Reads and checks a maze of the given world. Without one, the file's content tells which it is. */
export function readMazeFile(file: string, files: RubricFiles, spec: Partial<WorldSpec> = {}): MazeFile {
  const text = files.readText(file, MAX_MAZE_BYTES);
  const { world, ...options } = specOf(spec);
  const mazeOf = (kind: string): MazeFile => ({ world: kind, name: files.nameOf(file), text, ...options });
  if (world && ifValid(() => openMaze(mazeOf(world)))) return mazeOf(world);
  const found = WORLD_NAMES.find((other) => ifValid(() => openMaze(mazeOf(other))));
  if (world && found)
    throw new InputError(`this is a maze of the world ${found}, but the rubric is for ${world}`, { file });
  // Where no world takes it, the likeliest one says what is wrong.
  const maze = mazeOf(world ?? found ?? WORLDS.find((other) => other.recognises(text))?.name ?? WORLD_NAMES[0] ?? "");
  withFileName(file, () => openMaze(maze));
  return maze;
}
