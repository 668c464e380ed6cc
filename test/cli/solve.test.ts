import { resolve } from "node:path";
import { expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

const cwd = scratch({
  "set.xsb": "; Easy\n######\n#@ $.#\n######\n\n#####\n#$@.#\n#####\n",
  "bad.xsb": "\n#####\n#@$$.#\n#####",
});
const solve = (...args: string[]) => mazegrade(["solve", ...args], { cwd });

test("each level of a file gets its status, and an unsolved one is exit 1", async () => {
  const { stdout, exitCode } = await solve("set.xsb", "--format", "json");
  const levels = [
    { level: 1, status: "solved", moves: 2, solution: "rR" },
    { level: 2, status: "unsolvable" },
  ];
  expect([exitCode, JSON.parse(stdout)]).toEqual([1, { levels }]);
});

test("--level picks one", async () => {
  expect(await solve("set.xsb", "--level", "1")).toMatchObject({
    exitCode: 0,
    stdout: "Level 1 (Easy): 2 moves, 1 push\n  rR\n",
  });
});

test("running out of time is not called unsolvable", async () => {
  const { stdout, exitCode } = await solve(resolve("mazes/apples/level8.maz"), "--time-limit", "0.001");
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/gave up after .* raise --time-limit/)]);
});

test.each([
  [["bad.xsb"], "bad.xsb:2: this level has 2 apples, but only 1 storage place"],
  [["set.xsb", "--level", "3"], "there is no level 3: this file has 2 levels"],
  [["set.xsb", "--time-limit", "soon"], "a number of seconds"],
  [[resolve("mazes/apples/duel1.maz")], "for two players"],
])("solve %j is refused in plain words", async (args, message) => {
  expect(await solve(...args)).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a level's own number is shown where it is not its place in the file", async () => {
  const level = "#####\n#@$.#\n#####\n";
  const cwd = scratch({ "set.txt": `Level 41\n${level}\n; 2\n${level}` });
  const { stdout } = await mazegrade(["solve", "set.txt"], { cwd });
  expect(stdout).toMatch(/^Level 1 \(labelled 41 in the file\):.*\n(.*\n)*Level 2:/);
  expect((await mazegrade(["solve", "set.txt", "--level", "1", "--format", "json"], { cwd })).stdout).toMatch(
    /"label": ?"41"/,
  );
});
