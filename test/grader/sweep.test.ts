import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workAt } from "../../src/disk/submissions.js";
import { sweepWork } from "../../src/grader/sweep.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT, loadRubric, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";
import { correctAfter } from "../support/solvers.js";

const rubric = await loadRubric("chihiro");

async function sweep(path: string, options = {}) {
  return (await sweepWork(await workAt(path, rubric), rubric, { sandbox, maxSize: 6, ...options })).result;
}

/** Where the mistake needs room. Every other one already shows at size 2, the smallest there is. */
const SIZES: Record<string, number> = { "crashes-on-large-mazes": 9, "waits-for-input": 10 };

describeWith("jdk", "on the fixtures", () => {
  const fixtures = readdirSync("fixtures/chihiro").map((name) => {
    const { score } = JSON.parse(readFileSync(join("fixtures/chihiro", name, "expected.json"), "utf8"));
    return { name, path: join("fixtures/chihiro", name), isCorrect: score === 100 };
  });

  test.each(fixtures.filter(({ isCorrect }) => isCorrect))("$name passes on every maze", SOAK, async ({ path }) => {
    expect(await sweep(path)).toEqual({ mazes: 1480, counterexample: null });
  });

  test.each(fixtures.filter(({ isCorrect }) => !isCorrect))(
    "$name fails on a smallest maze",
    SOAK,
    async ({ name, path }) => {
      const size = SIZES[name] ?? 2;
      const { counterexample } = await sweep(path, size > 6 ? { maxSize: 3, large: true } : {});
      expect(counterexample?.size).toBe(size);
      expect(counterexample?.findings.length).toBeGreaterThan(0);
    },
  );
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
