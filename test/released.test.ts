import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mazegrade } from "./support/cli.js";
import { download, filesIn } from "./support/course.js";
import { interfaceOf } from "./support/interface.js";
import { describeWith } from "./support/programs.js";
import { scratch } from "./support/scratch.js";
import { SOAK } from "./support/soak.js";

// The released version wrote every sample that is read here, so none of them may ever be edited.
const kept = (path: string) => readFileSync(join("test/stored", path), "utf8");
const marksIn = (results: string) =>
  JSON.parse(results).submissions.map(({ id, status, score, tests }) => [id, status, score, tests.map((t) => t.score)]);

test("a released results folder is graded into again, with its decisions, and no mark moves", async () => {
  const out = scratch(filesIn("test/stored/results-folder-v1"));
  const flags = ["--rubric", download("rubric.yaml"), "--gradebook", download("canvas-export.csv"), "--column", "P6"];
  const { exitCode, stdout } = await mazegrade(["grade", download("canvas"), "--out", out, ...flags]);
  expect([exitCode, stdout.includes("No marks moved"), stdout.includes("has changed")]).toEqual([0, true, false]);
  const now = (name: string) => readFileSync(join(out, name), "utf8");
  expect(marksIn(now("results.json"))).toEqual(marksIn(kept("results-folder-v1/results.json")));
  for (const name of ["gradebook.csv", "adjustments.csv"]) expect(now(name)).toBe(kept(`results-folder-v1/${name}`));
  // Every released cell keeps its place, and the gradebook's section follows them.
  const sections = ["section", "Lab 1", "Lab 1", "Lab 2", "Lab 2", ""];
  expect(now("grades.csv")).toBe(
    kept("results-folder-v1/grades.csv").replace(/\r\n/g, () => `,${sections.shift()}\r\n`),
  );
  expect(Object.keys(filesIn(out))).toEqual(
    expect.arrayContaining(Object.keys(filesIn("test/stored/results-folder-v1"))),
  );
});

test.each(["chihiro", "doors", "apples"])("a released trace of the world %s plays as it ran", async (world) => {
  const file = `test/stored/traces-v1/${world}.json`;
  const { exitCode, stdout } = await mazegrade(["replay", file]);
  const transcript = kept(`traces-v1/${world}.txt`);
  expect([exitCode, stdout.slice(0, transcript.length)]).toEqual([0, transcript]);
  expect((await mazegrade(["replay", file, "--format", "html"])).stdout).toContain(`"world":"${world}"`);
});

describeWith("jdk", "of the release", () => {
  test("every flag, JSON field, rubric key and library call is still there", SOAK, async () => {
    const now = new Set(await interfaceOf("."));
    const released = kept("interface-v1.txt").trimEnd().split("\n");
    expect(released.length).toBeGreaterThan(500);
    expect(released.filter((line) => !now.has(line))).toEqual([]);
  });

  test("an assignment made by new still verifies, with the marks of its examples", SOAK, async () => {
    const { exitCode, stdout } = await mazegrade(["verify", "test/stored/assignment-v1"]);
    expect([exitCode, stdout.includes("forgets-is-done")]).toEqual([0, true]);
  });

  test("a handout's rubric gives the same marks, and knows its starter", async () => {
    const report = async (work: string) =>
      JSON.parse((await mazegrade(["test", work, "--rubric", "test/stored/handout-v1", "--format", "json"])).stdout);
    expect(await report("docs/clockwise/solution")).toMatchObject({ score: 70, maxScore: 70 });
    expect(await report("docs/clockwise/starter")).toMatchObject({
      score: 10,
      notes: [expect.stringContaining("starter")],
    });
  });
});
