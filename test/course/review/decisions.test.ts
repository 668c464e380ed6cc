import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gradeDownload } from "../../support/course.js";
import { blackboardAttempt, earning, markedRubric } from "../../support/lms-files.js";
import { appOn, BROKEN, gradedCourse, RIGHT, STYLE_RUBRIC } from "../../support/marking.js";
import { scratch, writeFiles } from "../../support/scratch.js";

const TWO = { "student01/P6.js": RIGHT, "student02/P6.js": `${RIGHT}// 2\n` };
const style = (marks: number) => ({ do: "marks", test: "style", marks });
const tick = (item: string, isOn = true) => ({ do: "tick", item, isOn });
const undoLast = (screen) => ({ do: "undo", action: screen.last.action });
const standing = ({ report }) => [report.status, report.score];

describe("items", () => {
  test("mark a test from full marks, count once, and change for everyone who has them", async () => {
    const course = await gradedCourse(TWO);
    const app = appOn(course.out);
    const item = await app.newItem("student01", "no comments", -2, "style");
    const pin = (line: number) => ({ do: "pin", item, file: "P6.js", line, source: RIGHT.split("\n")[line - 1] });
    await app.decide("student01", pin(1));
    expect(standing(await app.decide("student01", pin(2)))).toEqual(["graded", 98]);
    await app.decide("student02", style(15));
    expect(standing(await app.decide("student02", tick(item)))).toEqual(["graded", 93]);
    await app.decide("student01", { do: "item", item, text: "no comments", marks: -18 });
    expect((await course.regrade()).reused).toBe(2);
    expect(course.gradebook()).toEqual({ student01: 82, student02: 80 });
    expect(course.text("feedback/student01.txt")).toMatch(
      /P6.js:1 .*\n +no comments \(-18, counted once\)\n\n +P6.js:2 /,
    );
    await expect(app.decide("student01", { do: "remove-item", item })).rejects.toThrow("ticked for 2 students");
    const unticked = await app.decide("student01", tick(item, false));
    expect([standing(unticked), unticked.decisions]).toEqual([["review", 80], []]);
  });

  test("of the total leave a manual test unmarked", async () => {
    const app = appOn((await gradedCourse(TWO)).out);
    const item = await app.newItem("student01", "no name", -5);
    expect(standing(await app.decide("student01", tick(item)))).toEqual(["review", 75]);
    await expect(app.newItem("student01", "No name", -1)).rejects.toThrow("already");
  });
});

test("undo walks back through a marker's decisions, also in a new app, and brings back a sheet's row", async () => {
  const course = await gradedCourse(TWO);
  writeFiles(course.out, { "adjustments.csv": "id,test,marks\nstudent01,style,5\n" });
  await course.regrade();
  await appOn(course.out).decide("student01", style(10));
  let screen = await appOn(course.out).decide("student01", style(15));
  expect((await course.regrade()).summary).toContain("adjustments.csv:2: ta1 replaced this in the marking app");
  const scores = [screen.report.score];
  while (screen.last) {
    screen = await appOn(course.out).decide("student01", undoLast(screen));
    scores.push(screen.report.score);
  }
  expect(scores).toEqual([95, 90, 85]);
});

test("full marks for several leave alone those who have marks", async () => {
  const course = await gradedCourse(TWO);
  const app = appOn(course.out);
  await app.decide("student01", style(4));
  await app.decide(["student01", "student02"], { ...style(20), ifOpen: true });
  await course.regrade();
  expect(course.gradebook()).toEqual({ student01: 84, student02: 100 });
});

test("two tabs keep each other's ticks, and neither replaces what it has not shown", async () => {
  const { out } = await gradedCourse(TWO);
  const [one, other] = [appOn(out), appOn(out)];
  const items = [await one.newItem("student01", "a", -1, "style"), await one.newItem("student01", "b", -2, "style")];
  const { seen } = await other.screen("student01");
  const blindly = (step) => other.post("decide", { students: ["student01"], seen, steps: [step] });
  await one.decide("student01", tick(items[0]));
  await blindly(tick(items[1]));
  await expect(blindly(style(3))).rejects.toThrow("that you have not seen");
  await one.decide("student01", { do: "item", item: items[0], text: "a", marks: -4 });
  await expect(blindly({ do: "item", item: items[0], text: "a", marks: -9 })).rejects.toThrow('"-4 a"');
  expect((await one.screen("student01")).report.score).toBe(94);
});

test.each([
  [style(21), "must be from 0 to 20"],
  [{ do: "marks", test: "styel", marks: 1 }, "no styel"],
  [{ do: "extension", until: "3" }, "a number with a unit"],
  [{ do: "extension", until: "2015-03-01" }, "ends before"],
  [{ do: "file", required: "P6", path: "../../p6.yaml" }, "cannot be graded as P6"],
  [{ do: "fix", cost: 1, files: [{ path: "constructor", text: "" }] }, "not among the files"],
])("%j is refused, with the step before it", async (step, cause) => {
  const app = appOn((await gradedCourse({ "student01/P6.js": RIGHT })).out);
  await expect(app.decide("student01", { do: "note", note: "First" }, step)).rejects.toThrow(cause);
  expect((await app.screen("student01")).decisions).toEqual([]);
});

test("an extension, as a length or a date, lifts the penalty at once and in the gradebook", async () => {
  const course = await gradedCourse(TWO);
  const rows = ["student01", "student02"].map((id) => `${id},style,20,2015-03-10 17:00\n`);
  writeFiles(course.out, { "adjustments.csv": `id,test,marks,submitted\n${rows.join("")}` });
  await course.regrade();
  const app = appOn(course.out);
  expect((await app.decide("student01", { do: "extension", until: "1 day" })).report.score).toBe(100);
  expect((await app.decide("student02", { do: "extension", until: "10 March 2015 16:59" })).report.score).toBe(80);
  await course.regrade();
  expect(course.gradebook()).toEqual({ student01: 100, student02: 80 });
  expect(course.text("feedback/student02.txt")).toContain("until 2015-03-10 16:59");
});

describe("the files", () => {
  test.each([undefined, 10])("a wrong name is waived where the rubric's price is %s", async (percent) => {
    const rubric = STYLE_RUBRIC + (percent ? `misnamedPenaltyPercent: ${percent}\n` : "");
    const course = await gradedCourse({ "student01/p6.js": RIGHT }, { rubric });
    const app = appOn(course.out);
    expect(await app.decide("student01", style(20))).toMatchObject({
      canWaive: true,
      report: { score: percent ? 90 : 20 },
    });
    expect(await app.decide("student01", { do: "waiver" })).toMatchObject({ canWaive: false, report: { score: 100 } });
    const { listed, reused } = await course.regrade();
    expect([course.gradebook(), listed("misnamed"), listed("stale-decision"), reused]).toEqual([
      { student01: 100 },
      [],
      [],
      1,
    ]);
  });

  test("the picked one counts, whatever its name, until it is gone", async () => {
    const course = await gradedCourse({ "student01/P6.js": BROKEN, "student01/final.js": RIGHT });
    const app = appOn(course.out);
    const screen = await app.decide("student01", style(20), { do: "file", required: "P6", path: "final.js" });
    await course.regrade();
    expect([screen.report.score, course.gradebook(), course.text("sources/student01/P6.js")]).toEqual([
      100,
      { student01: 100 },
      RIGHT,
    ]);
    rmSync(join(course.folder, "class/student01/final.js"));
    expect([(await course.regrade()).listed("held"), course.gradebook()]).toEqual([["student01"], {}]);
  });

  test("a fix is tried without a trace, costs what was stated, and is never graded in place of new work", async () => {
    const course = await gradedCourse({ "student01/P6.js": BROKEN });
    const app = appOn(course.out);
    const files = [{ path: "P6.js", text: RIGHT }];
    expect((await app.post("try", { id: "student01", files })).score).toBe(80);
    expect((await app.screen("student01")).report.score).toBe(0);
    expect((await app.decide("student01", style(20), { do: "fix", cost: 5, files })).report.score).toBe(95);
    const { report, results, reused } = await course.regrade();
    expect([report("student01").rawScore, results.rawReports[0].score, reused]).toEqual([0, 0, 1]);
    expect([course.gradebook(), course.text("sources/student01/P6.js")]).toEqual([{ student01: 95 }, BROKEN]);
    expect(readFileSync(join(course.folder, "class/student01/P6.js"), "utf8")).toBe(BROKEN);
    expect(course.text("feedback/student01.txt")).toMatch(
      /gave it 0\/100.*not compile.*- +const last.*\+ +const last.*Deducted 5/s,
    );

    writeFiles(course.folder, { "class/student01/P6.js": "export function solve() {}\n" });
    const after = await course.regrade();
    expect([after.report("student01").score, after.listed("held"), course.gradebook()]).toEqual([
      30,
      ["student01"],
      {},
    ]);
  });

  test("marks that were a raise are held, and not made a cut, when a fix earns more", async () => {
    const course = await gradedCourse({ "student01/P6.js": BROKEN });
    writeFiles(course.out, { "adjustments.csv": "id,test,marks\nstudent01,test6,6\n" });
    await course.regrade();
    const app = appOn(course.out);
    await app.decide("student01", style(20), { do: "marks", test: "test1", marks: 5 });
    expect((await app.post("try", { id: "student01", files: [{ path: "P6.js", text: RIGHT }] })).score).toBe(100);
    const { decisions } = await app.decide("student01", {
      do: "fix",
      cost: 2,
      files: [{ path: "P6.js", text: RIGHT }],
    });
    const held = decisions.filter((one) => one.held);
    expect(held.map((one) => one.held)).toEqual([
      "6 was given, but the checks now give 30",
      "5 was given, but the checks now give 40",
    ]);
    expect([(await course.regrade()).listed("held").length, course.gradebook()]).toEqual([2, {}]);
    await app.decide("student01", { do: "keep", key: held[0].key }, { do: "remove", key: held[1].key });
    await course.regrade();
    expect(course.gradebook()).toEqual({ student01: 74 });
  });

  test("a fix shows nothing of a hidden test that the original failed", async () => {
    const unlucky = RIGHT.replace(
      "const last",
      'if (maze.getSize() !== 5) throw new Error("size " + maze.getSize());\nconst last',
    );
    const course = await gradedCourse({ "student01/P6.js": unlucky });
    await appOn(course.out).decide("student01", { do: "fix", cost: 0, files: [{ path: "P6.js", text: RIGHT }] });
    expect((await course.regrade()).report("student01").fix).toMatchObject({
      scoreBefore: 50,
      findingBefore: undefined,
    });
    expect(course.text("feedback/student01.txt") + course.text("feedback/student01.html")).not.toMatch(/size \d|Maze6/);
  });
});

describe("after a regrade", () => {
  test("of new work, decisions still count and are flagged until they are kept", async () => {
    const course = await gradedCourse(TWO);
    const app = appOn(course.out);
    const { seen } = await app.decide("student01", style(12));
    writeFiles(course.folder, { "class/student01/P6.js": `// New\n${RIGHT}` });
    expect([(await course.regrade()).listed("stale-decision"), course.gradebook()]).toEqual([
      ["student01"],
      { student01: 92 },
    ]);
    await expect(app.post("decide", { students: ["student01"], seen, steps: [style(1)] })).rejects.toThrow(
      "has changed",
    );
    expect((await app.get("overview")).open).toContain("student01");
    await app.decide("student01", { do: "keep", key: (await app.screen("student01")).decisions[0].key });
    expect([(await course.regrade()).listed("stale-decision"), course.gradebook()]).toEqual([[], { student01: 92 }]);
  });

  test("work with no code is flagged when its file changes, and its marks stay with their assignment", async () => {
    const course = await gradedCourse({ ...TWO, "student03/report.pdf": "one" });
    await appOn(course.out).decide("student03", style(12));
    writeFiles(course.folder, { "class/student03/report.pdf": "another" });
    expect((await course.regrade()).listed("stale-decision")).toEqual(["student03"]);
    writeFiles(course.folder, { "class/student03/report.pdf": "two", "p6.yaml": `${STYLE_RUBRIC}title: P7\n` });
    expect([(await course.regrade()).listed("unused-adjustment"), course.gradebook()]).toEqual([["student03"], {}]);
  });

  test("with other points, a mark waits to be given again", async () => {
    const course = await gradedCourse(TWO);
    await appOn(course.out).decide("student01", style(12));
    writeFiles(course.folder, {
      "p6.yaml": STYLE_RUBRIC.replace("points: 20", "points: 30").replace("points: 40", "points: 30"),
    });
    expect([(await course.regrade()).summary, course.gradebook()]).toEqual([
      expect.stringContaining("marked out of 20"),
      {},
    ]);
    expect(standing(await appOn(course.out).decide("student01", style(18)))).toEqual(["graded", 88]);
  });

  test("under a new title they count, but not for the next assignment's work", async () => {
    const course = await gradedCourse(TWO);
    await appOn(course.out).decide(["student01", "student02"], style(12));
    writeFiles(course.folder, { "p6.yaml": `${STYLE_RUBRIC}title: P7\n`, "class/student02/P6.js": `// P7\n${RIGHT}` });
    expect([(await course.regrade()).listed("unused-adjustment"), course.gradebook()]).toEqual([
      ["student02"],
      { student01: 92 },
    ]);
  });

  test("an extension for the last assignment does not put a late attempt in place of one that is in time", async () => {
    const [rubric, student] = [markedRubric(), { id: 1, login: "student01" }];
    const attempt = (hour: number, mark: number) => blackboardAttempt(student, hour, { "P6.js": earning(mark) });
    const { out } = await gradeDownload(scratch(attempt(19, 3)), { rubric });
    await appOn(out).decide("student01", { do: "extension", until: "2 days" });
    const next = scratch({ ...attempt(17, 5), ...attempt(19, 9) });
    expect((await gradeDownload(next, { out, rubric })).scores).toEqual({ student01: 9 });
    appendFileSync(rubric, "title: P7\n");
    const { scores, listed } = await gradeDownload(next, { out, rubric });
    expect([scores, listed("unused-adjustment")]).toEqual([{ student01: 5 }, ["student01"]]);
  });
});

test("a group is marked as one, unless a member has a decision that was not shown", async () => {
  const more = { "roster.csv": "work,student\nstudent01,student01\nstudent01,student02\n" };
  more["export.csv"] =
    "Student,ID,SIS Login ID,Section,P6 (1)\nPoints Possible,,,,100\nstudent01,1,student01,,\nstudent02,2,student02,,\n";
  const course = await gradedCourse({ "student01/P6.js": RIGHT }, { more });
  const app = appOn(course.out);
  const [first, second] = course.first.results.submissions.map(({ id }) => id);
  const asThePage = async (step) => {
    const { seen, mates } = await app.screen(first);
    await app.post("decide", { students: [first, ...mates.map(({ id }) => id)], seen, steps: [step] });
  };
  await asThePage(style(10));
  await asThePage(style(15));
  await course.regrade();
  expect(course.gradebook()).toEqual({ student01: 95, student02: 95 });
  await app.decide(second, style(5));
  await expect(asThePage(style(20))).rejects.toThrow("that you have not seen");
});

test("shares and sections divide a class, and sets of one mistake are found", async () => {
  const works = { ...TWO, "student3/P6.js": BROKEN, "student10/P6.js": `\n\n${BROKEN}`, "student11/P6.js": RIGHT };
  const app = appOn((await gradedCourse(works)).out);
  const waiting = async (share: string) => (await app.get("overview", { share })).open;
  expect([await waiting("1/2"), await waiting("2/2")]).toEqual([
    ["student01", "student3", "student11"],
    ["student02", "student10"],
  ]);
  expect(await waiting("section:lab 2")).toEqual(["student02", "student10"]);
  await expect(waiting("section:Lab 9")).rejects.toThrow("The sections are: Lab 1, Lab 2");
  await app.decide("student01", style(1));
  expect((await app.screen("student11", { share: "1/2" })).place).toMatchObject({
    number: 3,
    open: 2,
    nextOpen: "student3",
  });
  expect((await app.get("overview")).clusters).toMatchObject([{ kind: "mistake", count: 2, first: "student3" }]);
});
