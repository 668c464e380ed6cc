import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { CORRECT, SAMPLE_MAZE } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const STOPS = "23 22 21 20 30 40 50 51 52 53 54 55 45 35 25 15 05 04 14 13 23 22 32 31 41".split(" ");
const TRANSCRIPT = `Maze name: maze.txt\nMaze width: 6\nMaze height: 6\n${STOPS.map(([row, column]) => `Moved to row ${row}, column ${column}\n`).join("")}`;
const NO_JDK = { MAZEGRADE_JDK: "nowhere" };

function printsTranscript(language: keyof typeof CORRECT) {
  test(`run prints the course's transcript for P6.${language}`, SOAK, async () => {
    const cwd = scratch({ [`P6.${language}`]: CORRECT[language], "maze.txt": SAMPLE_MAZE });
    const result = await mazegrade(["run", `P6.${language}`, "maze.txt", "--trace", "t.json"], { cwd });
    expect(result).toMatchObject({ stdout: TRANSCRIPT, stderr: "", exitCode: 0 });
    expect(JSON.parse(readFileSync(join(cwd, "t.json"), "utf8"))).toMatchObject({
      version: 1,
      ending: { kind: "returned" },
    });
  });
}

describe("run", () => {
  printsTranscript("ts");

  test(
    "shows both streams in order with the moves, escaped, and explains a failure on standard error",
    SOAK,
    async () => {
      const solver =
        'export default (m) => { console.error("a"); m.moveUp(); console.log("\\x1b[1mb"); m.isDone(); m.moveUp(); m.moveUp(); }';
      const cwd = scratch({ "any.js": solver, "maze.txt": SAMPLE_MAZE });
      const { stdout, stderr, exitCode } = await mazegrade(["run", "any.js", "maze.txt"], { cwd });
      expect(stdout.split("\n").slice(3)).toEqual([
        ...["a", "Moved to row 1, column 4", "\\x1b[1mb", "Moved to row 0, column 4"],
        ...["Error: Chihiro moved up from row 0, column 4 and left the maze.", ""],
      ]);
      expect([exitCode, stderr]).toEqual([1, expect.stringContaining("Move 1 left the route")]);
    },
  );
});

describe("test", () => {
  test("finds the nearest mazegrade.yaml, and runs the final tests only with --final", async () => {
    const cwd = join(scratch({ "mazegrade.yaml": "extends: chihiro", "student01/P6.ts": CORRECT.ts }), "student01");
    const [preliminary, all] = await Promise.all(
      [[], ["--final"]].map((flags) => mazegrade(["test", "--format", "json", ...flags], { cwd })),
    );
    expect(JSON.parse(preliminary.stdout)).toMatchObject({
      version: 1,
      id: "student01",
      late: false,
      rawScore: 60,
      score: 60,
      maxScore: 60,
    });
    expect([JSON.parse(all.stdout).score, all.exitCode, all.stderr]).toEqual([100, 0, ""]);
  });

  test("gives equal bytes in another folder, locale and time zone", SOAK, async () => {
    const report = async (env: Record<string, string>) => {
      const cwd = scratch({ "work/P6.js": "export default (m) => { console.log(new Date(), 1234.5); m.moveUp(); }" });
      return mazegrade(["test", join(cwd, "work"), "--rubric", "chihiro", "--format", "json"], { env });
    };
    const [plain, turkish] = await Promise.all([
      report({ LC_ALL: "C" }),
      report({ LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Istanbul", FORCE_COLOR: "1" }),
    ]);
    expect([turkish.stdout, turkish.exitCode]).toEqual([plain.stdout, 1]);
  });

  test.each([
    [["test", "gone", "--rubric", "chihiro"], "gone: there is no such file or folder"],
    [["test"], "there is no mazegrade.yaml"],
    [["test", "--rubric", "chihero"], 'Did you mean "chihiro"?'],
    [["test", "--format", "xml"], "Allowed choices"],
    [["tset"], 'Did you mean "test"?'],
    [["grade", ".", "--rubric", "chihiro", "--out", "o", "--jobs", "0"], "whole number from 1"],
    [["grade", ".", "--rubric", "chihiro"], "--out"],
  ])("the wrong call %j exits with 2", async (args, message) => {
    expect(await mazegrade(args, { cwd: scratch() })).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

test("without a JDK, Java work is an error with a way to get one, and the rest is still graded", SOAK, async () => {
  const cwd = scratch({ "class/student01/P6.java": CORRECT.java, "class/student02/P6.ts": CORRECT.ts });
  const { exitCode, stdout } = await mazegrade(["grade", "class", "--rubric", "chihiro", "--out", "out"], {
    cwd,
    env: NO_JDK,
  });
  const [java, ts] = JSON.parse(readFileSync(join(cwd, "out/results.json"), "utf8")).submissions;
  expect([exitCode, java.score, ts.score]).toEqual([3, null, 100]);
  expect(new Set(java.tests.map(({ status }) => status))).toEqual(new Set(["error"]));
  expect(stdout).toContain("adoptium.net");
  expect(await mazegrade(["doctor"], { env: NO_JDK })).toMatchObject({
    exitCode: 3,
    stdout: expect.stringMatching(/Java +cannot run[\s\S]*TypeScript +works/),
  });
});

describeWith("jdk", "with Java", () => printsTranscript("java"));

describeWith(["jdk", "bubblewrap"], "doctor", () => {
  test("says which layers hold", SOAK, async () => {
    const { stdout, exitCode } = await mazegrade(["doctor", "--format", "json"]);
    expect([exitCode, JSON.parse(stdout).languages.java.layers]).toEqual([0, ["class-check", "bubblewrap"]]);
  });
});
