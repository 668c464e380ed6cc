import { walkOf } from "../../maze-api/walk.js";
import { sizeOf } from "../../maze-api/worlds.js";
import type { RoutePlanner } from "../route-planner.js";
import type { Rubric, Test } from "../rubric/rubric.js";
import { testOnMaze } from "../solver-trial.js";
import { DEFAULT_MAX_SIZE } from "../sweep.js";
import { everyMaze, hasRectangles } from "../trial-mazes.js";
import { type Mistake, mistakesIn } from "./mistakes.js";
import { runWithMistake } from "./model-solver.js";
import { type Stretch, stretchesOf } from "./stretches.js";

export interface Catchable extends Mistake {
  /** The ids of the rubric's tests that fail a program with this mistake. */
  readonly caughtBy: readonly string[];
  /** Where none does: the smallest maze that would. */
  readonly smallestMaze?: string;
}

/** Which tests catch each usual mistake. One that no maze at all would show is left out. */
export async function coverageOf(planner: RoutePlanner): Promise<Catchable[]> {
  const { rubric } = planner;
  const tests = rubric.tests.filter(({ route }) => route);
  const small: Test[] = [];
  for await (const { maze, route } of everyMaze(planner, {
    maxSize: DEFAULT_MAX_SIZE,
    rectangles: hasRectangles(rubric),
  })) {
    small.push({ ...testOnMaze(rubric, maze), route });
  }
  const stretches = new Map(
    [...tests, ...small].flatMap((test) => stretchesFor(test, rubric)).map((one) => [one.name, one]),
  );
  const sizes = [...new Set(tests.flatMap(({ maze }) => (maze ? [sizeOf(maze).width, sizeOf(maze).height] : [])))].sort(
    (a, b) => a - b,
  );
  return [...stretches.values()]
    .flatMap((stretch) => mistakesIn(stretch, sizes))
    .flatMap((mistake): Catchable[] => {
      const caughtBy = tests.filter((test) => catches(test, mistake, rubric)).map(({ id }) => id);
      if (caughtBy.length > 0) return [{ ...mistake, caughtBy }];
      const smallestMaze = small.find((test) => catches(test, mistake, rubric))?.maze?.text;
      return smallestMaze === undefined ? [] : [{ ...mistake, caughtBy, smallestMaze }];
    });
}

/** By the test's own checks, so that a rubric which does not require `isDone()` is not asked to catch its absence. */
export function catches(test: Test, mistake: Mistake, rubric: Rubric): boolean {
  const { maze, route, parts } = test;
  const { limits } = rubric;
  if (!maze) return false;
  const walk = walkOf(runWithMistake(maze, stretchesFor(test, rubric), mistake, limits));
  return parts.some(
    ({ check, options }) => (check.judgeWalk?.({ walk, route, limits, language: "java" }, options).share ?? 1) < 1,
  );
}

function stretchesFor({ maze, route = [] }: Test, rubric: Rubric): Stretch[] {
  return maze ? stretchesOf(rubric, route, sizeOf(maze)) : [];
}
