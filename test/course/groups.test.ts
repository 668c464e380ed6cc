import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { download, feedbackIn, fileWith, gradeDownload } from "../support/course.js";
import { CORRECT, sandbox } from "../support/grading.js";
import { canvasSheet, earning, markedRubric, marksIn, moodleSheet } from "../support/lms-files.js";
import { scratch, writeFiles } from "../support/scratch.js";

const rubric = markedRubric();
const zipped = (out: string) => Object.keys(feedbackIn(out));

describe("Moodle's groups", () => {
  // Each group's number is that of a participant in the other.
  const people = [
    { id: 11, login: "student01", group: "Team A" },
    { id: 13, login: "student02", group: "Team A" },
    { id: 12, login: "student03", group: "Team B" },
  ];
  const teams = {
    "Team A_12_assignsubmission_file/P6.js": earning(7),
    "Team B_13_assignsubmission_file_P6.js": earning(9),
  };
  const grade = (files, gradebook: string, flags = {}) =>
    gradeDownload(scratch(files), { rubric, gradebook, ...flags });
  const marks = async (...args: Parameters<typeof grade>) =>
    marksIn((await grade(...args)).sheet("gradebook.csv"), "Identifier");

  test.each([{}, { hasNames: false }, { groupTitle: "Ryhmä" }])(
    "are found by name, with the sheet %j",
    async (form) => {
      const { out, sheet } = await grade(teams, moodleSheet(people, form));
      expect(marksIn(sheet("gradebook.csv"), "Identifier")).toEqual({ 11: 7, 13: 7, 12: 9 });
      const feedback = feedbackIn(out);
      const textOf = (id: number) =>
        Buffer.from(
          Object.entries(feedback).find(([name]) => name.endsWith(`_${id}_assignsubmission_file_feedback.txt`))[1],
        ).toString();
      expect([11, 13, 12].map((id) => textOf(id).match(/(\d+)\/63/)[1])).toEqual(["7", "7", "9"]);
    },
  );

  test("are not graded again by number when the remembered worksheet is gone", async () => {
    const [gradebook, folder] = [moodleSheet(people), scratch(teams)];
    const { out } = await gradeDownload(folder, { rubric, gradebook });
    rmSync(gradebook);
    await expect(gradeDownload(folder, { out })).rejects.toThrow(/the file is gone.*--gradebook/);
  });

  test("do not take over a student's adjustment when a run goes without the worksheet", async () => {
    const { out } = await grade(teams, moodleSheet(people), { adjustments: fileWith("id,test,marks\n13,t32,32\n") });
    await expect(gradeDownload(undefined, { out, gradebook: false })).rejects.toThrow(
      ":2: 13 was student02 in the last run, and is now Team B. Give the worksheet",
    );
  });

  test("are not matched by number when the column was deleted", async () => {
    const gradebook = moodleSheet(people.map((person) => ({ ...person, group: undefined })));
    await expect(grade(teams, gradebook)).rejects.toThrow('looks like a group, but there is no column "Group"');
  });

  test("that the sheet lacks, or has twice, reach nobody's row or feedback until a roster says whose they are", async () => {
    const files = {
      ...teams,
      "Team A_14_assignsubmission_file/P6.js": earning(1),
      "Team C_11_assignsubmission_file/P6.js": earning(2),
    };
    const { out, sheet, summary } = await grade(files, moodleSheet(people), { missing: "zero" });
    expect(marksIn(sheet("gradebook.csv"), "Identifier")).toEqual({ 12: 9 });
    expect(summary.match(/^ {2}Team .*--roster.*$/gm)).toEqual([
      "  Team C (11): the worksheet has no group of this name. Name its members with --roster, under the work 11",
      "  Team A (12): two groups have this name. Name its members with --roster, under the work 12",
      "  Team A (14): two groups have this name. Name its members with --roster, under the work 14",
    ]);
    expect(zipped(out).map((name) => name.split("_")[1])).toEqual(["12", "12"]);
    const roster = fileWith("work,student\n12,Participant 11\n14,13\n");
    expect(await marks(files, moodleSheet(people), { roster })).toEqual({ 11: 7, 13: 1, 12: 9 });
  });

  test("do not include a student of a namesake group that handed in nothing", async () => {
    const gradebook = moodleSheet([...people, { id: 15, login: "student05", group: "Team A", hasWork: false }]);
    expect(await marks(teams, gradebook)).toEqual({ 11: 7, 13: 7, 12: 9 });
  });

  test("include the default group, which has no number", async () => {
    const gradebook = moodleSheet([...people, { id: 15, login: "student05", group: "Default group" }]);
    const files = { ...teams, "Default group_assignsubmission_file/P6.js": earning(3) };
    expect(await marks(files, gradebook)).toMatchObject({ 15: 3 });
  });

  test("are found under any title when one is named after a member", async () => {
    const named = people.map((person) => ({ ...person, group: person.group.replace("Team A", "Team student03") }));
    const files = {
      "Team student03_12_assignsubmission_file/P6.js": earning(7),
      "Team B_13_assignsubmission_file/P6.js": earning(9),
    };
    expect(await marks(files, moodleSheet(named, { groupTitle: "Ryhmä" }))).toEqual({ 11: 7, 13: 7, 12: 9 });
  });

  test("are refused where a member has a folder of their own too", async () => {
    const files = { ...teams, "student01_11_assignsubmission_file/P6.js": earning(1) };
    await expect(grade(files, moodleSheet(people))).rejects.toThrow('student01 has two works, "11" and "12"');
  });

  test("get no feedback by their number where the gradebook is another LMS's", async () => {
    const roster = fileWith("work,student\n12,student01\n12,student02\n13,student03\n");
    const { out, listed } = await grade(teams, canvasSheet(people), { roster });
    expect([existsSync(join(out, "feedback.zip")), listed("no-feedback").length]).toEqual([false, 3]);
  });

  test("are adjusted by their name, and a number that fits both is the participant's, with a note", async () => {
    const adjustments = fileWith("id,test,marks\nteam a,t32,32\n12,t16,16\n");
    const { scores, summary } = await grade(teams, moodleSheet(people), { adjustments });
    expect(scores).toEqual({ 11: 39, 13: 39, 12: 25 });
    expect(summary).toContain(":3: 12 was taken to be student03, but is also a group's number");
  });

  test("keep what was decided under their number before the worksheet came, and pass none of it on", async () => {
    const files = { ...teams, "Team C_20_assignsubmission_file/P6.js": earning(1) };
    const gradebook = moodleSheet([...people, { id: 15, login: "student05", group: "Team C" }]);
    const sheetFor = (id: string) => fileWith(`id,test,marks\n20,t32,32\n${id},t16,16\n`);
    const { out } = await grade(files, undefined, { adjustments: sheetFor("12") });
    await expect(gradeDownload(undefined, { out, gradebook })).rejects.toThrow(
      `:3: 12 was a group's work in the last run, and is now student03. Write "12 alone" for the student, or "Team A"`,
    );
    const { scores } = await gradeDownload(undefined, { out, gradebook, adjustments: sheetFor("12 alone") });
    expect(scores).toEqual({ 11: 7, 13: 7, 12: 25, 15: 33 });
  });
});

describe("a roster", () => {
  const people = [1, 2, 3].map((n) => ({ id: 4100 + n, number: 900 + n, login: `student0${n}` }));
  const files = { "teama_4101_880011_P6.js": earning(7), "student03_4103_880013_P6.js": earning(9) };
  const TEAM = "work,student\n4101,4101\n4101, STUDENT02 \n";
  const grade = (roster: string | undefined, flags = {}, work = files) =>
    gradeDownload(scratch(work), {
      rubric,
      gradebook: canvasSheet(people),
      missing: "zero",
      roster: roster && fileWith(roster),
      ...flags,
    });

  test("gives each member the mark, and without one a teammate's 0 comes with a warning", async () => {
    const { sheet, summary, out } = await grade(TEAM);
    expect(marksIn(sheet("gradebook.csv"), "ID")).toEqual({ 4101: 7, 4102: 7, 4103: 9 });
    expect(sheet("grades.csv").map((row) => row.slice(-2))).toEqual([
      ["section", "group"],
      ["Lab 1", "4101"],
      ["Lab 1", "4101"],
      ["Lab 1", ""],
    ]);
    expect([zipped(out).sort(), summary.includes("teammate")]).toEqual([Object.keys(files).sort(), false]);
    expect((await grade(undefined)).summary).toMatch(/4102 \(student02\): .*teammate's 0 can replace.*--roster/);
  });

  test("takes the warning from the 0 of a student whom it names, and of nobody else", async () => {
    const warned = async (roster: string, work = files) =>
      (await grade(`work,student\n${roster}`, {}, work)).summary.match(/\d+(?= \(student0\d\): .*teammate's 0)/g);
    expect(await warned("")).toEqual(["4102"]);
    expect(await warned("4101,4101\n")).toEqual(["4102"]);
    expect(await warned("4102,4102\n")).toBeNull();
    expect(await warned("red,4101\nred,4103\n", { "red/P6.js": earning(7) })).toEqual(["4102"]);
    expect(await warned("red,4101\n", { "red/P6.js": earning(7) })).toBeNull();
  });

  test("gives no 0 to someone whose number is on a folder that it gives to others, until it names them", async () => {
    const folders = { "902/P6.js": earning(7), "903/P6.js": earning(9) };
    const forgotten = await grade("work,student\n902,student01\n", {}, folders);
    expect(marksIn(forgotten.sheet("gradebook.csv"), "ID")).toEqual({ 4101: 7, 4103: 9 });
    expect(forgotten.summary).toMatch(/4102 \(student02\): the work 902 has their number.*Name them in the roster/);
    const named = await grade("work,student\n902,student01\nnone,student02\n", {}, folders);
    expect(marksIn(named.sheet("gradebook.csv"), "ID")).toEqual({ 4101: 7, 4102: 0, 4103: 9 });
  });

  test("gives the same marks as a spreadsheet saves it", async () => {
    const saved = Buffer.from(
      '\ufeffGroups\r\n\r\nStudent ;Work;Notes\r\n901;4101,00;x\r\n;;\r\n="00902";4101;\r\n',
      "utf16le",
    );
    const { sheet } = await grade(undefined, { roster: fileWith(saved) });
    expect(marksIn(sheet("gradebook.csv"), "ID")).toEqual({ 4101: 7, 4102: 7, 4103: 9 });
  });

  test.each([
    ["id,student\n4101,4101", 'no row names the columns "work"'],
    ["work,student,student2\n4101,4101,4102", ':1: the column "student2" would not be read'],
    ["work,student\n4101,4101\n,4102", ':3: "work" is empty'],
    ["work,student\n4101,studnet02", /:2: no student in .* has the id "studnet02". Did you mean "student02"/],
    ["work,student\n4101,4101\n4101,student03", ':3: student03 has two works, "4101" and "4103"'],
    ["work,student\n4102,4101\n4102,4102", ':2: no work in the download has the id "4102", but 4101 has "4101"'],
    ["work,student,version\n4101,4101,2", ':2: "version" must be 1'],
  ])("%j is refused with its cause", async (roster, cause) => {
    await expect(grade(roster)).rejects.toThrow(cause);
  });

  test("is refused where an id fits two students", async () => {
    const gradebook = canvasSheet([...people, { id: 902, login: "student09" }]);
    await expect(grade("work,student\n4101,902", { gradebook })).rejects.toThrow(
      ':2: "902" is an id of student02 and of student09',
    );
  });

  test("can set a member's own work aside, and lists a row that has no work", async () => {
    const { sheet, summary } = await grade(`${TEAM}4101,4103\n4103,nobody\n77,4102\n`);
    expect(marksIn(sheet("gradebook.csv"), "ID")).toEqual({ 4101: 7, 4102: 7, 4103: 7 });
    expect(summary).toMatch(
      /student03_4103_880013_P6.js: the roster gives.*:6: no work in the download has the id "77"/s,
    );
  });

  test("gives no 0 to someone whose work may only be missing from it", async () => {
    const forgotten = await grade("work,student\n4101,4102\n");
    expect([marksIn(forgotten.sheet("gradebook.csv"), "ID"), forgotten.listed("left-out")]).toEqual([
      { 4102: 7, 4103: 9 },
      ["4101"],
    ]);
    const mistyped = await grade("work,student\n４１０１,4101\n41O1,4102\n");
    expect([marksIn(mistyped.sheet("gradebook.csv"), "ID"), mistyped.listed("left-out")]).toEqual([
      { 4101: 7, 4103: 9 },
      ["4102"],
    ]);
    const folders = await grade("work,student\nred,4101\n", {}, { "red/P6.js": earning(7), "blue/P6.js": earning(9) });
    expect([marksIn(folders.sheet("gradebook.csv"), "ID"), folders.listed("left-out")]).toEqual([
      { 4101: 7 },
      ["4102", "4103"],
    ]);
  });

  test("ties a download to another LMS's gradebook, by the roster alone", async () => {
    const gradebook = moodleSheet([
      { id: 4103, login: "student01" },
      { id: 4101, login: "student03" },
    ]);
    await expect(grade(undefined, { gradebook })).rejects.toThrow("tie the two with --roster");
    const { sheet } = await grade("work,student\n4101,4103\n", { gradebook });
    expect(marksIn(sheet("gradebook.csv"), "Identifier")).toEqual({ 4103: 7 });
  });

  test("lets an adjustment name the group or one member, and members who then differ are listed", async () => {
    const both = await grade(TEAM, { adjustments: fileWith("id,test,marks\n4101,t32,32") });
    expect([both.scores, both.listed("group-differs")]).toEqual([{ 4101: 39, 4102: 39, 4103: 9 }, []]);
    const one = await grade(TEAM, { adjustments: fileWith("id,test,marks\nstudent01,t32,32") });
    expect([one.scores, one.listed("group-differs")]).toEqual([{ 4101: 39, 4102: 7, 4103: 9 }, ["4101", "4102"]]);
    expect(zipped(one.out)).toEqual(["student03_4103_880013_P6.js"]);
  });

  test("lets the member whose id is the group's be adjusted alone, and asks about them so", async () => {
    const roster = fileWith("work,student\nstudent01,student01\nstudent01,student02\n");
    const adjustments = fileWith("id,test,marks\nstudent01 alone,t1,1\nstudent02,t2,2\n");
    const { scores, sheet } = await gradeDownload(scratch({ "student01.rar": "Rar!\x1a\x07\0" }), {
      rubric,
      roster,
      adjustments,
    });
    expect(scores).toEqual({ student01: 1, student02: 2 });
    const asked = sheet("adjustments.csv").map(([id, , name]) => `${id}: ${name}`);
    expect(asked.filter((row) => /t[124]$/.test(row)).sort()).toEqual([
      "student01 alone: t2",
      "student01: t4",
      "student02: t1",
    ]);
  });

  test("does not let a note for one member reach the others through their shared upload", async () => {
    const { out, listed } = await grade(TEAM, { adjustments: fileWith("id,note\nstudent01,See me") });
    expect([zipped(out), listed("no-feedback")]).toEqual([["student03_4103_880013_P6.js"], ["4101", "4102"]]);
  });

  test("must cover an anonymous download before anyone gets 0", async () => {
    const work = { "anon_aB3xZ_880011_P6.js": earning(7), "anon_Qq7rT_880013_P6.js": earning(9) };
    await expect(grade(undefined, {}, work)).rejects.toThrow("Grading is anonymous");
    const { sheet } = await grade("work,student\naB3xZ,4101\n", {}, work);
    expect(marksIn(sheet("gradebook.csv"), "ID")).toEqual({ 4101: 7 });
  });

  test("that lies in the results folder is named until it is passed", async () => {
    const { out } = await grade(undefined);
    writeFiles(out, { "roster.csv": TEAM });
    expect((await gradeDownload(undefined, { out })).summary).toContain("roster.csv is not read until");
    expect((await gradeDownload(undefined, { out, roster: join(out, "roster.csv") })).summary).not.toContain(
      "not read",
    );
  });

  test("makes a group that is run once, asked about once, and not compared with itself", async () => {
    const roster = fileWith("work,student\nred,student01\nred,student02\nblue,student03\nblue,student04\n");
    const watched = vi.spyOn(sandbox, "compile");
    const folder = scratch({ "red/P6.js": CORRECT.js, "blue.rar": "Rar!\x1a\x07\0" });
    const { scores, results, sheet } = await gradeDownload(folder, { roster });
    expect([scores.student01, scores.student02, results.similar]).toEqual([100, 100, []]);
    expect(watched).toHaveBeenCalledTimes(1);
    watched.mockRestore();
    expect(
      sheet("adjustments.csv")
        .slice(1)
        .map(([id]) => id),
    ).toEqual(Array(10).fill("blue"));
  });

  test("of the fixtures is the one in the guide", async () => {
    const flags = { gradebook: download("canvas-export.csv"), column: "P6", roster: download("roster.csv") };
    expect((await gradeDownload(download("canvas"), flags)).scores).toMatchObject({ 4101: 100, 4105: 100 });
  });
});
