import { resolve } from "node:path";
import { expect, test } from "vitest";
import { withoutFinalTests } from "../../src/grader/rubric/rubric.js";
import { TrialMazes } from "../../src/grader/trial-mazes.js";
import { hasLoops } from "../../src/maze-api/grid/shape.js";
import { solutionOf } from "../../src/maze-api/maze-tools.js";
import { openMaze, sizeOf } from "../../src/maze-api/worlds.js";
import { loadRubric, sandbox } from "../support/grading.js";
import { scratch } from "../support/scratch.js";

async function trialsOf(name: string, leeway = {}) {
  return TrialMazes.during(
    new TrialMazes(withoutFinalTests(await loadRubric(name)), sandbox, leeway),
    async (mazes) => {
      const tests = [];
      for (const some of [mazes.upTo(5), mazes.few(9), mazes.few(16)]) for await (const one of some) tests.push(one);
      expect(tests.length).toBeGreaterThan(10);
      return tests.map((one) => ({ ...one, ...sizeOf(one.maze), text: one.maze.text }));
    },
  );
}

function gridWith(mazes: string[], keys = "fullView: true") {
  const tests = mazes.map((_, index) => ({ id: `t${index}`, points: 1, maze: `${index}.txt` }));
  return scratch({
    ...Object.fromEntries(mazes.map((text, index) => [`${index}.txt`, text])),
    "mazegrade.yaml": `world: grid\nfiles: [P]\nchecks: [reaches-goal]\ntests: ${JSON.stringify(tests)}\n${keys}`,
  });
}

test("the wall follower gets only walled mazes with no loop, and turns enough to explore them", async () => {
  const trials = await trialsOf("wall-follower");
  for (const { maze, text, parts } of trials) {
    expect(text).toMatch(/^#+\n#S.*#\n(#.*#\n)*#+\n$/);
    expect(hasLoops(openMaze(maze).start.maze)).toBe(false);
    expect(parts[0].options.turnLimit).toBeGreaterThanOrEqual(2 * text.replace(/[#\n]/g, "").length);
  }
  const isCrossing = (text: string, at: number) =>
    [-1, 0, 1, -text.indexOf("\n") - 1, text.indexOf("\n") + 1].every((step) => text[at + step] === ".");
  expect(trials.some(({ text }) => [...text].some((_, at) => isCrossing(text, at)))).toBe(true);
});

test("an agent with no full view gets one-way doors and an open border only if it has been shown them", async () => {
  const oddDoors = async (keys: string) => {
    const tests = `tests: [{ id: a, points: 1, maze: ${resolve("mazes/door-agent/Doors1.txt")} }]`;
    const trials = await trialsOf(scratch({ "mazegrade.yaml": `extends: door-agent\n${tests}\n${keys}` }));
    // In a maze that has neither, the doors to the north and south pair up, and so do those to the east and west.
    const open = (text: string, door: number) =>
      [...text.matchAll(/\((.), (.), (.), (.)\)\./g)].filter((found) => found[door] === "U").length;
    return trials.some(({ text }) => open(text, 1) !== open(text, 2) || open(text, 3) !== open(text, 4));
  };
  expect([await oddDoors("fullView: false"), await oddDoors("")]).toEqual([false, true]);
});

test("the mower starts in its corner among single rocks, and each maze has the route", async () => {
  for (const { text, route } of await trialsOf("snake")) {
    expect(text).toMatch(/^\d+ \d+\nS/);
    expect([text.includes("oo"), route.length > 0]).toEqual([false, true]);
  }
});

test("a door maze keeps Start and Goal in the middle column, and can be solved within the turn limit", async () => {
  const folder = scratch({ "mazegrade.yaml": "extends: door-agent\nchecks: [{ check: reaches-goal, turnLimit: 18 }]" });
  for (const { maze, text, width } of await trialsOf(folder)) {
    expect(text).toContain(`Start is at (0, ${(width - 1) / 2}), and Goal is at (${width - 1}, ${(width - 1) / 2})`);
    expect(solutionOf(maze).moves.length).toBeLessThanOrEqual(18);
  }
});

test("a maze has no way only where students are told that it may not", async () => {
  const hasNoWay = async (name: string) =>
    (await trialsOf(name)).some(({ maze }) => solutionOf(maze).status === "unsolvable");
  expect([await hasNoWay("path-finder"), await hasNoWay(gridWith(["S##\n...\n#.G\n"]))]).toEqual([true, false]);
});

test("all mazes of the smallest size are tried", async () => {
  // There are 12 places for a start and a goal, and each of the two other cells may be a wall.
  const smallest = (await trialsOf("path-finder")).filter(({ width, height }) => width * height === 4);
  expect(new Set(smallest.map(({ text }) => text)).size).toBe(48);
});

test("mazes stay square unless rectangles are asked for, and keep a size that three mazes share", async () => {
  const sizes = async (...given) =>
    new Set((await trialsOf(...given)).map(({ width, height }) => `${width}x${height}`));
  const mazes = ["S##.\n....\n.#..\n...G\n", "S...\n.##.\n....\n..#G\n", "S.#.\n..#.\n....\n#..G\n"];
  expect([...(await sizes(gridWith(mazes.slice(1))))]).toEqual(["2x2", "3x3", "4x4", "5x5", "9x9", "16x16"]);
  expect(await sizes(gridWith(mazes.slice(1)), { rectangles: true })).toContain("3x2");
  expect([...(await sizes(gridWith(mazes)))]).toEqual(["4x4"]);
});

test("no maze is larger than the assignment's own where the rubric's limits were set for those", async () => {
  const trials = await trialsOf(gridWith(["S##.\n....\n.#..\n...G\n"], "fullView: true\nlimits: { calls: 200 }"));
  expect(Math.max(...trials.map(({ width }) => width))).toBe(4);
});

test("a program that cannot sense a hazard meets none", async () => {
  const keys =
    "grid: { cells: { X: hazard, S: start, G: goal, .: open } }\nmethods: [moveLeft, moveRight, moveUp, moveDown, isDone]";
  const texts = async (given: string) =>
    (await trialsOf(gridWith([".S...\n.XX..\n...G.\n.....\n"], given))).map(({ text }) => text).join("");
  expect(await texts(keys)).not.toContain("X");
  expect(await texts(keys.replace("isDone", "isDone, canMoveDown"))).toContain("X");
});
