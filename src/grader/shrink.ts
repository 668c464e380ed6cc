import { toolsOf } from "../maze-api/maze-tools.js";
import { cellCountOf, openMaze } from "../maze-api/worlds.js";
import type { MazeTest } from "./rubric/rubric.js";
import type { TrialMazes } from "./trial-mazes.js";

/** Looking at a maze takes time even where it is never run, so the cells of all that are looked at are counted. */
const MOST_CELLS = 1_000_000;

/**
 * Makes a maze smaller, a step at a time, while it stays like the assignment's own and `showsIt` finds the same in it.
 * It ends when no step is left that does, or when `isSpent`.
 */
export async function shrink<Found extends { readonly test: MazeTest }>(
  first: Found,
  mazes: TrialMazes,
  showsIt: (test: MazeTest) => Promise<Found | undefined>,
  isSpent: () => boolean = (): boolean => false,
): Promise<Found> {
  const { world } = openMaze(first.test.maze);
  const stepsFrom = ({ maze }: MazeTest): (() => unknown)[] => toolsOf(maze).smaller(openMaze(maze).start);
  const seen = new Set([first.test.maze.text]);
  let [best, steps] = [first, stepsFrom(first.test)];
  let cells = 0;
  // A step that did not help is unlikely to help now, so the search goes on from where it was, round and round.
  for (let at = 0, inVain = 0; inVain < steps.length && cells < MOST_CELLS && !isSpent(); at %= steps.length || 1) {
    const state = steps[at]?.();
    cells += cellCountOf(best.test.maze);
    const maze = state === undefined ? undefined : { ...best.test.maze, text: world.print(state) };
    const test = maze && !seen.has(maze.text) ? await mazes.admit(maze) : undefined;
    if (maze) seen.add(maze.text);
    const found = test && (await showsIt(test));
    if (found) [best, steps, inVain] = [found, stepsFrom(found.test), 0];
    else [at, inVain] = [at + 1, inVain + 1];
  }
  return best;
}
