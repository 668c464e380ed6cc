import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { download, feedbackIn, filesIn, fileWith, gradeDownload, HALF_RIGHT } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const visible = (out: string) => Object.entries(filesIn(out)).filter(([name]) => !name.startsWith("."));

test("an unchanged regrade runs nothing and rewrites no page, but brings back one that was deleted", SOAK, async () => {
  const { out } = await gradeDownload(download("folders"));
  const [before, inode] = [visible(out), statSync(join(out, "replays/student03.html")).ino];
  rmSync(join(out, "feedback/student01.html"));
  const again = await gradeDownload(download("folders"), { out });
  expect([again.reused, again.moves]).toEqual([3, []]);
  expect(statSync(join(out, "replays/student03.html")).ino).toBe(inode);
  expect(visible(out)).toEqual(before);
});

test("a regrade says whose marks moved and why, and runs only changed work", SOAK, async () => {
  const folder = scratch({ "a_1_10_P6.js": HALF_RIGHT, "b_LATE_2_11_P6.js": CORRECT.js, "c_3_12_P6.ts": CORRECT.ts });
  const { out } = await gradeDownload(folder);
  writeFiles(folder, { "a_1_10_P6.js": `${CORRECT.js}// Mended\n` });
  const rubric = fileWith("extends: chihiro\ndeadline: { latePenaltyPercent: 5 }", "r.yaml");
  const { moves, reused, text } = await gradeDownload(folder, { out, rubric });
  expect(reused).toBe(2);
  expect(moves).toMatchObject([
    {
      id: "1",
      before: "50/100",
      after: "100/100",
      why: ["the work changed", expect.stringContaining("test1 0 to 10")],
    },
    { id: "2", after: "95/100", why: [expect.stringContaining("late (5%)"), expect.stringContaining("no longer")] },
  ]);
  expect(text("feedback/2.html")).toContain("95/100");
  const repriced = fileWith("extends: chihiro\ntests: [{ id: compileTest, points: 5, checks: [compiles] }]", "r.yaml");
  const last = await gradeDownload(folder, { out, rubric: repriced });
  expect([last.reused, last.moves?.[2].why[0]]).toEqual([3, expect.stringContaining("points changed for compileTest")]);
});

test("nothing lingers of a student who has left, of --reveal, or of an earlier gradebook", async () => {
  const folder = scratch(filesIn(download("moodle")));
  const gradebook = download("moodle-worksheet.csv");
  const revealed = await gradeDownload(folder, { reveal: true, gradebook });
  const { out } = revealed;
  expect(revealed.text("feedback/303.html")).toContain('"name":"Maze9.txt"');
  rmSync(join(folder, "student01_301_assignsubmission_file"), { recursive: true });
  const { text, summary } = await gradeDownload(folder, { out, gradebook: false });
  expect(visible(out)).toEqual(visible((await gradeDownload(folder)).out).map(([name]) => [name, expect.anything()]));
  expect(readdirSync(join(out, "sources"))).toEqual(["302", "303"]);
  expect(summary).toContain("100/100 -> none: no longer in the download");
  const zipped = Object.values(feedbackIn(out)).map((bytes) => Buffer.from(bytes));
  expect(zipped).toHaveLength(4);
  expect([...zipped, text("feedback/303.html")].join("")).not.toContain("Maze9.txt");
  expect(text("replays/303.html")).toContain("Maze9.txt");
});

test("a regrade leaves the instructor's own files among the students'", async () => {
  const { out } = await gradeDownload(download("folders"), { reveal: true });
  const own = ["feedback/notes.txt", "feedback/student01.pdf", "replays/lecture.html", "sources/moss/index.html"];
  writeFiles(out, Object.fromEntries(own.map((path) => [path, "Keep me"])));
  const { text } = await gradeDownload(download("folders"), { out });
  expect(own.map((path) => text(path))).toEqual(own.map(() => "Keep me"));
});

test("a results folder is refused where a run would destroy the instructor's files", async () => {
  const out = scratch({ "feedback/mine.txt": "Keep me" });
  await expect(gradeDownload(download("folders"), { out })).rejects.toThrow("was not made by mazegrade");
  await expect(gradeDownload(out, { out })).rejects.toThrow("the folder of submissions");
  await expect(gradeDownload(join(out, "sources"), { out })).rejects.toThrow("would be overwritten");
  const gradebook = join(out, "gradebook.csv");
  await expect(gradeDownload(download("folders"), { out, gradebook })).rejects.toThrow("would be overwritten");
  expect(existsSync(join(out, "feedback/mine.txt"))).toBe(true);
});

test.each(["index.html", "grades.csv", "results.json", "gradebook.csv"])(
  "an instructor's own %s is not written over",
  async (name) => {
    const out = scratch({ [name]: "Keep me" });
    const flags = { out, gradebook: download("moodle-worksheet.csv") };
    await expect(gradeDownload(download("moodle"), flags)).rejects.toThrow(`"${name}" in here was not made by`);
    expect(readFileSync(join(out, name), "utf8")).toBe("Keep me");
  },
);

test("adjustments that lie where a run would remove them are refused", async () => {
  const out = scratch({ ".runs/any": "", "feedback/mine.csv": "id,note\n" });
  const flags = { out, adjustments: join(out, "feedback/mine.csv") };
  await expect(gradeDownload(download("folders"), flags)).rejects.toThrow("would be overwritten");
});

test("the kept samples of results, state and adjustments are still understood", async () => {
  const out = scratch(filesIn("test/stored/results-v1"));
  const { moves, scores, listed, warnings } = await gradeDownload(download("canvas"), { out });
  expect([moves, warnings, scores[4102], scores[4103]]).toEqual([[], [], 100, 57.5]);
  expect(listed("stale-adjustment")).toEqual([]);
});

test("the command writes equal files in any locale and time zone", SOAK, async () => {
  const run = async (LC_ALL: string, TZ: string) => {
    const cwd = scratch();
    const flags = ["--rubric", download("rubric.yaml"), "--gradebook", download("moodle-worksheet.csv")];
    const env = { LC_ALL, LANG: LC_ALL, TZ };
    const { stdout, exitCode } = await mazegrade(["grade", download("moodle"), "--out", "o", ...flags], { cwd, env });
    return {
      stdout,
      exitCode,
      files: visible(join(cwd, "o")).map(([name, bytes]) => [name, bytes.toString("latin1")]),
    };
  };
  const plain = await run("C", "UTC");
  expect(plain).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('3 marks for "Grade"') });
  expect(await run("tr_TR.UTF-8", "Asia/Istanbul")).toEqual(plain);
  expect(await run("de_DE.UTF-8", "Europe/Berlin")).toEqual(plain);
});

test("a bad call exits with 2, and writes nothing", SOAK, async () => {
  const cwd = scratch();
  const args = ["grade", download("canvas"), "--rubric", "chihiro", "--out", "o"];
  expect(await mazegrade([...args, "--missing", "zero"], { cwd })).toMatchObject({ exitCode: 2 });
  expect(await mazegrade([...args, "--gradebook", download("canvas-export.csv")], { cwd })).toMatchObject({
    exitCode: 2,
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a student's name is no command in a workflow log", async () => {
  const { summary } = await gradeDownload(scratch({ "::error::a/P6.js": CORRECT.js, "b##[error]/P6.js": CORRECT.js }));
  expect(summary).toContain("error::a");
  expect(summary).not.toMatch(/^\s*::|##\[/m);
});

test("a regrade with --no-gradebook, or one that names another rubric, says so", async () => {
  const { out } = await gradeDownload(download("moodle"), { gradebook: download("moodle-worksheet.csv") });
  const { warnings, moves } = await gradeDownload(download("moodle"), { out, gradebook: false, rubric: "apples" });
  expect(warnings).toEqual(
    expect.arrayContaining([
      expect.stringContaining("gradebook.csv was removed"),
      expect.stringContaining("Is this the right rubric?"),
    ]),
  );
  expect(moves?.[0].why[0]).toBe(`the rubric was "Chihiro's maze", and is now "Mouse and apples"`);
});

test("a mark that the upload would replace, and work lost to its name alone, are listed", async () => {
  const folder = scratch({ "a_1_10_P6.js": CORRECT.js, "b_2_11_p6.js": CORRECT.js, "c_3_12_essay.txt": "Words" });
  const gradebook = fileWith("Student,ID,Section,P6 (9)\nPoints Possible,,,100\na,1,L,100.00\nb,2,L,90\nc,3,L,\n");
  const { listed, summary } = await gradeDownload(folder, { gradebook });
  expect([listed("replaced"), listed("misnamed")]).toEqual([["2"], ["2"]]);
  expect(summary).toContain("90 becomes 0");
});

test("revealed feedback of a student who has left goes even when the state was deleted", async () => {
  const folder = scratch({ "student01/P6.js": CORRECT.js, "student02/P6.js": HALF_RIGHT });
  const { out } = await gradeDownload(folder, { reveal: true });
  for (const path of [join(out, ".state.json"), join(folder, "student02")]) rmSync(path, { recursive: true });
  await gradeDownload(folder, { out });
  expect(readdirSync(join(out, "feedback"))).toEqual(["student01.html", "student01.txt"]);
});

test("a student who lost marks to a forbidden call is listed, with the call", async () => {
  const folder = scratch({ "student01/P6.js": CORRECT.js, "student02/P6.js": 'require("fs").existsSync("maze.txt");' });
  const { listed, summary } = await gradeDownload(folder);
  expect(listed("forbidden")).toEqual(["student02"]);
  expect(summary).toContain("student02: Your program used fs.existsSync");
});
