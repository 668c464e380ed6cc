import { apples } from "./apples/world.js";
import { chihiro } from "./chihiro/world.js";
import { doors } from "./doors/world.js";
import type { Size } from "./position.js";
import type { MazeFile } from "./trace.js";
import type { World } from "./world.js";

/** Each under its own `name`. */
const BY_NAME = { chihiro, doors, apples };

export const WORLDS: readonly World[] = Object.values(BY_NAME);
/** For a table that needs an entry for every world. */
export type WorldName = keyof typeof BY_NAME;

export function worldNamed(name: string): World {
  const world = WORLDS.find((candidate) => candidate.name === name);
  if (!world) throw new Error(`There is no world named ${name}`);
  return world;
}

export interface OpenMaze {
  readonly world: World;
  readonly start: unknown;
}

// A batch opens the same few mazes for every student, and a large one is slow to parse.
const recent = new Map<string, OpenMaze>();
const MAX_RECENT = 32;

export function openMaze(maze: MazeFile): OpenMaze {
  const known = recent.get(maze.text);
  if (known?.world.name === maze.world) return known;
  const world = worldNamed(maze.world);
  const opened = { world, start: world.parse(maze.text) };
  if (recent.size >= MAX_RECENT) recent.clear();
  recent.set(maze.text, opened);
  return opened;
}

export function sizeOf(maze: MazeFile): Size {
  const { world, start } = openMaze(maze);
  const { width, height } = world.scene(start);
  return { width, height };
}
