import { cached } from "../text/maps.js";
import { apples } from "./apples/world.js";
import { chihiro } from "./chihiro/world.js";
import { withCourseNames } from "./course-names.js";
import { doorsWorld } from "./doors/world.js";
import { gridWorld } from "./grid/world.js";
import type { Size } from "./position.js";
import type { Scene } from "./scene.js";
import type { MazeFile } from "./trace.js";
import type { World, WorldSpec } from "./world.js";

/** Each kind of world, with what makes its rules from its options. */
const KINDS = {
  chihiro: (): World => chihiro,
  doors: doorsWorld,
  apples: (): World => apples,
  grid: gridWorld,
} satisfies Record<string, (spec: WorldSpec) => World>;

export type WorldName = keyof typeof KINDS;

export const WORLD_NAMES = Object.keys(KINDS);

const known = new Map<string, World>();

/** The fields of a rubric, a program or a maze that say which world it is of. A new option is added here. */
export function specOf(holder: WorldSpec): WorldSpec;
export function specOf(holder: Partial<WorldSpec>): Partial<WorldSpec>;
export function specOf(holder: Partial<WorldSpec>): Partial<WorldSpec> {
  const { world, fullView, grid, aliases, methods } = holder;
  return { world, fullView, grid, aliases, methods };
}

/** Equal for equal worlds. Whatever is cached by world goes by this, and never by the name alone. */
export function worldKey(spec: Partial<WorldSpec>): string {
  return JSON.stringify(specOf(spec));
}

export function worldOf(spec: WorldSpec): World;
export function worldOf(spec: Partial<WorldSpec>): World | undefined;
export function worldOf(spec: Partial<WorldSpec>): World | undefined {
  const { world } = spec;
  if (world === undefined) return undefined;
  return cached(known, worldKey(spec), () =>
    withCourseNames(KINDS[kindNamed(world)]({ ...specOf(spec), world }), spec),
  );
}

function kindNamed(name: string): WorldName {
  if (!WORLD_NAMES.includes(name)) throw new Error(`There is no world named ${name}`);
  return name as WorldName;
}

/** The world of this kind with all its methods allowed. */
export function worldNamed(name: string): World {
  return worldOf({ world: kindNamed(name), fullView: true, grid: name === "grid" ? { heading: "up" } : undefined });
}

export const WORLDS: readonly World[] = WORLD_NAMES.map(worldNamed);

interface OpenMaze {
  readonly world: World;
  readonly start: unknown;
}

// A batch opens the same few mazes for every student, and a large one is slow to parse.
const recent = new Map<string, OpenMaze>();
const MAX_RECENT = 32;

export function openMaze(maze: MazeFile): OpenMaze {
  const world = worldOf(maze);
  const before = recent.get(maze.text);
  if (before?.world === world) return before;
  const opened = { world, start: world.parse(maze.text) };
  if (recent.size >= MAX_RECENT) recent.clear();
  recent.set(maze.text, opened);
  return opened;
}

export function startingScene(maze: MazeFile): Scene {
  const { world, start } = openMaze(maze);
  return world.scene(start);
}

export function longerSideOf(maze: MazeFile): number {
  const { width, height } = sizeOf(maze);
  return Math.max(width, height);
}

export function cellCountOf(maze: MazeFile): number {
  const { width, height } = sizeOf(maze);
  return width * height;
}

export function sizeOf(maze: MazeFile): Size {
  const { width, height } = startingScene(maze);
  return { width, height };
}
