import { describe, expect, test } from "vitest";
import { parseCanvasName } from "../../src/course/lms/downloads/canvas-name.js";
import { download, filesIn, fileWith, gradeDownload, HALF_RIGHT, zipOf } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

describe.each([
  ["canvas", { 4101: 100, 4102: 80, 4103: 50, 4104: 0, 4109: 100 }, ["to-do.txt"]],
  ["moodle", { 301: 100, 302: 100, 303: 50 }, []],
  ["gradescope", { "00901": 100, "00902": 80, "00903": 80 }, []],
  ["folders", { student01: 100, student02: 100, student03: 50 }, []],
])("the %s download", (kind, scores, unplaced) => {
  test("gives equal results unpacked, zipped, and zipped by a Mac inside a folder", SOAK, async () => {
    const unpacked = await gradeDownload(download(kind));
    expect(unpacked.scores).toEqual(scores);
    expect(unpacked.results).toMatchObject({ download: kind, unplaced });
    const wrapped = { ...filesIn(download(kind), "export/"), "__MACOSX/export/._x": "", "export/.DS_Store": "" };
    for (const files of [filesIn(download(kind)), wrapped]) {
      const zipped = await gradeDownload(fileWith(zipOf(files), "submissions.zip"));
      expect(zipped.text("results.json")).toBe(unpacked.text("results.json"));
    }
  });
});

test.each([
  ["ann_4101_880011_P6.java", "ann", "4101", false, "P6.java"],
  ["ann_late_4101_880011_my_P6.java", "ann", "4101", true, "my_P6.java"],
  ["de_la_çà_LATE_4101_880011_P6.java", "de_la_çà", "4101", true, "P6.java"],
  ["12_4101_880011_P6.java", "12", "4101", false, "P6.java"],
  ["team_2_4101_880011_P6.java", "team_2", "4101", false, "P6.java"],
  ["ann_4101_880011_2015_03_P6.zip", "ann", "4101", false, "2015_03_P6.zip"],
  ["late_4101_880011_P6.java", "late", "4101", false, "P6.java"],
  ["LATE_anon_aB3x9_880011_P6.java", "anon_aB3x9", "aB3x9", true, "P6.java"],
  ["team_2_4101_link.html", "team_2", "4101", false, "link.html"],
])("Canvas's name %s is taken apart", (whole, name, userId, isLate, file) => {
  expect(parseCanvasName(whole, new Set())).toMatchObject({ name, userId, isLate, file });
});

test("the gradebook's ids settle a name that splits two ways", () => {
  const whole = "ann_41_880011_20150309_P6.zip";
  expect(parseCanvasName(whole, new Set())).toMatchObject({ isGuess: true });
  expect(parseCanvasName(whole, new Set(["41"]))).toMatchObject({ userId: "41", isGuess: false });
});

test("of several Canvas uploads the latest counts, unless late work is rejected", async () => {
  const folder = scratch({
    "a_1_10_P6.js": "nonsense(",
    "a_1_11_P6-1.js": HALF_RIGHT,
    "a_LATE_1_12_P6-2.ts": CORRECT.ts,
    "b_LATE_2_13_P6.js": CORRECT.js,
  });
  expect((await gradeDownload(folder)).scores).toEqual({ 1: 80, 2: 80 });
  const strict = await gradeDownload(folder, {
    rubric: fileWith("extends: chihiro\ndeadline: { late: reject }", "r.yaml"),
  });
  expect(strict.scores).toEqual({ 1: 50, 2: 0 });
  expect(strict.listed("late-flag")).toEqual(["2"]);
  expect(strict.summary).toContain("a_1_10_P6.js was passed over");
  expect(strict.text("feedback/1.txt")).toContain("the latest that the deadline allows");
});

test("a module is found whether Canvas or the student put the number in its name", async () => {
  const { scores } = await gradeDownload(
    scratch({
      "a_1_10_P6.js": 'export { solve } from "./walk.js";',
      "a_1_11_walk-1.js": CORRECT.js,
      "b_2_12_P6.js": 'export { solve } from "./step-1.js";',
      "b_2_13_step-1.js": CORRECT.js,
      "b_2_14_step-2.js": "export const unused = 1;",
    }),
  );
  expect(scores).toEqual({ 1: 100, 2: 100 });
});

describeWith("jdk", "Java that Canvas has renamed", () => {
  test("compiles under its own name", SOAK, async () => {
    const graded = await gradeDownload(scratch({ "a_1_10_P6-1.java": CORRECT.java }));
    expect(graded.scores).toEqual({ 1: 100 });
    expect(graded.text("sources/1/P6.java")).toBe(CORRECT.java);
  });
});

test("students with one name are kept apart and listed, and a student's own zip is opened", async () => {
  const graded = await gradeDownload(
    scratch({ "lee_1_10_P6.js": HALF_RIGHT, "lee_2_11_lab.zip": zipOf({ "lab/src/P6.js": CORRECT.js }) }),
  );
  expect(graded.scores).toEqual({ 1: 50, 2: 100 });
  expect(graded.listed("same-name")).toEqual(["1", "2"]);
});

test("a folder of folders, zips and clones lists what it cannot place", async () => {
  const files = {
    "student01/.git/HEAD": "ref",
    "student01/P6.js": CORRECT.js,
    "student01.zip": zipOf({ "P6.js": HALF_RIGHT }),
    "student02.zip": zipOf({ "P6.js": HALF_RIGHT }),
    "student03/.git/HEAD": "ref",
    "marks_2015_03_old.csv": "",
  };
  for (const path of [scratch(files), fileWith(zipOf(files), "class.zip")]) {
    const { scores, results } = await gradeDownload(path);
    expect(scores).toEqual({ student01: 100, student02: 50, student03: 0 });
    expect(results.unplaced).toEqual(["marks_2015_03_old.csv", "student01.zip"]);
  }
});

test("a lone student's folders are not taken for a class", async () => {
  const { scores } = await gradeDownload(scratch({ "student01/src/P6.js": CORRECT.js, "student01/docs/a.txt": "" }));
  expect(scores).toEqual({ student01: 100 });
});

test("Gradescope's folders and metadata that do not meet are listed", async () => {
  const { "submission_5004/P6.js": orphan, ...files } = filesIn(download("gradescope"));
  const { results } = await gradeDownload(scratch({ ...files, "submission_7/P6.js": orphan }));
  expect(results.unplaced).toEqual(["submission_7", "submission_5004"]);
});

test("damage to the download is an error, never the student's 0", async () => {
  const zip = Buffer.from(zipOf({ "a_1_10_lab.zip": zipOf({ "P6.js": CORRECT.js }), "b_2_11_P6.js": CORRECT.js }));
  zip[100] ^= 0xff;
  const { scores, listed } = await gradeDownload(fileWith(zip, "submissions.zip"));
  expect(scores).toEqual({ 1: null, 2: 100 });
  expect(listed("error")).toEqual(["1"]);
});

test("what is no download is refused", async () => {
  await expect(gradeDownload(fileWith("<html>Log in</html>", "submissions.zip"))).rejects.toThrow("is not a zip file");
  await expect(gradeDownload(scratch({ "P6.js": "" }))).rejects.toThrow("mazegrade test");
});
