import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { OUR_LIMIT } from "../../../src/grader/findings/finding.js";
import { CORRECT, firstFinding, grade } from "../../support/grading.js";
import { describeWith } from "../../support/programs.js";
import { type Files, scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const zip = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));
const rubricWith = (keys: string) => join(scratch({ "r.yaml": `extends: chihiro\n${keys}` }), "r.yaml");
const WRONG = "export default (maze) => maze.moveUp();";
const STARTER = readFileSync("rubrics/starters/chihiro/P6.js", "utf8");

describe("found and graded", () => {
  test.each<[string, Files]>([
    ["a wrapper folder with accents", { "Übung 6/src/P6.js": CORRECT.js }],
    [
      "a zip in a zip, with clutter",
      {
        "a.zip": zip({
          "__MACOSX/._P6.js": "x",
          "._P6.js": "x",
          "node_modules/P6.js": WRONG,
          "in/b.ZIP": zip({ "w\\P6.js": CORRECT.js }),
        }),
      },
    ],
    ["a zip whose names lead outside", { "a.zip": zip({ "../../P6.js": CORRECT.js }) }],
    [
      "work beside a damaged zip and a huge file",
      { "P6.js": CORRECT.js, "old.zip": "not a zip", "bundle.js": " ".repeat(600_000) },
    ],
    ["UTF-16 with CRLF", { "P6.js": Buffer.from(`\ufeff// é\r\n${CORRECT.js.replaceAll("\n", "\r\n")}`, "utf16le") }],
    ["a byte order mark", { "P6.mjs": `\ufeff${CORRECT.js}` }],
    [
      "debug prints far beyond what is kept",
      { "P6.js": `for (let i = 0; i < 9000; i++) console.error("x".repeat(99));\n${CORRECT.js}` },
    ],
    ["an empty candidate nearer the top", { "P6.js": "", "src/P6.js": CORRECT.js }],
  ])("%s", async (_, files) => expect((await grade(files)).score).toBe(100));

  test("a lone file, with the files beside it that it imports", async () => {
    expect((await grade("fixtures/chihiro/correct-several-files/P6.cjs")).score).toBe(100);
  });
});

test.each<[string, Files, string]>([
  [
    "an untouched starter is passed over",
    { "P6.js": STARTER.replaceAll("\n", "\r\n"), "a/b/P6.js": CORRECT.js },
    "a/b/P6.js was graded, not P6.js (the starter)",
  ],
  [
    "then the one nearest the top wins",
    { "z/P6.js": CORRECT.js, "a/b/P6.ts": WRONG },
    "z/P6.js was graded, not a/b/P6.ts",
  ],
  ["then the rubric's order of languages", { "P6.js": WRONG, "P6.ts": CORRECT.ts }, "P6.ts was graded, not P6.js"],
])("of several candidates, %s", async (_, files, note) => {
  expect(await grade(files)).toMatchObject({ score: 100, notes: [expect.stringContaining(note)] });
});

test.each<[Files, string]>([
  [{ "p6.java": CORRECT.java }, "p6.java."],
  [{ "P6.java.txt": CORRECT.java }, "P6.java.txt."],
  [{ "bin/P6.class": Buffer.from("cafebabe", "hex") }, "bin/P6.class."],
  [{ "P6.java": " \n" }, "P6.java, which is empty."],
  [{ "P6.java": "%PDF-1.4" }, "P6.java, which is not plain text."],
  [{ "report.pdf": "%PDF-1.4", "notes.txt": "" }, "notes.txt and report.pdf."],
  [{ "P6.js": " ".repeat(600_000) }, `P6.js, which is larger than the limit of 500 kB.\n${OUR_LIMIT}`],
  [
    { "work.zip": zip({ "P6.js": CORRECT.js }).subarray(0, 90) },
    `work.zip, which could not be opened: it is damaged, or is not a zip file.\n${OUR_LIMIT}`,
  ],
  [
    { "a.zip": zip({ "b.zip": zip({ "c.zip": zip({ "d.zip": zip({ "P6.js": CORRECT.js }) }) }) }) },
    `a.zip/b.zip/c.zip/d.zip, which was not opened: it lies within 3 other archives.\n${OUR_LIMIT}`,
  ],
  [{}, "no files at all."],
])("a missing file scores 0, and says what was found and what was wanted (%#)", async (files, found) => {
  const report = await grade(files);
  expect(report.score).toBe(0);
  expect(firstFinding(report)).toMatchObject({
    code: "missing-file",
    message: `Wanted P6.java, P6.ts, P6.js or P6.py, but found ${found}`,
  });
});

test("a rubric can narrow the languages", async () => {
  expect(firstFinding(await grade({ "P6.js": CORRECT.js }, rubricWith("languages: [java]")))?.hint).toContain(
    "does not take JavaScript",
  );
});

test("links lead nowhere outside the submission, for the entry or for an import", async () => {
  const outside = scratch({ "P6.js": CORRECT.js });
  const linked = scratch();
  symlinkSync(join(outside, "P6.js"), join(linked, "P6.js"));
  symlinkSync(outside, join(linked, "folder"));
  expect(firstFinding(await grade(linked))?.message).toContain("P6.js, which is a link");

  const importing = scratch({ "P6.js": 'export { solve } from "./other.js";' });
  symlinkSync(join(outside, "P6.js"), join(importing, "other.js"));
  expect(firstFinding(await grade(importing))?.code).toBe("compile-error");
});

test.each<[string, () => Files]>([
  [
    "more than 10,000 files",
    () => ({ "a.zip": zip(Object.fromEntries(Array.from({ length: 10_001 }, (_, index) => [`${index}.txt`, ""]))) }),
  ],
  [
    "8 MB of source",
    () => ({
      "a.zip": zip(Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.js`, " ".repeat(500_000)]))),
    }),
  ],
  [
    "more than 200 MB",
    () => {
      const bomb = Buffer.from(zip({ "inner.zip": "x" }));
      bomb.writeUInt32LE(2 ** 31, bomb.indexOf("PK\x01\x02") + 24);
      return { "a.zip": bomb };
    },
  ],
])("a submission with %s is refused", async (limit, make) => {
  expect(firstFinding(await grade(make()))).toMatchObject({
    code: "limit-exceeded",
    message: expect.stringContaining(limit),
  });
});

test("a zip that holds more than it declares is not unpacked", async () => {
  const liar = Buffer.from(zip({ "P6.js": CORRECT.js + " ".repeat(5_000_000) }));
  liar.writeUInt32LE(CORRECT.js.length, liar.indexOf("PK\x01\x02") + 24);
  expect(firstFinding(await grade({ "a.zip": liar }))?.message).toContain("it cannot be unpacked");
});

describeWith("jdk", "Java files", () => {
  test.each<[string, Files]>([
    ["p6.java", { "p6.java": CORRECT.java }],
    ["p6.java with a class of that name", { "p6.java": CORRECT.java.replace("P6", "p6") }],
    ["P6.java.txt", { "P6.java.txt": CORRECT.java }],
  ])("a rubric may forgive %s at a price", SOAK, async (_, files) => {
    expect(await grade(files, rubricWith("misnamedPenaltyPercent: 15"))).toMatchObject({
      rawScore: 100,
      score: 85,
      deductions: [{ marks: 15 }],
    });
  });

  test("UTF-16 source in a folder with accents and a percent sign is as a clean file", async () => {
    expect((await grade({ "Übung 100%/P6.java": Buffer.from(`\ufeff// é\n${CORRECT.java}`, "utf16le") })).score).toBe(
      100,
    );
  });

  test("a file with no class in it does not compile", async () => {
    expect(await grade({ "P6.java": "// to do" })).toMatchObject({
      score: 0,
      tests: { 0: { findings: [{ code: "compile-error" }] } },
    });
  });

  test("a class cannot take the place of a guard", async () => {
    const report = await grade({ "P6.java": `package mazegrade.harness; class Guard {}\n${CORRECT.java}` });
    expect(firstFinding(report)?.message).toContain("is reserved");
  });

  test("an annotation processor that is handed in does not run", async () => {
    const processor =
      "public class Boom extends javax.annotation.processing.AbstractProcessor { static { System.exit(9); } public boolean process(java.util.Set a, javax.annotation.processing.RoundEnvironment r) { return true; } }";
    const files = {
      "P6.java": CORRECT.java.replace("{", "{ Boom unused;"),
      "Boom.java": processor,
      "META-INF/services/javax.annotation.processing.Processor": "Boom",
    };
    expect((await grade(files)).score).toBe(100);
  });

  test("code that overwhelms the compiler fails alone", SOAK, async () => {
    const deep = CORRECT.java.replace("{", `{ int n = ${"(".repeat(200_000)}1${")".repeat(200_000)};`);
    expect(firstFinding(await grade({ "P6.java": deep }))?.code).toBe("limit-exceeded");
    expect((await grade({ "P6.java": CORRECT.java })).score).toBe(100);
  });
});
