import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { download, filesIn, fileWith, gradeDownload } from "../support/course.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const course = () =>
  scratch({ ...filesIn(download(""), "course/"), "course/more.csv": "id,test,marks\n4104,test1,3\n" });
const FIRST =
  "grade canvas --rubric rubric.yaml --out results --gradebook canvas-export.csv --column P6 --scale --missing zero --roster roster.csv --adjustments adjustments.csv --adjustments more.csv --date-order dmy".split(
    " ",
  );
const sheets = (out: string) => ["grades.csv", "gradebook.csv"].map((name) => readFileSync(join(out, name), "utf8"));

test("a regrade reuses every input and says so, from another folder and after a move", SOAK, async () => {
  const cwd = course();
  const first = await mazegrade(FIRST, { cwd: join(cwd, "course") });
  expect([first.exitCode, first.stdout.includes("Reused")]).toEqual([0, false]);
  expect(first.stdout).toMatch(/4102 \S+ +100\/100.*4104 \S+ +3\/100.*4105 \S+ +100\/100/s);
  const before = sheets(join(cwd, "course/results"));
  renameSync(join(cwd, "course"), join(cwd, "moved"));
  const { stdout, exitCode } = await mazegrade(["grade", "--out", "moved/results"], { cwd });
  expect([exitCode, sheets(join(cwd, "moved/results"))]).toEqual([0, before]);
  expect(stdout.split("\n\n")[0].split("\n  ")).toEqual([
    "Reused from the last run:",
    "moved/canvas",
    "--rubric moved/rubric.yaml",
    "--gradebook moved/canvas-export.csv",
    "--column P6",
    "--scale",
    "--missing zero",
    "--roster moved/roster.csv",
    "--adjustments moved/adjustments.csv",
    "--adjustments moved/more.csv",
    "--date-order dmy",
  ]);
});

test("the kept sample of a folder's memory is still understood", SOAK, async () => {
  const cwd = course();
  writeFiles(cwd, { "course/results/.state.json": readFileSync("test/stored/state-v2.json") });
  const { scores, text } = await gradeDownload(undefined, { out: join(cwd, "course/results") });
  expect(scores).toMatchObject({ 4102: 100, 4103: 57.5, 4104: 3, 4105: 100 });
  expect(text("gradebook.csv")).toContain("P6 (7006)");
});

test("version 1 of the state gives its adjustments, and asks for the download", SOAK, async () => {
  const state = { version: 1, revealed: false, hasGradebook: false, adjustmentsFile: "../more.csv", firstSeen: {} };
  const cwd = course();
  const out = join(cwd, "course/results");
  writeFiles(out, { ".state.json": JSON.stringify(state) });
  await expect(gradeDownload(undefined, { out })).rejects.toThrow("remembers no class");
  expect((await gradeDownload(download("canvas"), { out })).scores[4104]).toBe(3);
});

test("a remembered file that is gone stops the run until it is forgotten", SOAK, async () => {
  const cwd = join(course(), "course");
  await mazegrade(FIRST, { cwd });
  for (const [file, flag] of [
    ["canvas-export.csv", "--no-gradebook"],
    ["roster.csv", "--no-roster"],
    ["more.csv", "--no-adjustments"],
  ]) {
    rmSync(join(cwd, file));
    const refused = await mazegrade(["grade", "--out", "results"], { cwd });
    expect([refused.exitCode, refused.stderr]).toEqual([
      2,
      expect.stringMatching(new RegExp(`${file}: .*gone.*${flag}`)),
    ]);
    expect((await mazegrade(["grade", "--out", "results", flag], { cwd })).exitCode).toBe(0);
  }
  expect(existsSync(join(cwd, "results/gradebook.csv"))).toBe(false);
});

test("a command that names its download goes on without a remembered gradebook that is of no use", SOAK, async () => {
  const lighter = fileWith(
    "extends: chihiro\ntests: [{ id: compileTest, points: 1, checks: [compiles] }]\n",
    "rubric.yaml",
  );
  for (const [spoil, rubric, cause] of [
    [rmSync, undefined, "since the file is gone"],
    [(file) => writeFileSync(file, "notes\n"), undefined, "since it cannot be used: .*neither a Canvas"],
    [() => {}, lighter, "since it cannot be used: .* is worth 100, but the rubric gives"],
  ] as const) {
    const gradebook = fileWith(readFileSync(download("moodle-worksheet.csv")));
    const { out } = await gradeDownload(download("moodle"), { gradebook });
    spoil(gradebook);
    // These two ask for the remembered sheet, so they still stop.
    await expect(gradeDownload(undefined, { out, rubric })).rejects.toThrow(basename(gradebook));
    await expect(gradeDownload(download("moodle"), { out, rubric, missing: "zero" })).rejects.toThrow(
      basename(gradebook),
    );
    const { warnings, scores } = await gradeDownload(download("moodle"), { out, rubric });
    expect(warnings[0]).toMatch(new RegExp(`without the last one's --gradebook .*, ${cause}`));
    expect(scores).toEqual((await gradeDownload(download("moodle"), { rubric })).scores);
    expect(existsSync(join(out, "gradebook.csv"))).toBe(false);
  }
});

test("a gradebook that a roster depends on is not dropped because it is gone", async () => {
  const gradebook = fileWith(readFileSync(download("canvas-export.csv")));
  const { out } = await gradeDownload(download("canvas"), { gradebook, column: "P6", roster: download("roster.csv") });
  rmSync(gradebook);
  await expect(gradeDownload(download("canvas"), { out })).rejects.toThrow("the file is gone");
});

test("a script that grades each assignment in its own folder gets each one's rubric", SOAK, async () => {
  const titled = (title: string) => `extends: chihiro\ntitle: ${title}\n`;
  const root = scratch({
    ...filesIn(download("moodle"), "work/"),
    "p6/mazegrade.yaml": titled("P6"),
    "p7/mazegrade.yaml": titled("P7"),
    "strict.yaml": titled("Strict"),
  });
  const grade = async (folder: string, ...args: string[]) => {
    const { exitCode, stderr } = await mazegrade(["grade", ...args, "--out", "../results"], {
      cwd: join(root, folder),
    });
    const { rubric } = JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
    return [exitCode, rubric, stderr.includes("The last run had the rubric")];
  };
  expect(await grade("p6", "../work")).toEqual([0, "P6", false]);
  expect(await grade("p6", "../work")).toEqual([0, "P6", false]);
  expect(await grade("p7")).toEqual([0, "P6", false]);
  const unsure = await mazegrade(["grade", "../work", "--out", "../results", "--column", "P7"], {
    cwd: join(root, "p7"),
  });
  expect([unsure.exitCode, unsure.stderr]).toEqual([2, expect.stringContaining("Name one with --rubric")]);
  expect(await grade("p7", "../work")).toEqual([0, "P7", true]);
  expect(await grade("p7", "../work", "--rubric", "../strict.yaml")).toEqual([0, "Strict", false]);
  expect(await grade("p7", "../work")).toEqual([0, "Strict", false]);
  rmSync(join(root, "strict.yaml"));
  expect(await grade("p7", "../work")).toEqual([0, "P7", true]);
});

test("what a new --adjustments or --gradebook leaves behind is named", async () => {
  const [gradebook, adjustments] = [download("moodle-worksheet.csv"), fileWith("id,test,marks\n303,test1,1")];
  const { out } = await gradeDownload(download("moodle"), { gradebook, missing: "zero", adjustments });
  const { warnings } = await gradeDownload(undefined, { out, gradebook, adjustments: fileWith("id,note\n") });
  expect(warnings).toEqual([expect.any(String), expect.stringContaining("--missing zero")]);
  // The path is shown relative to the current folder where that is shorter.
  expect(realpathSync(warnings[0].match(/read (.+), and this one does not/)[1])).toBe(realpathSync(adjustments));
});

test("a regrade keeps each file's permissions", async () => {
  const folder = scratch(filesIn(download("moodle")));
  const { out } = await gradeDownload(folder, { gradebook: download("moodle-worksheet.csv"), reveal: true });
  const names = Object.keys(filesIn(out)).filter((name) => !name.startsWith(".runs"));
  const modes = names.map((_, index) => [0o600, 0o660, 0o440][index % 3]);
  for (const [index, name] of names.entries()) chmodSync(join(out, name), modes[index]);
  const { moves } = await gradeDownload(undefined, { out, adjustments: fileWith("id,test,marks\n301,test1,1") });
  expect([moves.length, names.map((name) => statSync(join(out, name)).mode & 0o777)]).toEqual([1, modes]);
});

test("a new download leaves behind the sheets of another assignment or class, and says so", SOAK, async () => {
  const sheets = { gradebook: download("canvas-export.csv"), column: "P6", roster: download("roster.csv") };
  for (const [next, rubric, cause] of [
    ["canvas", fileWith("extends: chihiro\ntitle: P7\n", "rubric.yaml"), "since that was for"],
    ["folders", fileWith("extends: chihiro\n", "rubric.yaml"), "since that had another rubric"],
    ["moodle", undefined, "since this download is of another class"],
  ]) {
    const { out } = await gradeDownload(download("canvas"), { ...sheets, rubric: download("rubric.yaml") });
    // This would put the new assignment's marks in the old one's column.
    await expect(gradeDownload(download(next), { out, rubric, missing: "zero" })).rejects.toThrow("needs --gradebook");
    const { warnings, summary } = await gradeDownload(download(next), { out, rubric });
    expect(warnings[0]).toMatch(new RegExp(`without the last one's --gradebook .* and --roster .*, ${cause}`));
    expect([existsSync(join(out, "gradebook.csv")), /^ {2}--gradebook/m.test(summary)]).toEqual([false, false]);
  }
  const { out } = await gradeDownload(download("canvas"), sheets);
  const again = await gradeDownload(scratch(filesIn(download("canvas"))), { out });
  expect([again.warnings, again.text("gradebook.csv")]).toEqual([[], expect.stringContaining("4105")]);
});

test("a remembered roster that does not fit a new gradebook says how to go without it", async () => {
  const sheets = { gradebook: download("canvas-export.csv"), column: "P6", roster: download("roster.csv") };
  const { out } = await gradeDownload(download("canvas"), sheets);
  const next = gradeDownload(download("moodle"), { out, gradebook: download("moodle-worksheet.csv") });
  await expect(next).rejects.toThrow(/roster.csv:2: no student .*--no-roster/);
});

test("the order of one sheet's dates is not forced on a new sheet", async () => {
  const handedIn = (time: string) => fileWith(`id,submitted\nstudent01,${time}\n`);
  const adjustments = handedIn("9/3/2015 19:00");
  const { out, scores } = await gradeDownload(download("folders"), { adjustments, dateOrder: "dmy" });
  const same = await gradeDownload(download("folders"), { out, adjustments });
  const next = await gradeDownload(download("folders"), { out, adjustments: handedIn("2/25/2015 10:00") });
  expect([scores.student01, same.scores.student01, next.scores.student01]).toEqual([80, 80, 100]);
});

test("a link to the results folder leads to the same inputs, each read once", async () => {
  const cwd = join(course(), "course");
  writeFiles(cwd, { "results/adjustments.csv": "id,note\n4101,Well done\n" });
  const [out, link] = [join(cwd, "results"), join(scratch(), "latest")];
  await gradeDownload(join(cwd, "canvas"), { out, adjustments: join(out, "adjustments.csv") });
  symlinkSync(out, link);
  for (const folder of [link, out]) {
    const { moves, report } = await gradeDownload(undefined, { out: folder });
    expect([moves, report("4101").adjustments.length]).toEqual([[], 1]);
  }
});

test.runIf(existsSync("/dev/shm"))("feedback may be a link to another disk", async () => {
  const [{ out }, elsewhere] = [await gradeDownload(download("moodle")), mkdtempSync("/dev/shm/mazegrade-")];
  onTestFinished(() => rmSync(elsewhere, { recursive: true }));
  const names = readdirSync(join(out, "feedback"));
  rmSync(join(out, "feedback"), { recursive: true });
  symlinkSync(elsewhere, join(out, "feedback"));
  for (const marks of [1, 2]) {
    const { text } = await gradeDownload(undefined, {
      out,
      adjustments: fileWith(`id,test,marks\n301,test1,${marks}`),
    });
    expect([readdirSync(elsewhere), text("feedback/301.txt")]).toEqual([
      names,
      expect.stringContaining(`gave ${marks}`),
    ]);
  }
});

test("a sheet of adjustments that is not read, because of its name, is listed", async () => {
  const { out } = await gradeDownload(download("moodle"));
  writeFiles(out, { "ta2-adjustments.csv": "id,test,marks\n301,test1,1", "~$adjustments.xlsx": "" });
  const { summary } = await gradeDownload(undefined, { out });
  expect(summary.match(/[^/]+ is not read\. \w+/g)).toEqual(["ta2-adjustments.csv is not read. Start"]);
  const named = await gradeDownload(undefined, { out, adjustments: join(out, "ta2-adjustments.csv") });
  expect([named.moves.length, named.summary.includes("is not read")]).toEqual([1, false]);
});
