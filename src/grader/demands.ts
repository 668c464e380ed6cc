// What a handout's own checker is told of a rubric, so that it needs neither the checks nor a solver.
import { toolsOf } from "../maze-api/maze-tools.js";
import { graphOf } from "../maze-api/move-graph.js";
import { DIRECTIONS } from "../maze-api/position.js";
import type { MazeFile } from "../maze-api/trace.js";
import type { Solution } from "../maze-api/world.js";
import { cellCountOf } from "../maze-api/worlds.js";
import { cached } from "../text/maps.js";
import type { Demands } from "./checks/check.js";
import type { MazeTest, Part } from "./rubric/rubric.js";

/** Each position takes a search of the maze, so this bounds their number times its cells. */
const MAX_CELLS_SEARCHED = 500_000;

export function isDemanded({ check }: Part): boolean {
  return check.demands !== undefined;
}

/** Joins the demands of all the test's checks. Of two limits, the lower holds. */
export function demandsOf(test: MazeTest): Demands {
  if (test.unsolvable) return { endsByItself: true };
  const merged: Record<string, boolean | number> = {};
  for (const { check, options } of test.parts) {
    for (const [key, value] of Object.entries(check.demands?.(test, options) ?? {})) {
      if (value === true) merged[key] = true;
      else if (Number.isFinite(value)) merged[key] = Math.min(value, Number(merged[key] ?? value));
    }
  }
  return merged;
}

export interface GoodPosition {
  readonly movesLeft: number;
  /** For each of the `DIRECTIONS`: the index of the position that it leads to, or how the marks are lost there. */
  readonly next: readonly (number | "too-far" | "no-way")[];
}

/** Each position on any way of at most `allowed` moves, the start first. There are none where they are too many to tell. */
export function goodPositions(maze: MazeFile, allowed: number): GoodPosition[] {
  const graph = graphOf(maze);
  const solutions = new Map<number, Solution>();
  const wayFrom = (node: number): Solution => cached(solutions, node, () => toolsOf(maze).wayOn(graph.states[node]));
  const found = new Map([[0, { index: 0, moves: 0 }]]);
  const positions: GoodPosition[] = [];
  for (const [node, { moves }] of found) {
    const own = wayFrom(node);
    const ways = DIRECTIONS.map((direction) => (graph.isDone(node) ? node : (graph.next(node, direction) ?? node)));
    if (own.status !== "solved" || ways.some((to) => wayFrom(to).status === "gave-up")) return [];
    if (solutions.size * cellCountOf(maze) > MAX_CELLS_SEARCHED) return [];
    const next = ways.map((to): GoodPosition["next"][number] => {
      const rest = wayFrom(to);
      if (rest.status !== "solved") return "no-way";
      if (moves + 1 + rest.moves.length > allowed) return "too-far";
      return cached(found, to, () => ({ index: found.size, moves: moves + 1 })).index;
    });
    positions.push({ movesLeft: own.moves.length, next });
  }
  return positions;
}
