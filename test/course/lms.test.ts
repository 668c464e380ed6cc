import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { Settings } from "luxon";
import { packTar, unpackTar } from "modern-tar";
import { describe, expect, onTestFinished, test } from "vitest";
import { download, feedbackIn, filesIn, fileWith, gradeDownload, zipOf } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import {
  blackboardAttempt,
  blackboardSheet,
  brightspaceFolder,
  brightspaceSheet,
  canvasSheet,
  earning,
  markedRubric,
  marksIn,
  sheetOf,
} from "../support/lms-files.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const rubric = markedRubric();
const grade = (files, flags = {}) => gradeDownload(scratch(files), { rubric, ...flags });
const [one, two, three] = [1, 2, 3].map((n) => ({ id: 7100 + n, number: 9000 + n, login: `student0${n}` }));

describe("Blackboard", () => {
  test("goes round, zipped or not, with each attempt's time", SOAK, async () => {
    const flags = { gradebook: download("blackboard-grades.xls"), column: "P6", missing: "zero" } as const;
    for (const path of [download("blackboard"), fileWith(zipOf(filesIn(download("blackboard"))), "gradebook_P6.zip")]) {
      const { text, results, summary } = await gradeDownload(path, flags);
      expect(text("gradebook.csv").split("\r\n")).toEqual([
        '"Username","P6 [Total Pts: 100 Score] |1344236"',
        '"student01","100"',
        '"student02","80"',
        '"student03","50"',
        '"student05","0"',
        "",
      ]);
      expect([results.download, results.unplaced, /upload replaces|timeZone/.test(summary)]).toEqual([
        "blackboard",
        [],
        false,
      ]);
    }
  });

  test("grades the latest attempt that is in time, under the student's own file names", async () => {
    const files = { "P6.js": `${earning(5)}import "./my steps.js";`, "my steps.js": "// the steps" };
    const { scores, out } = await grade({
      ...blackboardAttempt(one, 17, files),
      ...blackboardAttempt(one, 19, { "P6.js": earning(9) }),
    });
    expect([scores, Object.values(filesIn(join(out, "sources"))).map(String)]).toEqual([
      { student01: 5 },
      Object.values(files),
    ]);
  });

  test("reads a receipt in another language, and no upload passes for one", async () => {
    const stem = "P6_a_b_attempt_2015-03-09-10-00-00";
    const { scores } = await grade({
      [`${stem}.txt`]: "Nom\u00a0: student01 (x) (a_b)\r\nExercice\u00a0: P6\r\n\r\nName: student02 (student02)\r\n",
      [`${stem}_P6.js`]: earning(5),
      [`${stem}_student02_attempt_2015-03-09-11-00-00.txt`]: "Name: student02 (student02)",
    });
    expect(scores).toEqual({ a_b: 5 });
  });

  test("is never read as Canvas, with or without its receipts", async () => {
    const files = blackboardAttempt({ id: 1, login: "4101" }, 9, { "P6.js": earning(5) }, "lab_4102");
    await expect(grade(files, { gradebook: canvasSheet([{ id: 4102, login: "x" }]) })).rejects.toThrow(
      "the download is from Blackboard",
    );
    const uploads = Object.fromEntries(Object.entries(files).filter(([name]) => !name.endsWith(".txt")));
    await expect(grade(uploads)).rejects.toThrow(/from Blackboard.*its receipt, .* is missing/);
  });

  test("tells usernames apart by their zeros, and gives no 0 for an upload that has lost its receipt", async () => {
    const people = [{ id: 1, login: "007" }, { id: 2, login: "7" }, one, two];
    const [, lost] = Object.entries(blackboardAttempt(one, 9, { "P6.js": earning(3) }));
    const files = {
      ...blackboardAttempt(people[0], 9, { "P6.js": earning(1) }),
      ...blackboardAttempt(people[1], 9, { "P6.js": earning(2) }),
      [lost[0]]: lost[1],
    };
    const { sheet, summary } = await grade(files, { gradebook: blackboardSheet(people), missing: "zero" });
    expect(marksIn(sheet("gradebook.csv"), "Username")).toEqual({ "007": 1, 7: 2, student02: 0 });
    expect(summary).toContain(`student01: "${lost[0]}" may be theirs`);
  });

  test("says when its times are of another zone than the rubric's", async () => {
    const files = Object.entries(blackboardAttempt(one, 9, { "P6.js": "" })).map(([name, text]) => [
      name,
      text.replace("MDT", "BST"),
    ]);
    expect((await grade(Object.fromEntries(files))).summary).toContain(
      "times in BST, and they were read in America/Denver",
    );
  });

  test.each(["2016-01-15", "2016-07-15"])(
    "reads the hour that happens twice in the student's favour, when grading on %s",
    async (today) => {
      const { now } = Settings;
      onTestFinished(() => {
        Settings.now = now;
        Settings.resetCaches();
      });
      Settings.now = () => Date.parse(today);
      Settings.resetCaches();
      const stem = "P6_student01_attempt_2015-11-01-01-30-00";
      const { report, summary } = await grade(
        {
          [`${stem}.txt`]:
            "Name: student01 (student01)\nAssignment: P6\nDate Submitted: 1 November 2015 1:30:00 AM MDT",
          [`${stem}_P6.js`]: earning(5),
        },
        { rubric: fileWith(readFileSync(rubric, "utf8").replace("2015-03-09 18:00", "2015-11-01 01:00"), "p6.yaml") },
      );
      expect([report("student01").score, summary.includes("timeZone")]).toEqual([5, false]);
    },
  );

  test("gets no 0 for work that waits or is exempt, and no mark in a column that is not of points", async () => {
    const files = blackboardAttempt(one, 9, { "P6.js": earning(5) });
    const gradebook = sheetOf([
      ["Username", "P6 [v2] [Total Pts: 63 Score] |12"],
      ["student01", "Needs Grading(3.00)"],
      ["student02", "Needs Grading"],
      ["student03", "Exempt"],
      ["t_previewuser", ""],
    ]);
    const { sheet, summary } = await grade(files, { gradebook, column: "p6 [v2]", missing: "zero" });
    expect([marksIn(sheet("gradebook.csv"), "Username"), summary.includes("3.00 becomes 5")]).toEqual([
      { student01: 5 },
      true,
    ]);
    await expect(
      grade(files, { gradebook: blackboardSheet([one], "P6 [Total Pts: 63 Percentage] |12") }),
    ).rejects.toThrow("Primary Display");
  });
});

describe("Brightspace", () => {
  const flags = { gradebook: download("brightspace-grades.csv"), column: "P6", missing: "zero" } as const;

  test("goes round, and no suggestion counts until the roster is passed back", SOAK, async () => {
    const { out, summary, text } = await gradeDownload(download("brightspace"), flags);
    const roster = join(out, "roster.csv");
    expect([summary.includes(`--roster ${roster}`), text("roster.csv")]).toEqual([
      true,
      readFileSync("test/stored/roster-v1.csv", "utf8"),
    ]);
    await gradeDownload(undefined, { out });
    expect(existsSync(join(out, "gradebook.csv"))).toBe(false);
    const { moves, results } = await gradeDownload(undefined, { out, roster: "test/stored/roster-v1.csv" });
    expect([moves, results.unplaced]).toEqual([[], []]);
    expect(text("gradebook.csv").split("\r\n")).toEqual([
      "OrgDefinedId,Username,P6 Points Grade,End-of-Line Indicator",
      "#00901,#student01,100,#",
      "#00902,#student02,80,#",
      "#00903,#student03,50,#",
      "#00905,#student05,0,#",
      "",
    ]);
    const folders = [
      "7101-520 - student01 - Mar 9, 2015 542 PM",
      "7102-520 - student02 - Mar 9, 2015 730 PM",
      "7103-520 - student03 - Mar 9, 2015 1005 AM",
    ];
    expect(Object.keys(feedbackIn(out))).toEqual(
      folders.flatMap((folder) => [`${folder}/feedback.html`, `${folder}/feedback.txt`]),
    );
  });

  test("suggests nobody for a name that two have, keeps an edited roster, and asks again about later work", async () => {
    const people = [
      { ...one, name: "Élève B" },
      { ...two, name: "twin" },
      { ...three, name: "twin" },
    ];
    const folder = scratch({
      [`${brightspaceFolder({ ...one, name: "b eleve" }, 9)}/P6.js`]: earning(1),
      [`${brightspaceFolder(people[1], 9)}/P6.js`]: earning(2),
    });
    const { out, sheet, text } = await gradeDownload(folder, {
      rubric,
      gradebook: brightspaceSheet(people),
      missing: "zero",
    });
    expect(sheet("roster.csv").map(([, student]) => student)).toEqual(["student", "student01", ""]);
    const [roster, edited] = [join(out, "roster.csv"), text("roster.csv").replace("7102-520,", "7102-520,#9002")];
    writeFileSync(roster, edited);
    await gradeDownload(undefined, { out });
    writeFiles(folder, { [`${brightspaceFolder(people[2], 10)}/P6.js`]: earning(3) });
    await gradeDownload(undefined, { out, roster });
    expect([text("roster.csv"), marksIn(sheet("gradebook.csv"), "Username")]).toEqual([
      edited,
      { student01: 1, student02: 2 },
    ]);
    expect(sheet("roster-2.csv").map(([, student]) => student)).toEqual(["student", "student01", "#9002", ""]);
  });

  test("reads each way of writing the time, and the flat form", async () => {
    const { scores, out, listed } = await grade({
      "4-5 - Team 1 - Fall 2015 - Mar 9, 2015 700 PM/P6.js": earning(4),
      "1-5 - a - Mar 9, 2015 6:00 PM/P6.js": earning(1),
      "1-5 - a - Mar 9, 2015 1200 AM/P6.js": earning(9),
      "2-5 - b - c - Mar 9, 2015 6_01 PM/P6.js": earning(2),
      "3-5 - d - 09 March, 2015 1759 - P6.js": earning(3),
    });
    expect(scores).toEqual({ "1-5": 1, "2-5": 0, "3-5": 3, "4-5": 0 });
    expect(listed("too-late")).toEqual(["2-5", "4-5"]);
    expect(Object.keys(feedbackIn(out))).toContain("1-5 - a - Mar 9, 2015 6:00 PM/feedback.txt");
    const unread = { "1-5 - a - 9 maaliskuuta 2015 900/P6.js": "", "1-5 - a - 8 maaliskuuta 2015 900/P6.js": "" };
    await expect(grade(unread)).rejects.toThrow("which of 2 attempts is the latest");
  });

  test("writes no empty id, and refuses a column whose points are unknown", async () => {
    const [files, roster] = [
      { [`${brightspaceFolder(one, 9)}/P6.js`]: earning(1) },
      fileWith("work,student\n7101-520,student01"),
    ];
    const { sheet } = await grade(files, { roster, gradebook: brightspaceSheet([{ ...one, number: undefined }, two]) });
    expect(sheet("gradebook.csv")).toEqual([
      ["Username", "P6 Points Grade", "End-of-Line Indicator"],
      ["#student01", "1", "#"],
    ]);
    const totalled = readFileSync(brightspaceSheet([one], "P6 POINTS GRADE <Numeric MaxPoints:63>"), "utf8");
    const { text } = await grade(files, { roster, gradebook: fileWith(`${totalled}Total,,,,0,\n`), missing: "zero" });
    expect(text("gradebook.csv")).toBe(
      "OrgDefinedId,Username,P6 Points Grade,End-of-Line Indicator\r\n#9001,#student01,1,#\r\n",
    );
    await expect(grade(files, { roster, gradebook: brightspaceSheet([one], "P6 Points Grade") })).rejects.toThrow(
      "lacks its points",
    );
  });
});

describe("Canvas", () => {
  test("gets feedback that opens under each upload's name", async () => {
    const tar = gzipSync(await packTar([{ header: { name: "P6.js", size: 1 }, body: ";" }]));
    const { out, listed } = await grade({
      "a_1_11_work.zip": zipOf({ "P6.js": earning(1) }),
      "b_2_12_P6.js": earning(2),
      "b_2_13_P6.pdf": "%PDF",
      "c_3_14_essay.pdf": "%PDF",
      "d_4_16_P6.tar.gz": tar,
      "team_2_4105_880017_P6.js": earning(5),
      "12_4106_880018_P6.js": earning(6),
    });
    const files = feedbackIn(out);
    expect(Object.keys(files).sort()).toEqual([
      "a_1_11_work.zip",
      "b_2_12_P6.js",
      "d_4_16_P6.tar.gz",
      "group12_4106_880018_P6.js",
      "team2_4105_880017_P6.js",
    ]);
    const inner = unzipSync(files["a_1_11_work.zip"]);
    expect(Object.entries(inner).map(([name, bytes]) => [name, Buffer.from(bytes)])).toEqual(
      ["txt", "html"].map((ending) => [`feedback.${ending}`, readFileSync(join(out, `feedback/1.${ending}`))]),
    );
    expect((await unpackTar(gunzipSync(files["d_4_16_P6.tar.gz"]))).map(({ header }) => header.name)).toEqual([
      "feedback.txt",
      "feedback.html",
    ]);
    expect(listed("no-feedback")).toEqual(["3"]);
  });

  test.each([
    ["P6 Final Grade (7)", "P6 Grade (7)"],
    ["Current Score P6 (7)", "Score P6 (7)"],
    ["Final project (7)", "Final project (7)"],
  ])("takes the column %j as %j", async (title, written) => {
    const { sheet } = await grade({ "a_7101_11_P6.js": earning(1) }, { gradebook: canvasSheet([one], title) });
    expect(sheet("gradebook.csv").map((row) => row.at(-1))).toEqual([written, "63", "1"]);
  });
});

describe("Moodle", () => {
  const day = (date: number) => `${date} March 2015, 6:00 PM`;
  const ENGLISH = ["Allow submissions from", "Due date", "Cut-off date"];
  const TITLES = ["Marker", "Grade", "Maximum grade", "Last modified (submission)", "Last modified (grade)"];
  const worksheet = (dates: string[], ...rows: [due: number, status?: string][]) =>
    sheetOf([
      ["Identifier", "Full name", "Status", ...dates, ...TITLES],
      ...rows.map(([due, status = "Submitted for grading -  - "], index) => [
        ...[`Participant ${index + 1}`, `student0${index + 1}`, status],
        ...["", day(due), day(20), "", "", "63", "11 March 2015, 9:00 AM", "-"],
      ]),
    ]);
  const files = Object.fromEntries(
    [1, 2, 3, 4].map((id) => [`student0${id}_${id}_assignsubmission_file/P6.js`, earning(id)]),
  );

  test.each([[ENGLISH], [["Vanaf", "Uiterste inleverdatum", "Afsluitdatum"]]])(
    "gives a student's own due date under %j, and lists drafts",
    async (dates) => {
      const extended = `Submitted for grading - Extension granted until: ${day(12)}`;
      const gradebook = worksheet(dates, [9], [12], [12, "Draft (not submitted) -  - "], [10, extended]);
      const { scores, listed } = await grade(files, { gradebook });
      expect([scores, listed("draft")]).toEqual([{ 1: 0, 2: 2, 3: 3, 4: 4 }, ["3"]]);
    },
  );

  test("takes the class's own date for no extension, and says that it is not the rubric's", async () => {
    const { scores, summary } = await grade(files, { gradebook: worksheet(ENGLISH, [12], [12], [12], [13]) });
    expect(scores).toEqual({ 1: 0, 2: 0, 3: 0, 4: 4 });
    expect(summary).toMatch(/Moodle has .*12.* for most of the class, but lateness goes by the rubric's "due"/);
    const most = await grade(files, { gradebook: worksheet(ENGLISH, [12], [12], [12], [9]) });
    expect(most.scores).toEqual({ 1: 1, 2: 2, 3: 3, 4: 0 });
  });

  test("warns of new work beside the old worksheet", async () => {
    const { out } = await grade(files, { gradebook: worksheet(ENGLISH, [9], [12], [12], [12]) });
    expect((await grade(files, { out })).warnings).toEqual([]);
    const { warnings } = await grade({ ...files, [Object.keys(files)[1]]: earning(9) }, { out });
    expect(warnings).toEqual([expect.stringContaining("1 submission changed or came in since, so its times")]);
  });
});

describe("folders", () => {
  const gradebook = canvasSheet([
    one,
    two,
    { id: 7103, number: 1, login: "b-student02" },
    { id: 7104, number: 2, login: "x" },
  ]);
  const marks = async (...names: string[]) => {
    const files = Object.fromEntries(names.map((name, index) => [`${name}/P6.js`, earning(index + 1)]));
    return marksIn((await grade(files, { gradebook })).sheet("gradebook.csv"), "SIS Login ID");
  };

  test("match by the login after what they start with, and spaces do not matter", async () => {
    expect(await marks("p6-student01", "p6-b-student02", "solution")).toEqual({ student01: 1, "b-student02": 2 });
    expect(await marks("cs1-maze-lab-Student02", "cs1-maze-lab-student01")).toEqual({ student02: 1, student01: 2 });
    expect(await marks(" student01", "student02 ")).toEqual({ student01: 1, student02: 2 });
    expect(await marks("p6-student01")).toEqual({ student01: 1 });
  });

  test("do not match by half a name or by a count", async () => {
    expect(await marks("student01", "b-student02", "c-x")).toEqual({ student01: 1, "b-student02": 2 });
    await expect(marks("team-1", "team-2")).rejects.toThrow("--roster");
    await expect(marks("c-x")).rejects.toThrow("--roster");
  });

  test("match by a number after what they start with only where most have one", async () => {
    expect(await marks("p6_9001", "p6_9002", "p6_9009")).toEqual({ student01: 1, student02: 2 });
    await expect(marks("submission_9002", "submission_9003", "submission_9004")).rejects.toThrow("--roster");
    await expect(marks("submission_7101", "submission_7102")).rejects.toThrow("--roster");
  });

  test("give no 0 to a student whom two of them fit", async () => {
    const files = { "student01/P6.js": earning(1), "student01 /P6.js": earning(2), "student02/P6.js": earning(3) };
    const { sheet, listed } = await grade(files, { gradebook, missing: "zero" });
    expect([marksIn(sheet("gradebook.csv"), "ID"), listed("left-out")]).toEqual([
      { 7102: 3, 7103: 0, 7104: 0 },
      ["7101"],
    ]);
  });

  test("are not made of the zips in a download of an unknown kind", async () => {
    const files = { "Lab 6 student01 P6.js": CORRECT.js, "Lab 6 student02 work.zip": zipOf({ "P6.js": CORRECT.js }) };
    await expect(grade(files)).rejects.toThrow(
      /nothing says whose "Lab 6 student01 P6.js" is.*Canvas.*Moodle.*Blackboard.*Brightspace/s,
    );
  });
});
