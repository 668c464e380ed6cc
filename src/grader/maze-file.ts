import type { Position } from "../maze-api/position.js";
import type { MazeFile } from "../maze-api/trace.js";
import type { WorldSpec } from "../maze-api/world.js";
import { openMaze, specOf, WORLD_NAMES, WORLDS } from "../maze-api/worlds.js";
import { InputError, ifValid, withFileName } from "../text/errors.js";
import type { MazeTest } from "./rubric/rubric.js";
import type { RubricFiles } from "./rubric/source.js";

export const MAX_MAZE_BYTES = 8 * 2 ** 20;

/** Reads and checks a maze of the given world. Without one, the file's content tells which it is. */
export function readMazeFile(file: string, files: RubricFiles, spec: Partial<WorldSpec> = {}): MazeFile {
  const text = files.readText(file, MAX_MAZE_BYTES);
  const { world, ...options } = specOf(spec);
  const mazeOf = (kind: string): MazeFile => ({ world: kind, name: files.nameOf(file), text, ...options });
  if (world && ifValid(() => openMaze(mazeOf(world)))) return mazeOf(world);
  const found = WORLD_NAMES.find((other) => ifValid(() => openMaze(mazeOf(other))));
  // A rubric that describes its own files is better told where this one differs.
  if (world && found && !Reflect.get(options, world))
    throw new InputError(`this is a maze of the world ${found}, but the rubric is for ${world}`, { file });
  // Where no world takes it, the likeliest one says what is wrong.
  const maze = mazeOf(world ?? found ?? WORLDS.find((other) => other.recognises(text))?.name ?? WORLD_NAMES[0] ?? "");
  withFileName(file, () => openMaze(maze));
  return maze;
}

/** For a maze that is valid, but unfit for its test. It names the line of `cell`, or else of the start. */
export function mazeError({ maze, mazePath }: MazeTest, cause: string, cell?: Position): InputError {
  const { world, start } = openMaze(maze);
  return new InputError(cause, {
    file: mazePath ?? maze.name,
    line: world.lineOf?.(maze.text, cell ?? world.position(start)) ?? 1,
  });
}
