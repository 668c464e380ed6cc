import { type Coverage, languageNamed } from "../../grader/assignment.js";
import { hasRectangles, type Rubric, type Test } from "../../grader/rubric/rubric.js";
import { DEFAULT_MAX_SIZE } from "../../grader/sweep.js";
import { walkOf } from "../../maze-api/replay.js";
import { sizeOf } from "../../maze-api/worlds.js";
import { type Loop, loopsOf, type Mistake, runWithMistake, type Slip } from "./model-solver.js";
import type { RoutePlanner } from "./planner.js";
import { everyMaze } from "./trial-mazes.js";

/** The usual mistakes in one loop. A student who fixes the size takes it from one of the mazes, so each is tried. */
function mistakesIn({ name, repeat }: Loop, sizes: readonly number[]): Mistake[] {
  const after = (step: number): string => (repeat.length > 1 ? ` after moving ${repeat[step]}` : "");
  const slips: [string, Slip][] = [
    ["skipped", { kind: "skipped" }],
    ["one short", { kind: "one-short" }],
    ["one too far", { kind: "one-too-far" }],
    ["moves before the edge test", { kind: "moves-before-test" }],
    ...repeat.map((_, step): [string, Slip] => [`isDone() not called${after(step)}`, { kind: "not-asked", step }]),
    ...repeat.map((_, step): [string, Slip] => [`isDone() ignored${after(step)}`, { kind: "answer-ignored", step }]),
    [repeat.length > 1 ? "moves swapped" : "move swapped with its opposite", { kind: "swapped" }],
    ...sizes.map((size): [string, Slip] => [`a fixed size of ${size}`, { kind: "fixed-size", size }]),
  ];
  return slips.map(([title, slip]) => ({ loop: name, title, slip }));
}

export type Catchable = Mistake & Pick<Coverage, "caughtBy" | "smallestMaze">;

/** Which tests catch each usual mistake. One that no maze at all would show is left out. */
export async function coverageOf(planner: RoutePlanner): Promise<Catchable[]> {
  const { rubric } = planner;
  const tests = rubric.tests.filter(({ route }) => route);
  const small: Test[] = [];
  for await (const test of everyMaze(planner, { maxSize: DEFAULT_MAX_SIZE, rectangles: hasRectangles(rubric) }))
    small.push(test);
  const loops = new Map([...tests, ...small].flatMap((test) => loopsFor(test, rubric)).map((one) => [one.name, one]));
  const sizes = [...new Set(tests.flatMap(({ maze }) => (maze ? [sizeOf(maze).width, sizeOf(maze).height] : [])))].sort(
    (a, b) => a - b,
  );
  return [...loops.values()]
    .flatMap((loop) => mistakesIn(loop, sizes))
    .flatMap((mistake): Catchable[] => {
      const caughtBy = tests.filter((test) => catches(test, mistake, rubric)).map(({ id }) => id);
      if (caughtBy.length > 0) return [{ ...mistake, caughtBy }];
      const smallestMaze = small.find((test) => catches(test, mistake, rubric))?.maze?.text;
      return smallestMaze === undefined ? [] : [{ ...mistake, caughtBy, smallestMaze }];
    });
}

/** By the test's own checks, so that a rubric which does not require `isDone()` is not asked to catch its absence. */
export function catches(test: Test, mistake: Mistake, rubric: Rubric): boolean {
  const { maze, parts } = test;
  const { limits } = rubric;
  if (!maze) return false;
  const language = languageNamed(rubric.languages[0], rubric.catalogue);
  const walk = walkOf(runWithMistake(maze, loopsFor(test, rubric), mistake, limits));
  return parts.some(
    ({ check, options }) => (check.judgeWalk?.({ walk, test, limits, language }, options).share ?? 1) < 1,
  );
}

function loopsFor({ maze, route = [] }: Test, rubric: Rubric): Loop[] {
  return maze ? loopsOf(rubric, route, sizeOf(maze)) : [];
}
