import { chmodSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { CORRECT, SAMPLE_MAZE } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const FILES = {
  "P6.js": CORRECT.js,
  "mazes/Maze1.txt": SAMPLE_MAZE,
  "spring-p6/mazegrade.yaml": "extends: chihiro",
  "work/notes.txt": "",
  "README.md": "Mine",
  "own.yaml": "extends: chihiro\ntests: [{ id: t, points: 1, maze: mazes/Maze2.txt }]",
  "mazes/Maze2.txt": SAMPLE_MAZE,
};

test.each([
  ["run P6.js Maze1.txt", /Did you mean "mazes.Maze1.txt"\?/],
  ["run p6.js mazes/Maze1.txt", /Did you mean "P6.js"\?/],
  ["run Agent.js mazes/Maze1.txt", /no such file or folder\n$/],
  ["run mazes/Maze1.txt P6.js", /The order is: run <solver> <maze>/],
  ["solve level1.maz", /Did you mean ".*mazes.apples.level1.maz"\?/],
  ["test wrok --rubric chihiro", /Did you mean "work"\?/],
  ["test --rubric spring-6", /Did you mean "spring-p6"\?/],
  ["test --rubric chihiro.yaml", /Did you mean "chihiro"\?/],
  ["test --rubric labyrinth", /door-maze, path-finder, snake or wall-follower\)\.\n$/],
  ["test --rubric work", /the folder "work" has no mazegrade.yaml/],
  ["test --format jsno", /Did you mean "json"\?/],
  ["handout chihiro --out h --language Java", /Did you mean "java"\?/],
  ["test mazes/Maze2.txt --rubric own.yaml", /this is a maze, not a program/],
  ["run P6.js mazes/Maze1.txt --rubric own.yaml --trace mazes/Maze2.txt", /would be written over/],
  ["test P6.js --rubric chihiro --out README.md", /would be written over/],
  ["run P6.js mazes/Maze10.txt", /no such file or folder\n$/],
  ["check", /unknown command 'check'\. Did you mean "test"\?/],
  ["list", /unknown command 'list'\. The commands are: test, run, /],
  ["test --jail", /Did you mean "--require-jail"\?/],
  ["test --fnal=1", /Did you mean "--final"\?/],
  ["test P6.js chihiro", /too many arguments.*mazegrade test P6.java --rubric chihiro/s],
  ["verify P6.js", /this is a program, not a rubric/],
  ["grade P6.js --rubric chihiro --out results", /this is one program, not a class/],
  ["verify", /Name a rubric after verify/],
  ["test P6.js --rubric chihiro --out work", /that is a folder, not a file/],
  ["run P6.js mazes/Maze1.txt --trace P6.js/run.json", /Could not write/],
  ["handout chihiro --out P6.js/handout", /Could not write/],
])("mazegrade %s exits with 2 and says %s", SOAK, async (line, message) => {
  const result = await mazegrade(line.split(" "), { cwd: scratch(FILES) });
  expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test.skipIf(process.platform === "win32")("a folder that the caller may not use exits with 2", async () => {
  // Root may use any folder, so the command then runs as nobody, from a copy that nobody can reach.
  const cwd = scratch({ "locked/P6.js": CORRECT.js });
  for (const path of ["dist", "rubrics", "mazes", "package.json", "LICENSE"])
    cpSync(path, join(cwd, path), { recursive: true });
  const uid = process.getuid?.() === 0 ? 65534 : undefined;
  chmodSync(cwd, 0o755);
  chmodSync(join(cwd, "locked"), 0);
  const results = await Promise.all(
    ["test locked --rubric chihiro", "new locked --from chihiro", "handout chihiro --out locked/inner"].map((line) =>
      execa(process.execPath, ["dist/mazegrade.cjs", ...line.split(" ")], { cwd, uid, reject: false }),
    ),
  );
  chmodSync(join(cwd, "locked"), 0o755);
  for (const result of results) {
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("permission was denied") });
  }
});

test("the help gives the exit codes, and an example of every command", SOAK, async () => {
  const { stdout } = await mazegrade(["--help"]);
  expect(stdout).toContain("Exit codes:");
  const commands = [...stdout.matchAll(/^ {2}([a-z]+) \[options\]/gm)].map(([, name = ""]) => name);
  expect(commands.length).toBeGreaterThan(10);
  for (const name of commands) {
    expect((await mazegrade([name, "--help"])).stdout).toMatch(new RegExp(`Examples?:\\n  mazegrade ${name}`));
  }
});

test("the ending of --out chooses the format, unless --format does", SOAK, async () => {
  const cwd = scratch(FILES);
  const written = async (...flags: string[]) => {
    await mazegrade(["test", "P6.js", "--rubric", "chihiro", "--out", "report.html", ...flags], { cwd });
    return readFileSync(join(cwd, "report.html"), "utf8");
  };
  expect(await written()).toMatch(/^<!doctype html>/i);
  expect(await written("--format", "text")).toMatch(/^PASS/);
});

test("a test from a folder below the assignment's says where to go", async () => {
  const cwd = scratch({ ...FILES, "mazegrade.yaml": "extends: chihiro" });
  expect((await mazegrade(["test"], { cwd: join(cwd, "mazes") })).stderr).toContain("If your program is in .., run");
});

test("grade refuses its two paths the wrong way round, and writes nothing among the students' work", SOAK, async () => {
  const cwd = scratch({ "class/student01/P6.js": CORRECT.js });
  await mazegrade(["grade", "class", "--rubric", "chihiro", "--out", "results"], { cwd });
  const result = await mazegrade(["grade", "results", "--rubric", "chihiro", "--out", "class"], { cwd });
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("mazegrade grade --out results") });
  expect(readdirSync(join(cwd, "class"))).toEqual(["student01"]);
});

test("full marks on the preliminary tests say that there are more", async () => {
  const run = (...flags: string[]) =>
    mazegrade(["test", "fixtures/chihiro/correct-js", "--rubric", "chihiro", ...flags]);
  expect((await run()).stdout).toContain("Not run: 4 final tests, worth 40 more marks.\nScore: 60/60");
  expect((await run("--final")).stdout).not.toContain("Not run");
});

test("a broken maze is read by the rubric that is for the solver", async () => {
  const cwd = scratch({ "PathFinder.js": "", "maze.txt": "2 3\nS.x\n..G\n" });
  const { stderr } = await mazegrade(["run", "PathFinder.js", "maze.txt"], { cwd });
  expect(stderr).toContain('maze.txt:2: "x" is not a cell');
});

test("keys below a line of dashes are still passed over, but not without a word", async () => {
  const cwd = scratch({ "P6.js": CORRECT.js, "mazegrade.yaml": "extends: chihiro\n---\nlanguages: [java]\n" });
  expect(await mazegrade(["test"], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("mazegrade.yaml:2: the keys below this line are not read"),
  });
});

test("the command that is suggested for a new results folder can be typed as it stands", async () => {
  const { stderr } = await mazegrade(["grade", "--out", "my results"], { cwd: scratch() });
  expect(stderr).toContain('mazegrade grade submissions.zip --out "my results"');
});
