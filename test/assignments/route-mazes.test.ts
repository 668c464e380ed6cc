import { join } from "node:path";
import { expect, test } from "vitest";
import { RoutePlanner } from "../../src/assignments/route/planner.js";
import { everyMaze, type MazeRange } from "../../src/assignments/route/route-mazes.js";
import { routeToHaku } from "../../src/maze-api/chihiro/maze.js";
import { followLegs } from "../../src/maze-api/route.js";
import { sizeOf } from "../../src/maze-api/worlds.js";
import { CORRECT, loadRubric, sandbox } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

async function mazesOf(keys: string, range: MazeRange, files = {}) {
  const tests = "tests: [{ id: builds, points: 1, checks: [compiles] }]";
  const rubric = await loadRubric(
    join(scratch({ "r.yaml": `extends: chihiro\n${tests}\n${keys}`, ...files }), "r.yaml"),
  );
  const planner = new RoutePlanner(rubric, sandbox);
  const mazes = [];
  for await (const maze of everyMaze(planner, range)) mazes.push({ ...maze, ...sizeOf(maze.maze) });
  planner.close();
  return { mazes, rubric, texts: mazes.map(({ maze }) => maze.text) };
}

test("there are 1,480 different mazes up to size 6, smallest and shortest first, each with the grader's route", async () => {
  const { mazes, texts, rubric } = await mazesOf("", { maxSize: 6 });
  expect(texts).toHaveLength(1480);
  expect(new Set(texts).size).toBe(1480);
  const order = mazes.map(({ width, route }) => width * 1000 + route.length);
  expect(order).toEqual(order.toSorted((a, b) => a - b));
  const legs = rubric.routeSource?.kind === "legs" ? rubric.routeSource.legs : [];
  for (const { maze, route } of mazes) {
    expect(route).toEqual(routeToHaku(maze.text, (size, start) => followLegs(legs, size, start)));
  }
});

test("a reference solver gives the same mazes as the legs that it follows, rectangles too", SOAK, async () => {
  const range = { maxSize: 4, rectangles: true };
  const solver = CORRECT.ts
    .replace("getColumn() < last", "getColumn() < maze.getWidth() - 1")
    .replace("getRow() < last", "getRow() < maze.getHeight() - 1");
  const byLegs = await mazesOf("", range);
  const byReference = await mazesOf("reference: ref.ts", range, { "ref.ts": solver });
  expect(byReference.texts).toEqual(byLegs.texts);
  expect(new Set(byLegs.mazes.map(({ width, height }) => `${width}x${height}`)).size).toBe(9);
});

test("mazes that the route cannot solve are left out", async () => {
  const { texts } = await mazesOf("route: [{ name: right, repeat: [right] }]", { maxSize: 2 });
  expect(texts).toEqual(["2\nCH\n--\n", "2\n--\nCH\n"]);
});

test("mazes on which a correct program would pass the rubric's limits are left out", async () => {
  const { mazes } = await mazesOf("limits: { moves: 5 }", { maxSize: 5 });
  expect(Math.max(...mazes.map(({ route }) => route.length))).toBe(5);
});
