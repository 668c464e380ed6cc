import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mazegrade } from "../../support/cli.js";
import { filesIn } from "../../support/course.js";
import { scratch, writeFiles } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const MAZES = { "one.txt": "2\nHC\n--\n", "two.txt": "3\nH-C\n---\n---\n" };
const rubricText = (stageOfTwo: string, more = "") => `extends: chihiro
${more}
tests:
  - { id: one, points: 1, maze: one.txt }
  - { id: two, points: 2, maze: two.txt, stage: ${stageOfTwo} }
`;

async function handedOut(more?: string) {
  const cwd = scratch({ ...MAZES, "mazegrade.yaml": rubricText("preliminary", more) });
  const handout = (out = "out", ...flags: string[]) => mazegrade(["handout", ".", "--out", out, ...flags], { cwd });
  expect((await handout()).exitCode).toBe(0);
  const read = (path: string) => readFileSync(join(cwd, "out", path), "utf8");
  const hideTwo = () => writeFiles(cwd, { "mazegrade.yaml": rubricText("final") });
  return { cwd, out: join(cwd, "out"), handout, read, hideTwo };
}

test("a refresh gives what a new handout is, and leaves other files alone", SOAK, async () => {
  const { cwd, out, handout, read, hideTwo } = await handedOut();
  const others = { "notes.txt": "mine", ".git/config": "mine", "mazes/own.txt": "mine" };
  // Git on Windows has changed these ends of lines.
  writeFiles(out, { ...others, "mazes/two.txt": read("mazes/two.txt").replaceAll("\n", "\r\n") });
  hideTwo();
  expect(await handout("out", "--language", "js")).toMatchObject({
    stdout: expect.stringMatching(/^Refreshed/),
    stderr: "",
  });
  await handout("out");
  await handout("new", "--language", "js");
  writeFiles(join(cwd, "new"), others);
  const asText = (folder: string) =>
    Object.entries(filesIn(folder)).map(([path, bytes]) => [path, bytes.toString("base64")]);
  expect(asText(out)).toEqual(asText(join(cwd, "new")));
  expect(existsSync(join(out, ".idea"))).toBe(false);
});

test("a file that was changed is kept, and named each time where that matters", SOAK, async () => {
  const { out, handout, read, hideTwo } = await handedOut();
  const changed = { "P6.java": "my work", "README.md": "my words", "mazes/two.txt": "my maze" };
  writeFiles(out, changed);
  hideTwo();
  for (const _ of [1, 2]) {
    const { stderr, exitCode } = await handout();
    expect([exitCode, stderr.match(/out\S+/g)]).toEqual([0, [join("out", "README.md"), join("out", "mazes/two.txt")]]);
    for (const [path, text] of Object.entries(changed)) expect(read(path)).toBe(text);
  }
  rmSync(join(out, "README.md"));
  await handout();
  expect(read("README.md")).toContain("1 final test");
});

test("nothing outside the folder is written or removed, whatever its list and its links say", SOAK, async () => {
  const { cwd, out, handout, read, hideTwo } = await handedOut();
  cpSync(join(out, "mazes"), join(cwd, "elsewhere"), { recursive: true });
  rmSync(join(out, "mazes"), { recursive: true });
  symlinkSync(join(cwd, "elsewhere"), join(out, "mazes"));
  hideTwo();
  expect((await handout()).exitCode).toBe(0);
  expect(readdirSync(join(cwd, "elsewhere"))).toEqual(["one.txt", "two.txt"]);
  writeFiles(out, {
    ".mazegrade/handout.json": read(".mazegrade/handout.json").replace("mazes/two.txt", "../two.txt"),
  });
  expect(await handout()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("handout.json: this list") });
  expect(existsSync(join(cwd, "two.txt"))).toBe(true);
});

async function refreshedSample(...parts: string[]) {
  const { cwd, handout } = await handedOut();
  const old = join(cwd, "old");
  for (const part of parts) cpSync(join("test/stored", part), old, { recursive: true });
  writeFiles(old, { ".mazegrade/dist/mazegrade.cjs": "", "P6.java": "my work" });
  const { exitCode, stderr } = await handout("old");
  expect([exitCode, readFileSync(join(old, "P6.java"), "utf8"), existsSync(join(old, "Check.java"))]).toEqual([
    0,
    "my work",
    true,
  ]);
  return { mazes: readdirSync(join(old, "mazes")), named: stderr.match(/(?<=old.)\S+/g) };
}

test("a stored list tells which mazes to remove", SOAK, async () => {
  expect(await refreshedSample("handout-v1", "handout-list-v1")).toEqual({
    mazes: ["one.txt", "two.txt"],
    named: ["P6.java"],
  });
});

test("a released handout has no list, so each file that may be the instructor's is kept and named", SOAK, async () => {
  expect(await refreshedSample("handout-v1")).toEqual({
    mazes: ["edge.txt", "inside.txt", "one.txt", "two.txt"],
    named: ["mazegrade.yaml", "P6.java", join("mazes", "inside.txt"), join("mazes", "edge.txt")],
  });
});

test("a maze that leaves is looked for in what compiling and testing left behind", SOAK, async () => {
  const { out, handout, hideTwo } = await handedOut();
  writeFiles(out, { "bin/Maze$Assignment.class": "", "bin/P6.class": "", "report.html": "" });
  hideTwo();
  expect((await handout()).stderr).toContain("may still be in report.html and bin/Maze$Assignment.class.");
});

test("a handout is never written over the files of the rubric that it is made from", SOAK, async () => {
  const { cwd, handout } = await handedOut();
  writeFiles(cwd, { "mazegrade.yaml": rubricText("final").replace("two.txt", "out/mazes/two.txt") });
  expect(await handout()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("the rubric reads") });
});

test(
  "the README starts with the easiest way, and has the symbols, the marks, the deadline and what to hand in",
  SOAK,
  async () => {
    const deadline =
      "deadline: { due: 2027-03-09 18:00, timeZone: America/Denver, latePenaltyPercentPerDay: 10, lateUntil: 2027-03-12 }";
    const { handout, read } = await handedOut(deadline);
    const start = () => read("README.md").split("\n## ")[1];
    expect([/Eclipse.*Check\.java/s.test(start()), start().includes("Node")]).toEqual([true, false]);
    for (const words of [
      "| `Y` | Yubaba |",
      "| two | Solves two.txt | 2 |",
      "due on 2027-03-09 18:00 (America/Denver). Late work loses 10% of its marks for each day that has begun. After 2027-03-12 23:59",
      "Hand in `P6.java`",
    ])
      expect(read("README.md")).toContain(words);
    await handout("out", "--language", "ts");
    expect([start().includes("playground.html"), start().includes("Node")]).toEqual([true, false]);
  },
);

test("the README's totals hold the marks that a person gives", SOAK, async () => {
  const { cwd, handout, read } = await handedOut();
  const manual = `  - { id: style, points: 10, manual: Style }
  - { id: design, points: 20, manual: Design, stage: final }
`;
  writeFiles(cwd, { "mazegrade.yaml": rubricText("final") + manual });
  await handout();
  expect(read("README.md")).toContain("| 10 |\n|  | 2 final tests, which you are not given | 22 |\n|  | In all | 33 |");
});

test("an autograder is refreshed too, but never put into a handout", SOAK, async () => {
  const { cwd, handout } = await handedOut();
  writeFiles(cwd, { "other/autograder.zip": "mine" });
  const codes = [];
  for (const out of ["upload", "upload", "out", "other"])
    codes.push((await handout(out, "--for", "gradescope")).exitCode);
  expect([...codes, (await handout("upload")).exitCode]).toEqual([0, 0, 2, 2, 2]);
});
