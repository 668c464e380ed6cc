import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { shippedRubrics, verifyOnDisk } from "../../src/disk/rubrics.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT, grade, loadRubric, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { type Files, scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const ONE_EASY_MAZE = {
  "mazegrade.yaml": "extends: chihiro\ntests: [{ id: easy, points: 10, maze: m.txt }]",
  "m.txt": "3\nH-C\n---\n---\n",
};
const verify = async (rubric: string | Files) =>
  verifyOnDisk(await loadRubric(typeof rubric === "string" ? rubric : scratch(rubric)), sandbox);

describeWith("jdk", "verify", () => {
  test.each([...shippedRubrics(), "docs/clockwise"])("%s is sound, and has examples", SOAK, async (rubric) => {
    const { stdout, exitCode } = await mazegrade(["verify", rubric, "--format", "json"]);
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([0, { status: "passed", problems: [], examples: { 0: {} } }]);
  });
});

test("a set of one easy maze fails, and is offered mazes that it lacks", SOAK, async () => {
  const { stdout, exitCode } = await mazegrade(["verify"], { cwd: scratch(ONE_EASY_MAZE) });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/leg 2: down to the bottom row\n {2}skipped +\. \| +NOT CAUGHT/);
  expect(stdout).toContain("The smallest that would:\n        2\n");
});

test("the mazes on offer, once added, make the set sound", SOAK, async () => {
  const verifyWith = (texts: string[]) => {
    const mazes = Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));
    const tests = Object.keys(mazes).map((maze) => ({ id: maze, points: 1, maze }));
    return verify({ ...mazes, "mazegrade.yaml": JSON.stringify({ extends: "chihiro", tests }) });
  };
  const withOffered = async (texts: string[]) => [
    ...new Set([
      ...texts,
      ...((await verifyWith(texts)).mistakes ?? []).flatMap(({ smallestMaze }) => smallestMaze ?? []),
    ]),
  ];
  // The first offers bring a new size, which a student could then take as fixed. The second mend that.
  expect((await verifyWith(await withOffered(await withOffered([ONE_EASY_MAZE["m.txt"]])))).status).toBe("passed");
});

test.each([
  [
    "leg 1",
    "moves before the edge test",
    (code: string) => code.replace(/while \((.*)\) \{\n(.*\n.*\n) {2}\}/, "do {\n$2} while ($1);"),
  ],
  ["leg 2", "one short", (code: string) => code.replace("getRow() < last", "getRow() < last - 1")],
  ["leg 3", "a fixed size of 5", (code: string) => code.replace("getColumn() < last", "getColumn() < 4")],
  [
    "leg 4",
    "isDone() ignored",
    (code: string) => code.replace("moveUp();\n    if (maze.isDone()) return;", "moveUp(); maze.isDone();"),
  ],
  ["leg 5", "one short", (code: string) => code.replace(/getColumn\(\) > 0(?![\s\S]*getColumn)/, "getColumn() > 1")],
])(
  "the model of %s, %s, fails just the tests that a real program with that mistake fails",
  SOAK,
  async (leg, title, spoil) => {
    const { mistakes = [] } = await verify({ "mazegrade.yaml": "extends: chihiro" });
    const failed = (await grade({ "P6.js": spoil(CORRECT.js) })).tests.filter(({ status }) => status === "failed");
    expect(failed.length).toBeGreaterThan(0);
    expect(mistakes.find((row) => row.stretch.startsWith(leg) && row.title === title)?.caughtBy).toEqual(
      failed.map(({ id }) => id),
    );
  },
);

test("a mistake that changes nothing is left out, as is one that the checks allow", SOAK, async () => {
  const titles = async (keys: string) =>
    (await verify({ "mazegrade.yaml": `extends: chihiro\n${keys}` })).mistakes?.map(
      ({ stretch, kind }) => `${stretch.slice(0, 5)} ${kind}`,
    );
  expect(await titles("")).toEqual(expect.arrayContaining(["leg 4 one-too-far", "leg 1 not-asked"]));
  expect(await titles("")).not.toContain("leg 5 one-too-far");
  expect(await titles("checks: [follows-route]")).not.toContain("leg 1 not-asked");
});

test("an example with other marks fails, and so does a final maze that students are given", SOAK, async () => {
  const example = await verify({
    "mazegrade.yaml": "extends: chihiro\nexamples: [{ path: a, score: 90 }]",
    "a/P6.js": CORRECT.js,
  });
  expect(example).toMatchObject({
    status: "failed",
    examples: [{ score: 100, expected: 90 }],
    warnings: [expect.stringContaining("ship with mazegrade")],
  });
  const twice =
    "extends: chihiro\ntests: [{ id: a, points: 1, maze: m.txt }, { id: b, points: 1, maze: m.txt, stage: final }]";
  expect((await verify({ ...ONE_EASY_MAZE, "mazegrade.yaml": twice })).problems).toEqual([
    expect.stringContaining("same maze as a"),
  ]);
});

test("a reference that walks past Haku needs hakuAt", SOAK, async () => {
  const text = readFileSync("docs/clockwise/mazegrade.yaml", "utf8").replace(
    /^(hakuAt|starters).*|examples:[\s\S]*/gm,
    "",
  );
  const folder = scratch({
    "mazegrade.yaml": text.replace(/reference\.js|mazes\//g, (path) => join(resolve("docs/clockwise"), path)),
  });
  expect((await verify(folder)).problems).toEqual([expect.stringContaining('"hakuAt"')]);
});
