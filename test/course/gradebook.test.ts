import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { download, feedbackIn, fileWith, gradeDownload } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const EXPORT = readFileSync(download("canvas-export.csv"), "utf8");
const WORKSHEET = readFileSync(download("moodle-worksheet.csv"), "utf8");
const out = scratch();
const canvas = (sheet: string | Uint8Array, flags = {}) =>
  gradeDownload(download("canvas"), { out, gradebook: fileWith(sheet), column: "P6", ...flags });
const moodle = (sheet: string | Uint8Array, flags = {}) =>
  gradeDownload(download("moodle"), { out, gradebook: fileWith(sheet), ...flags });

describe("a Canvas export", () => {
  test("comes back with the identity columns, one assignment, its points, EX, and no blank mark", SOAK, async () => {
    const { text, listed } = await canvas(EXPORT);
    expect(text("gradebook.csv").split("\r\n")).toEqual([
      "Student,ID,SIS User ID,SIS Login ID,Section,P6 (7006)",
      "    Points Possible,,,,,100",
      "student01,4101,00901,student01,Lab 1,100",
      "student02,4102,00902,student02,Lab 1,80",
      "student03,4103,00903,student03,Lab 2,50",
      "student04,4104,00904,student04,Lab 2,0",
      "student06,4106,00906,student06,Lab 1,EX",
      "",
    ]);
    expect([listed("no-work"), listed("no-student"), listed("late-flag")]).toEqual([["4105"], ["4109"], ["4102"]]);
  });

  test("goes with a zip of text under the uploads' own names", SOAK, async () => {
    const { text } = await canvas(EXPORT);
    const zip = feedbackIn(out);
    expect(Object.keys(zip)).toHaveLength(4);
    expect(Buffer.from(zip["student02_LATE_4102_880027_P6-1.ts"]).toString()).toBe(text("feedback/4102.txt"));
  });

  test("gets a 0 for missing work when asked, but never over a mark or for the test student", async () => {
    const { sheet, listed } = await canvas(`${EXPORT}student07,4107,,,Lab 1,,90.00,\n`, { missing: "zero" });
    expect(
      sheet("gradebook.csv")
        .slice(6)
        .map((row) => [row[1], row[5]]),
    ).toEqual([
      ["4105", "0"],
      ["4106", "EX"],
    ]);
    expect([listed("zeroed"), listed("left-out")]).toEqual([["4105"], ["4107"]]);
  });

  test("keeps EX for an excused student who handed work in", async () => {
    const { sheet, listed } = await canvas(EXPORT.replace("45.00,", "45.00,EX"));
    expect([sheet("gradebook.csv")[2][5], listed("left-out")]).toEqual(["EX", ["4101"]]);
  });

  test("is scaled only when that is asked for, and keeps its own points", async () => {
    await expect(canvas(EXPORT, { column: "p5" })).rejects.toThrow(
      ':3: "P5 (7005)" is worth 50, but the rubric gives 100',
    );
    const { sheet } = await canvas(EXPORT, { column: "7005", scale: true });
    expect(
      sheet("gradebook.csv")
        .map((row) => row[5])
        .slice(0, 5),
    ).toEqual(["P5 (7005)", "50", "50", "40", "25"]);
  });

  test("has no quotes in its header, whatever the assignment is called", async () => {
    const { text } = await canvas(EXPORT.replace("P6 (7006)", '"P6; loops, ""hard"" (7006)"'), { column: "7006" });
    expect(text("gradebook.csv")).toMatch(/^Student,.*,Section,P6 loops hard \(7006\)\r\n/);
  });

  test.each([
    [EXPORT, undefined, 'choose an assignment with --column: "P5 (7005)" or "P6 (7006)"'],
    [EXPORT, "P7", 'there is no assignment "P7"'],
    [EXPORT.replace("4102", "4101"), "P6", ":5: the id 4101 is also on line 4"],
    [EXPORT.replace("4102", "4.1E+03"), "P6", ':5: "4.1E+03" is not an id'],
    [EXPORT.replace("student03,4103", '"student03,4103').replace('"Student, Test"', "T"), "P6", ":6: a quotation mark"],
    [EXPORT.replace("student03,4103", "student, 03,4103"), "P6", ":6: this row has more cells"],
    [EXPORT.replaceAll(",41", ",51"), "P6", "no student here has work"],
    [WORKSHEET, undefined, "this sheet is from Moodle, but the download is from Canvas"],
    ["PK\x03\x04", "P6", "Save the sheet as CSV"],
  ])("is refused with its cause (%#)", async (sheet, column, cause) => {
    await expect(canvas(sheet, { column })).rejects.toThrow(cause);
  });

  test("matches Gradescope by student id, and folders by login", async () => {
    const marks = async (kind: string) =>
      (await gradeDownload(download(kind), { gradebook: download("canvas-export.csv"), column: "P6" }))
        .sheet("gradebook.csv")
        .slice(2, 5)
        .map((row) => `${row[1]} ${row[5]}`);
    expect(await marks("gradescope")).toEqual(["4101 100", "4102 80", "4103 80"]);
    expect(await marks("folders")).toEqual(["4101 100", "4102 100", "4103 50"]);
  });
});

describe("a Moodle worksheet", () => {
  test("gives the times and extensions, and comes back changed only in grades and empty comments", async () => {
    const { sheet, listed } = await moodle(WORKSHEET);
    const [before, after] = [parse(WORKSHEET, { bom: true }), sheet("gradebook.csv")];
    const others = (row: string[]) => row.filter((_, index) => index !== 4 && index !== 9);
    expect(after[0]).toEqual(before[0]);
    expect(after.map(others)).toEqual(before.slice(0, 4).map(others));
    expect(after.slice(1).map((row) => row[4])).toEqual(["100", "80", "50"]);
    expect([after[2][9], after[3][9]]).toEqual([expect.stringContaining("late (20%)"), "See me after class."]);
    expect(listed("no-work")).toEqual(["305"]);
  });

  test("goes with a zip whose names have the id after the first underscore", async () => {
    await moodle(WORKSHEET.replace(",student01,", ",../a_b,"));
    expect(Object.keys(feedbackIn(out)).slice(0, 2)).toEqual(
      ["html", "txt"].map((ending) => `-a b_301_assignsubmission_file_feedback.${ending}`),
    );
  });

  test.each([
    [
      "Zuletzt geändert (Bewertung);Bestwertung;ID;Vollständiger Name;Bewertung;Zuletzt geändert (Abgabe)",
      "-;100,00;Teilnehmer/in302;student02;;Montag, 9. März 2015, 19:30",
      4,
    ],
    [
      "Identificatie;Volledige naam;Cijfer;Maximumcijfer;Laatst gewijzigd (inzending);Laatst gewijzigd (cijfer)",
      "Deelnemer 302;student02;;100,00;maandag, 9 maart 2015, 19:30;-",
      2,
    ],
  ])("is read in another language and order (%#)", async (header, row, column) => {
    const { sheet } = await moodle(`${header}\n${row}\n`);
    expect(sheet("gradebook.csv")[0]).toEqual(header.split(";"));
    expect(sheet("gradebook.csv")[1][column]).toBe("80");
  });

  test("gives no 0 for work that Moodle has and the download lacks", async () => {
    const sheet = WORKSHEET.replace("Yes,-,-", 'Yes,"Monday, 9 March 2015, 5:00 PM",-');
    expect((await moodle(sheet, { missing: "zero" })).listed("left-out")).toEqual(["305"]);
  });
});

const resaved = (text: string, delimiter: string) =>
  stringify(parse(text, { bom: true }), { delimiter }).replaceAll(".00", delimiter === ";" ? ",00" : ".00");

test.each([
  ["semicolons and decimal commas", (text: string) => resaved(text, ";")],
  ["tabs in UTF-16", (text: string) => Buffer.from(`\ufeff${resaved(text, "\t")}`, "utf16le")],
  [
    "title rows, blank rows and CRLF",
    (text: string) => `Marks, term 2\n,,\n${resaved(text, ",")}\n,,,\n`.replaceAll("\n", "\r\n"),
  ],
  ["odd spaces", (text: string) => `sep=;\n${resaved(text, ";").replaceAll(";", "\u00a0; ")}`],
])("a gradebook saved with %s gives the clean file's result", SOAK, async (_, save) => {
  for (const [fill, text] of [
    [canvas, EXPORT],
    [moodle, WORKSHEET],
  ] as const) {
    const clean = (await fill(text)).text("gradebook.csv");
    expect((await fill(save(text))).text("gradebook.csv")).toBe(clean);
  }
});

test("a name stays text in every sheet, and Windows-1252 keeps its accents", async () => {
  const sheet = EXPORT.replace("student01,4101", '"=1+1, ""x""",4101').replace("student02,4102", "Zoë,4102");
  const graded = await canvas(Buffer.from(sheet, "latin1"));
  const names = [`'=1+1, "x"`, "Zoë"];
  expect(
    graded
      .sheet("gradebook.csv")
      .slice(2, 4)
      .map((row) => row[0]),
  ).toEqual(names);
  expect(
    graded
      .sheet("grades.csv")
      .slice(1, 3)
      .map((row) => row[1]),
  ).toEqual(names);
  expect(graded.text("grades.csv")).toMatch(/^\ufeffid,name,status,score,maxScore,compileTest,test1,/);
});

test("two folders that fit one row are both left out", async () => {
  const folder = scratch({ "901/P6.js": CORRECT.js, "0901/P6.js": CORRECT.js, "00902/P6.js": CORRECT.js });
  const { listed } = await gradeDownload(folder, { gradebook: download("canvas-export.csv"), column: "P6" });
  expect(listed("no-student")).toEqual(["0901", "901"]);
});
