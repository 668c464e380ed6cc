import { expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { CORRECT, SAMPLE_MAZE } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const ONE_TEST = "tests: [{ id: t, points: 1, maze: m.txt }]";

test.each([
  ["// Purpose: to walk\n", 0],
  ["", 1],
])("test, run and sweep agree on a check of the source, with the comment %j", SOAK, async (comment, code) => {
  const checks = "checks: [follows-route, { check: header, labels: [{ label: Purpose }] }]";
  const cwd = scratch({
    "mazegrade.yaml": `extends: chihiro\n${checks}\n${ONE_TEST}`,
    "m.txt": SAMPLE_MAZE,
    "P6.js": comment + CORRECT.js,
  });
  for (const line of ["test P6.js", "run P6.js m.txt", "sweep P6.js --max-size 2"]) {
    const { exitCode, stdout, stderr } = await mazegrade(line.split(" "), { cwd });
    expect([exitCode, /lacks.* Purpose/.test(stdout + stderr)], line).toEqual([code, code === 1]);
  }
});

test("run reads a maze as the rubric's world, and names a maze of another", async () => {
  const cwd = scratch({
    "mazegrade.yaml": `extends: apples\n${ONE_TEST}`,
    "m.txt": "6#\n#@-$.#\n6#\n",
    "grid.txt": SAMPLE_MAZE,
    "Solver.js": "export default (maze) => { maze.moveRight(); maze.moveRight(); };",
  });
  expect((await mazegrade(["run", "Solver.js", "m.txt"], { cwd })).exitCode).toBe(0);
  expect(await mazegrade(["run", "Solver.js", "grid.txt"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("grid.txt: this is a maze of the world chihiro, but the rubric is for apples"),
  });
});

test("moves are refused in a world that would ignore them", async () => {
  const cwd = scratch({
    "mazegrade.yaml": "extends: apples\ntests:\n  - { id: t, points: 1, maze: m.txt, moves: RR }",
    "m.txt": "######\n#@ $.#\n######\n",
  });
  expect(await mazegrade(["test"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/mazegrade.yaml:3.*"moves" gives a route/),
  });
});

test("sweep quotes a path with a space in the command that it suggests", SOAK, async () => {
  const cwd = scratch({ "my work/P6.js": "export default () => {};" });
  const { stderr } = await mazegrade(["sweep", "my work/P6.js", "--max-size", "2"], { cwd });
  expect(stderr).toContain('mazegrade run "my work/P6.js" fail.txt');
});
