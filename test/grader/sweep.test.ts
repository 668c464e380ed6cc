import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workAt } from "../../src/disk/submissions.js";
import { sweepWork } from "../../src/grader/sweep.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT, loadRubric, sandbox } from "../support/grading.js";
import { type Files, scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";
import { correctAfter } from "../support/solvers.js";

const rubric = await loadRubric("chihiro");

async function sweep(path: string, options = {}) {
  return (await sweepWork(await workAt(path, rubric), rubric, { sandbox, maxSize: 6, ...options })).result;
}

test("up to size 6 there are 1,480 mazes, and no larger one is tried where that size is given", SOAK, async () => {
  const work = scratch({ "P6.ts": correctAfter("if (last >= 6) return;") });
  expect(await sweep(work)).toEqual({ mazes: 1480, counterexample: null });
  expect((await sweep(work, { maxSize: undefined })).counterexample?.size).toBe(7);
});

test("a program that takes every maze for square fails only once rectangles are asked for", async () => {
  const work = scratch({ "P6.ts": CORRECT.ts });
  expect((await sweep(work, { maxSize: 3 })).counterexample).toBeNull();
  expect((await sweep(work, { maxSize: 3, rectangles: true })).counterexample?.maze).toMatch(/^3 2\n/);
});

test("among the large mazes it closes in on the first size that fails", async () => {
  const work = scratch({ "P6.ts": correctAfter("if (last >= 46) return;") });
  expect((await sweep(work, { maxSize: 2, large: true })).counterexample?.size).toBe(47);
});

test("standard output is a maze file, on which run fails in the same way", SOAK, async () => {
  const cwd = scratch({ "solver.ts": correctAfter("if (last === 3 && maze.getRow() === 2) maze.moveUp();") });
  const swept = await mazegrade(["sweep", "solver.ts"], { cwd });
  expect(swept.exitCode).toBe(1);
  expect(swept.stdout).toMatch(/^4\n([-CH]{4}\n){4}$/);
  writeFiles(cwd, { "fail.txt": swept.stdout });
  const ran = await mazegrade(["run", "solver.ts", "fail.txt"], { cwd });
  expect(ran.exitCode).toBe(1);
  expect(swept.stderr).toContain(ran.stderr);
  const { counterexample } = JSON.parse((await mazegrade(["sweep", "solver.ts", "--format", "json"], { cwd })).stdout);
  expect(counterexample).toMatchObject({ size: 4, maze: swept.stdout });
});

test("a correct solver exits with 0, and a rubric with no route with 2", SOAK, async () => {
  const noRoute = "files: [P6]\nworld: chihiro\ntests: [{ id: builds, points: 1, checks: [compiles] }]\n";
  const cwd = scratch({ "P6.js": CORRECT.js, "r.yaml": noRoute });
  const passed = await mazegrade(["sweep", "P6.js", "--max-size", "2", "--format", "json"], { cwd });
  expect([passed.exitCode, JSON.parse(passed.stdout)]).toEqual([0, { mazes: 12, counterexample: null }]);
  const refused = await mazegrade(["sweep", "P6.js", "--rubric", "r.yaml"], { cwd });
  expect(refused).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining('a "route"') });
});

/** Sweeps a program at the defaults, with a rubric and mazes of the test's own. */
async function sweepWith(files: Files, program: string, options = {}) {
  const folder = scratch(files);
  const own = await loadRubric(folder);
  return (await sweepWork(await workAt(`${folder}/${program}`, own), own, { sandbox, ...options })).result;
}

const GRID = "world: grid\nfiles: [P]\nchecks: [reaches-goal]\ntests: [{ id: a, points: 1, maze: a.txt }]\n";
const RIGHT_OR_DOWN =
  "export default (maze) => { for (let i = 0; i < 500 && !maze.isDone(); i++) maze.moveRight() || maze.moveDown(); };";
const WINDING = "S.##.\n#...#\n.#...\n....G\n";

test(
  "a maze on which the rubric's own solution fails is ruled out by the assignment, and is not shown",
  SOAK,
  async () => {
    const files = { "a.txt": WINDING, "P.js": RIGHT_OR_DOWN, "right/P.js": RIGHT_OR_DOWN };
    expect((await sweepWith({ ...files, "mazegrade.yaml": GRID }, "P.js")).counterexample).not.toBeNull();
    const withExample = {
      ...files,
      "mazegrade.yaml": `${GRID}examples: [{ path: right, score: 1 }]`,
      "Q.js": "export default () => {};",
    };
    expect((await sweepWith(withExample, "P.js", { maxSize: 3 })).counterexample).toBeNull();
    expect((await sweepWith(withExample, "Q.js")).counterexample?.size).toBe(2);
  },
);

test("an agent with no full view is not failed for bad luck, but is for a mistake", SOAK, async () => {
  const explorer = `export default (maze) => {
    const ways = [["N", -1, 0, "moveUp"], ["S", 1, 0, "moveDown"], ["E", 0, 1, "moveRight"], ["W", 0, -1, "moveLeft"]];
    const known = new Map();
    while (!maze.isDone()) {
      const here = [maze.getRow(), maze.getColumn()];
      const isInside = (index) => index >= 0 && index < maze.getSize();
      known.set(String(here), ways.filter(([door, down, right]) => !maze.isLocked(door) && isInside(here[0] + down) && isInside(here[1] + right)));
      const queue = new Map([[String(here), [here]]]);
      for (const [key, [[row, column], first]] of queue) {
        if (!known.has(key)) { maze[first](); break; }
        for (const [, down, right, move] of known.get(key))
          if (!queue.has(String([row + down, column + right]))) queue.set(String([row + down, column + right]), [[row + down, column + right], first ?? move]);
      }
    }
  };`;
  const files = {
    "mazegrade.yaml": "extends: door-agent\nfullView: false",
    "Agent.js": explorer,
    "Small.js": explorer.replace("while (", "if (maze.getSize() < 7) while ("),
    "Wrong.js": explorer.replace('["N", -1, 0, "moveUp"], ', ""),
  };
  // With a size given, the preliminary mazes are left out, on which bad luck does cost it marks.
  expect(await sweepWith(files, "Agent.js", { maxSize: 9 })).toMatchObject({
    mazes: expect.toSatisfy((count) => count > 20),
    counterexample: null,
  });
  expect((await sweepWith(files, "Wrong.js")).counterexample?.size).toBe(3);
  expect((await sweepWith(files, "Small.js")).counterexample).toMatchObject({
    size: 7,
    findings: [{ code: "stopped-early" }],
  });
});

test.each([
  ["test/courses/files-and-questions", "mazes like those of the preliminary tests"],
  [{ "mazegrade.yaml": GRID.replace("a.txt", "a.txt, args: [fast]"), "a.txt": WINDING }, "arguments or input"],
  [{ "mazegrade.yaml": GRID.replace("a.txt", "a.txt, stage: final"), "a.txt": WINDING }, "preliminary tests"],
  [
    {
      "mazegrade.yaml": GRID.replace("reaches-goal", "follows-route").replace("a.txt", "a.txt, moves: R"),
      "a.txt": "SG\n",
    },
    "route only for its own",
  ],
  [
    {
      "mazegrade.yaml":
        "extends: apples\naccess: file\nanswer: { as: letters }\ntests: [{ id: a, points: 1, maze: a.xsb }]",
      "a.xsb": "#####\n#@$.#\n#####\n",
    },
    "written in another way",
  ],
])("where no maze can be made up, it says why: %#", async (files, reason) => {
  const own = await loadRubric(typeof files === "string" ? files : scratch(files));
  const work = await workAt(`${scratch({ "P.js": "" })}/P.js`, own);
  await expect(sweepWork(work, own, { sandbox })).rejects.toThrow(reason);
});

test(
  "the command works in a world whose way is printed, and names the rubric that a file seems to be for",
  SOAK,
  async () => {
    const cwd = scratch({ "PathFinder.js": readFileSync("fixtures/path-finder/never-goes-up/PathFinder.js", "utf8") });
    const swept = await mazegrade(["sweep", "PathFinder.js", "--rubric", "path-finder"], { cwd });
    expect([swept.exitCode, swept.stdout]).toEqual([1, "2 2\nG.\nS.\n"]);
    writeFiles(cwd, { "fail.txt": swept.stdout });
    const ran = await mazegrade(["run", "PathFinder.js", "fail.txt", "--rubric", "path-finder"], { cwd });
    expect([ran.exitCode, swept.stderr.includes(ran.stderr)]).toEqual([1, true]);
    expect(swept.stderr).toContain("fail.txt --rubric path-finder");
    expect((await mazegrade(["sweep", "PathFinder.js"], { cwd })).stderr).toContain("add --rubric path-finder");
  },
);

test("an assignment of one size is swept at that size, unless that is over the size that was asked for", async () => {
  const mazes = ["S......G\n.#......\n", "S...#...\n.......G\n", "S.#...G.\n........\n"];
  const tests = mazes.map((_, index) => ({ id: `t${index}`, points: 1, maze: `${index}.txt` }));
  const files = {
    ...Object.fromEntries(mazes.map((text, index) => [`${index}.txt`, text])),
    "mazegrade.yaml": GRID.replace(/tests.*/, `tests: ${JSON.stringify(tests)}`),
    "P.js": "export default () => {};",
  };
  expect((await sweepWith(files, "P.js")).counterexample?.size).toBe(8);
  expect(await sweepWith(files, "P.js", { maxSize: 3 })).toEqual({ mazes: 0, counterexample: null });
});
