import { expect, test } from "vitest";
import { coverageOf } from "../../src/assignments/route/leg-mistakes.js";
import { RoutePlanner } from "../../src/assignments/route/planner.js";
import { newAssignment } from "../../src/authoring/new-assignment.js";
import { publicMazesWarning } from "../../src/disk/rubrics.js";
import { sizeOf } from "../../src/maze-api/worlds.js";
import { mazegrade } from "../support/cli.js";
import { grade, loadRubric, sandbox } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const copyOf = async (rubric: string, secret: string) =>
  Object.fromEntries(await newAssignment(await loadRubric(rubric), secret, sandbox));

test("the same secret gives the same mazes, and another gives none of them", SOAK, async () => {
  const [first, again, other] = [
    await copyOf("chihiro", "a"),
    await copyOf("chihiro", "a"),
    await copyOf("chihiro", "b"),
  ];
  expect(again).toEqual(first);
  expect(Object.keys(first).filter((path) => first[path].toString() !== other[path].toString())).toEqual(
    ["Maze6.txt", "Maze7.txt", "Maze8.txt", "Maze9.txt", "secret.txt"].map((name) => `private/${name}`),
  );
});

test.each(["1", "2", "3", "4"])(
  "with the secret %s, the fresh Chihiro mazes are of the four kinds and catch every mistake",
  SOAK,
  async (secret) => {
    const rubric = await loadRubric(scratch(await copyOf("chihiro", secret)));
    const [plain, complex, small, large] = rubric.tests.flatMap(({ stage, maze }) =>
      stage === "final" && maze ? sizeOf(maze).width : [],
    );
    expect([small <= 4, plain < complex, large >= 50, publicMazesWarning(rubric)]).toEqual([
      true,
      true,
      true,
      undefined,
    ]);
    expect(
      (await coverageOf(new RoutePlanner(rubric, sandbox))).filter(({ caughtBy }) => caughtBy.length === 0),
    ).toEqual([]);
  },
);

test.each([
  ["door-agent", "shortest-way-ts", 100],
  ["apples", "correct-js", 100],
  ["door-maze", "correct-ts", 40],
])("a private copy of %s still gives %s full marks", SOAK, async (name, solution, score) => {
  const folder = scratch(await copyOf(name, "a"));
  expect(publicMazesWarning(await loadRubric(folder))).toBeUndefined();
  expect((await grade(`fixtures/${name}/${solution}`, folder)).score).toBe(score);
});

test("nothing is written over", async () => {
  const cwd = scratch({ "p6/notes.txt": "mine" });
  for (const args of [
    ["new", "p6", "--from", "chihiro"],
    ["handout", "chihiro", "--out", "p6"],
  ]) {
    expect(await mazegrade(args, { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("nothing is written over"),
    });
  }
});
