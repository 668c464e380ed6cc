import { cached } from "../text/maps.js";
import { applesTools } from "./apples/tools.js";
import { chihiroTools } from "./chihiro/tools.js";
import { doorsTools } from "./doors/tools.js";
import { gridTools } from "./grid/tools.js";
import type { Direction } from "./position.js";
import type { MazeFile } from "./trace.js";
import { type MazeTools, type Solution, solvedMoves, type WorldSpec } from "./world.js";
import { openMaze, type WorldName } from "./worlds.js";

const TOOLS: Record<WorldName, MazeTools> = {
  chihiro: chihiroTools,
  doors: doorsTools,
  apples: applesTools,
  grid: gridTools,
};

const solutions = new WeakMap<MazeFile, Solution>();

export function toolsOf({ world }: WorldSpec): MazeTools {
  return TOOLS[world as WorldName];
}

/** A shortest way, which is worked out once for a whole class. */
export function solutionOf(maze: MazeFile): Solution {
  return cached(solutions, maze, () => toolsOf(maze).solve(openMaze(maze).start));
}

/** The moves of a shortest way, or nothing where none is known. */
export function shortestWayIn(maze: MazeFile): readonly Direction[] | undefined {
  return solvedMoves(solutionOf(maze));
}
