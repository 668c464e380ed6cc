import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { download, feedbackIn, filesIn, fileWith, gradeDownload, HALF_RIGHT } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const folders = (sheet: string | Uint8Array, flags = {}) =>
  gradeDownload(download("folders"), { adjustments: fileWith(sheet), ...flags });
const SHEET = `id,test,marks,note,submitted,extension
student01,,,,2015-03-09 19:00,
student02,,,Illness,2015-03-11 17:00,2 days
student03,test5,7.5,Très près,2015-03-09 19:00,
`;

test("times, extensions and marks give the score, and each shows in the report", async () => {
  const { scores, report, text, listed } = await folders(SHEET);
  expect(scores).toEqual({ student01: 80, student02: 100, student03: 46 });
  expect(report("student03")).toMatchObject({ rawScore: 50, late: true, adjustments: [{ kind: "marks" }, {}] });
  expect(text("feedback/student03.txt")).toContain("gave 7.5 in place of 0 for test5: Très près");
  expect(text("feedback/student02.html")).toContain("an extension until 2015-03-11 18:00 America/Denver: Illness");
  expect(listed("no-time")).toEqual([]);
});

test("the sheet gives the same marks as a spreadsheet saves it", SOAK, async () => {
  const german = `Anpassungen\n${SHEET.replaceAll(",", ";")
    .replace("7.5", "7,5")
    .replace(/2015-03-(\d\d)/g, "$1.03.2015")}`;
  const american = SHEET.replace(/2015-03-0?(\d+)/g, "3/$1/15").replace("id,test", "Student ID, Test ");
  const clean = (await folders(SHEET)).text("results.json");
  expect((await folders(Buffer.from(german, "latin1"))).text("results.json")).toBe(clean);
  expect((await folders(american, { dateOrder: "mdy" })).text("results.json")).toBe(clean);
  await expect(folders(american)).rejects.toThrow(/:2: .*--date-order/);
});

test.each([
  ["id,test,markz\n", ':1: unknown column "markz". Did you mean "marks"?'],
  ["id,test,marks\nstudent01,tset1,5", ':2: there is no test "tset1". Did you mean "test1"?'],
  ["id,test,marks\nstudent01,test1,11", ":2: the marks for test1 must be a number from 0 to 10"],
  ["id,test,marks\nstudent01,test1,7,5", ":2: this row has more cells"],
  ["id,test,part,marks\nstudent01,test1,follows-route,1", ":2: test1 is marked as a whole"],
  ["id,test,marks\n,test1,1", ":2: this row has no id"],
  ['id,test,marks,note\nstudent01,test1,1,"a\nb"\n\nstudent01,test1,2,', /:5: .*:2 already decides this/],
  ["id,extension\nstudent01,2", ':2: the extension "2" must be a date, or a number with a unit'],
  ["id,extension\nstudent01,two days", ':2: the extension "two days" must be a date, or a number with a unit'],
  ["id,test1\nstudent01,5", ":1: a test cannot be a column"],
  ["id,test,marks\nstudent01,test10,5", ':2: there is no test "test10". The tests are: '],
  ["id,extension\nstudent01,2014-03-11", "ends before the rubric's own due date"],
  ["id,extension,version\nstudent01,2 days,2", "newer mazegrade"],
])("%j is refused with its line", async (sheet, cause) => {
  await expect(folders(sheet)).rejects.toThrow(cause);
});

test("a row for nobody, and a time where the LMS has its own, are listed as unused", async () => {
  const adjustments = fileWith("id,submitted\n902,2015-03-09 12:00\nstudent77,2015-03-09 12:00\n");
  const { scores, summary } = await gradeDownload(download("gradescope"), { adjustments });
  expect(scores["00902"]).toBe(80);
  expect(summary).toMatch(/:2: the LMS has its own time.*\n.*:3: no work in the download has the id "student77"/);
});

test("an extension given after grading lifts the penalty, and brings in a later attempt", async () => {
  const { out } = await gradeDownload(download("gradescope"));
  const adjustments = fileWith("id,extension\n00902,2 hours\n00901,2015-03-10\n");
  const { scores, summary } = await gradeDownload(download("gradescope"), { out, adjustments });
  expect(scores).toEqual({ "00901": 50, "00902": 100, "00903": 80 });
  expect(summary).toContain("80/100 -> 100/100: the instructor gave an extension until 2015-03-09 20:00");
});

test("adjustments outlive regrades, and are flagged from a change of the work until they are confirmed", async () => {
  const folder = scratch({ "student01/P6.js": HALF_RIGHT, "student02/P6.js": CORRECT.js });
  const adjustments = fileWith("id,test,marks\nstudent01,test1,4\n");
  const { out, listed } = await gradeDownload(folder, { adjustments });
  expect(listed("stale-adjustment")).toEqual([]);
  writeFiles(folder, { "student01/P6.js": CORRECT.js });
  await gradeDownload(folder, { out });
  const again = await gradeDownload(folder, { out });
  expect([again.scores.student01, again.listed("stale-adjustment")]).toEqual([94, ["student01"]]);
  writeFileSync(adjustments, `id,test,marks,fingerprint\nstudent01,test1,4,${again.results.fingerprints.student01}\n`);
  expect((await gradeDownload(folder, { out })).listed("stale-adjustment")).toEqual([]);
  rmSync(adjustments);
  await expect(gradeDownload(folder, { out })).rejects.toThrow("earlier runs used these adjustments");
});

test("a template that a person has written in is read, and never written to", async () => {
  const { out, text } = await gradeDownload(download("folders"));
  const edited = `${text("adjustments.csv")}student03,,test1,,10\r\n`;
  writeFileSync(join(out, "adjustments.csv"), edited);
  const again = await gradeDownload(download("folders"), { out });
  expect([again.scores.student03, again.text("adjustments.csv")]).toEqual([60, edited]);
});

describeWith("jdk", "a door maze that needs a person", () => {
  const flags = {
    rubric: "door-maze",
    gradebook: fileWith("Student,ID,Section,Doors (9)\nPoints Possible,,,40\na,1,L,\nb,2,L,\n"),
  };
  const canvasFiles = {
    ...filesIn("fixtures/door-maze/asks-file-or-random", "a_1_10_"),
    ...filesIn("fixtures/door-maze/correct-js-reads-n", "b_2_20_"),
  };

  describe("waits outside the gradebook and the zip", () => {
    test("until the template's rows are filled in", SOAK, async () => {
      const folder = scratch(canvasFiles);
      const first = await gradeDownload(folder, flags);
      const { out } = first;
      expect([first.listed("left-out"), first.sheet("gradebook.csv").slice(2)]).toEqual([
        ["1"],
        [["b", "2", "L", "40"]],
      ]);
      expect(Object.keys(feedbackIn(out))).toEqual([expect.stringMatching(/^b_2_/)]);
      const [header, ...rows] = first.sheet("adjustments.csv");
      const filled = rows.map((row) => row.with(header.indexOf("marks"), row[header.indexOf("outOf")]));
      expect(rows.map((row) => row[header.indexOf("part")])).toContain("prints-tiles");

      writeFileSync(join(out, "adjustments.csv"), stringify([header, ...filled.slice(1)]));
      const partly = await gradeDownload(folder, { ...flags, out });
      expect([partly.report("1")?.status, partly.sheet("adjustments-2.csv")]).toEqual(["review", [header, rows[0]]]);

      writeFileSync(join(out, "adjustments-2.csv"), stringify([header, filled[0].with(header.indexOf("marks"), "1")]));
      const done = await gradeDownload(folder, { ...flags, out });
      const lost = Number(rows[0][header.indexOf("outOf")]) - 1;
      expect([done.sheet("gradebook.csv")[2], done.reused]).toEqual([["a", "1", "L", String(40 - lost)], 2]);
      expect(done.text("feedback/1.txt")).not.toMatch(/a person/i);
      expect(done.text("feedback/1.txt")).toMatch(/MARKED +structure.*asks for input other than n/s);
    });

    test("until its input is given", SOAK, async () => {
      const adjustments = fileWith("id,input\n1,r\\n5\n");
      const { report, text } = await gradeDownload(scratch(canvasFiles), { ...flags, adjustments });
      expect(report("1")?.tests.find(({ id }) => id === "execution")).toMatchObject({ status: "passed", score: 15 });
      expect(text("feedback/1.txt")).toContain('the input "r\\n5"');
    });
  });
});

test("a note by itself reaches the student, and changes no mark", async () => {
  const { scores, text, summary } = await folders(
    "id,test,marks,note\nstudent03,test5,,Check your loop\nstudent03,,,See me\n,,,Mine\n",
  );
  expect(scores.student03).toBe(50);
  expect(text("feedback/student03.txt")).toMatch(/wrote about test5: Check your loop[\s\S]*wrote: See me/);
  expect(summary).toContain("(2 adjustments)");
});

test("marks for a part are added before they are rounded, so confirming one moves nothing", async () => {
  const yaml = "extends: chihiro\npartialCredit: checks\ntests: [{ id: t, points: 20, maze: m.txt }]";
  const rubric = join(scratch({ "r.yaml": yaml, "m.txt": "3\nH-C\n---\n---\n" }), "r.yaml");
  const folder = scratch({ "a/P6.js": "export default (maze) => { maze.moveLeft(); maze.moveLeft(); };" });
  const scoreWith = async (marks: number) => {
    const adjustments = fileWith(`id,test,part,marks\na,t,asks-is-done,${marks}\n`);
    return (await gradeDownload(folder, { rubric, adjustments })).scores.a;
  };
  expect((await gradeDownload(folder, { rubric })).scores.a).toBe(13.33);
  expect([await scoreWith(0), await scoreWith(1), await scoreWith(6.67)]).toEqual([13.33, 14.33, 20]);
});

test.each([
  ["1 week", 100],
  ["1 wk 1 day", 100],
  ["0.5 weeks, 84 hours", 100],
  ["6 days and 23 hours", 80],
])("an extension of %j gives %d to work that is a week late", async (length, score) => {
  const { scores } = await folders(`id,submitted,extension\nstudent01,2015-03-16 18:00,"${length}"`);
  expect(scores.student01).toBe(score);
});

test("every sheet of adjustments in the results folder is read, and a workbook is listed", async () => {
  const { out } = await gradeDownload(download("folders"));
  writeFiles(out, {
    "adjustments-ta2.csv": "id,test,marks\nstudent03,test1,1",
    "Adjustments (1).CSV": "id,test,marks\nstudent03,test5,2",
    "adjustments.xlsx": "PK",
  });
  const { scores, summary } = await gradeDownload(undefined, { out });
  expect([scores.student03, summary.includes("adjustments.xlsx is not read")]).toEqual([53, true]);
});

test("an instructor's own columns are kept and named, unless they look like ours", async () => {
  const { out, text } = await gradeDownload(download("folders"));
  const sheet = "id,test,marks,Marker,Team,Date,Marks before\nstudent03,test1,1,ta1,red,Monday,0\n";
  writeFiles(out, { "adjustments.csv": sheet });
  const { scores, summary } = await gradeDownload(undefined, { out });
  expect([scores.student03, text("adjustments.csv")]).toEqual([51, sheet]);
  expect(summary).toContain('ignored columns: "Marker", "Team", "Date" and "Marks before"');
  for (const title of ["extention", "Extension (days)", "extensionUntil", "makrs", "New marks", "submited"]) {
    await expect(folders(`id,${title}\nstudent01,1`)).rejects.toThrow(`:1: unknown column "${title}". Did you mean`);
  }
});
