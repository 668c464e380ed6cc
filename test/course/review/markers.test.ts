import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mazegrade } from "../../support/cli.js";
import { download, filesIn, gradeDownload } from "../../support/course.js";
import { appOn, gradedCourse, RIGHT } from "../../support/marking.js";
import { scratch, writeFiles } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const style = (marks: number) => ({ do: "marks", test: "style", marks });
const tick = (item: string, isOn = true) => ({ do: "tick", item, isOn });
const WORKS = { "student01/P6.js": RIGHT, "student02/P6.js": `${RIGHT}// 2\n` };

/** A second marker, who has a copy of the results folder and nothing else. */
function markerApart(out: string, name = "ta2") {
  const copy = scratch();
  cpSync(out, copy, { recursive: true });
  const file = () => readFileSync(join(copy, `marking/marks-${name}.jsonl`));
  return {
    ...appOn(copy, name),
    file,
    hasFile: () => existsSync(join(copy, `marking/marks-${name}.jsonl`)),
    send: (as = `marking/marks-${name}.jsonl`) => writeFiles(out, { [as]: file() }),
  };
}

test("marks that differ count for nobody until one is kept, and marks that agree count", async () => {
  const course = await gradedCourse(WORKS);
  const [ta1, ta2] = [appOn(course.out), markerApart(course.out)];
  await ta1.decide(["student01", "student02"], style(10));
  await ta2.decide("student01", style(15));
  await ta2.decide("student02", { ...style(10), note: "Tidy" });
  ta2.send();
  expect((await course.regrade()).summary).toContain(
    "student01: the marks for style: the decisions differ (10 by ta1 and 15 by ta2)",
  );
  expect([course.gradebook(), course.text("feedback/student02.txt")]).toEqual([
    { student02: 90 },
    expect.stringContaining("Tidy"),
  ]);
  expect(course.text("feedback/student01.txt")).not.toMatch(/ta1|ta2/);
  const { decisions } = await ta1.screen("student01");
  await ta1.decide("student01", { do: "keep", key: decisions.find(({ by }) => by === "ta2").key });
  await course.regrade();
  expect(course.gradebook()).toEqual({ student01: 95, student02: 90 });
});

test("a row that a marker never saw is not overruled, even on a test that passed", async () => {
  const course = await gradedCourse(WORKS);
  await appOn(course.out).decide("student01", style(20), { do: "marks", test: "test1", marks: 30 });
  writeFiles(course.out, { "adjustments.csv": "id,test,marks\nstudent01,test1,35\n" });
  const { report, listed } = await course.regrade();
  expect([report("student01").status, listed("held"), course.gradebook()]).toEqual(["review", ["student01"], {}]);
});

test("one item written twice is one item, and two worths hold all who have it", async () => {
  const course = await gradedCourse(WORKS);
  const [ta1, ta2] = [appOn(course.out), markerApart(course.out)];
  const item = await ta1.newItem("student01", "no comments", -2, "style");
  expect(await ta2.newItem("student02", "No comments", -3, "style")).toBe(item);
  await ta1.decide("student01", tick(item));
  await ta2.decide("student02", tick(item));
  ta2.send("marks-ta2 (1).jsonl");
  expect((await course.regrade()).listed("held")).toEqual(["student01", "student02"]);
  await ta1.decide("student01", { do: "item", item, text: "no comments", marks: -3 });
  await course.regrade();
  expect(course.gradebook()).toEqual({ student01: 97, student02: 97 });
});

test("a file can be read without that of the marker whose item it uses, and from anywhere", async () => {
  const course = await gradedCourse(WORKS);
  const item = await appOn(course.out).newItem("student01", "no comments", -2, "style");
  const ta2 = markerApart(course.out);
  await ta2.decide("student02", tick(item));
  rmSync(join(course.out, "marking"), { recursive: true });
  const adjustments = join(scratch({ "ta2.jsonl": ta2.file() }), "ta2.jsonl");
  await gradeDownload(undefined, { out: course.out, adjustments });
  expect([course.gradebook(), (await appOn(course.out).screen("student02")).report.score]).toEqual([
    { student02: 98 },
    98,
  ]);
});

test("other items at an equal sum, and a removal beside a change, are disputes too", async () => {
  const course = await gradedCourse(WORKS);
  const ta1 = appOn(course.out);
  const [a, b] = [await ta1.newItem("student01", "a", -2, "style"), await ta1.newItem("student01", "b", -2, "style")];
  await ta1.decide("student02", tick(a));
  const ta2 = markerApart(course.out);
  await ta1.decide("student01", tick(a));
  await ta1.decide("student02", tick(a, false));
  await ta2.decide(["student01", "student02"], tick(b));
  await ta2.decide("student02", style(19));
  ta2.send();
  const { summary } = await course.regrade();
  expect([summary, course.gradebook()]).toEqual([
    expect.stringMatching(/18 for "a" by ta1.*by ta2 and removed by ta1/s),
    {},
  ]);
  await ta1.decide("student02", { do: "keep", key: (await ta1.screen("student02")).decisions[0].key });
  await course.regrade();
  expect([course.gradebook(), String(ta2.file()).match(/"kind":"item"/g).length]).toEqual([{ student02: 95 }, 2]);
});

test("undo passes over what another marker has built on", async () => {
  const { out } = await gradedCourse(WORKS);
  await appOn(out).decide("student01", style(3));
  await appOn(out, "ta2").decide("student02", tick(await appOn(out).newItem("student01", "a", -2, "style")));
  expect((await appOn(out).screen("student01")).last.text).toBe("the marks in style for student01");
});

test("an old copy that is put over a marker's file stops the run, and the decisions can be had back", async () => {
  const course = await gradedCourse(WORKS);
  await appOn(course.out).decide("student01", style(10));
  const old = course.text("marking/marks-ta1.jsonl");
  await appOn(course.out).decide("student02", style(5));
  await course.regrade();
  writeFiles(course.out, { "marking/marks-ta1.jsonl": old });
  await expect(course.regrade()).rejects.toThrow(
    /had 1 decision by ta1 .* copy .*backup-of-marks.jsonl into this folder/,
  );
  cpSync(join(course.out, "backup-of-marks.jsonl"), join(course.out, "marking/backup-of-marks.jsonl"));
  const { summary } = await course.regrade();
  expect([course.gradebook(), summary.includes("not read")]).toEqual([{ student01: 90, student02: 85 }, false]);
});

test("changes by two markers add up, and are listed", async () => {
  const course = await gradedCourse(WORKS);
  const ta2 = markerApart(course.out);
  await appOn(course.out).decide("student01", style(20), { do: "change", marks: -5, note: "No demo" });
  await ta2.decide(
    "student01",
    { do: "change", marks: -2, note: "No name" },
    { do: "change", marks: -5, note: "no demo." },
  );
  ta2.send();
  expect([(await course.regrade()).listed("several-changes"), course.gradebook()]).toEqual([
    ["student01"],
    { student01: 93 },
  ]);
});

test(
  "whatever two markers do apart, a final mark is one that both would give, and old copies change nothing",
  SOAK,
  async () => {
    const course = await gradedCourse({ "student01/P6.js": RIGHT });
    const first = appOn(course.out, "lead");
    const items = [
      await first.newItem("student01", "a", -1, "style"),
      await first.newItem("student01", "b", -4, "style"),
    ];
    const step = fc.oneof(
      fc.constantFrom(10, 19, 20).map(style),
      fc.tuple(fc.constantFrom(...items), fc.boolean()).map(([item, isOn]) => tick(item, isOn)),
      fc.constant({ do: "undo" }),
    );
    const property = fc.asyncProperty(
      fc.tuple(fc.array(step, { maxLength: 5 }), fc.array(step, { maxLength: 5 })),
      async (work) => {
        const merged = scratch(filesIn(course.out));
        const [given, reasons] = [new Set<number>(), new Set<string>()];
        for (const [index, steps] of work.entries()) {
          const marker = markerApart(course.out, `ta${index}`);
          let screen = await marker.screen("student01");
          for (const [number, one] of steps.entries()) {
            if (one.do !== "undo" || screen.last)
              screen = await marker.decide("student01", { ...one, action: screen.last?.action });
            if (marker.hasFile()) writeFiles(merged, { [`marking/${9 - number}-${index}.jsonl`]: marker.file() });
          }
          if (screen.report.status === "graded") given.add(screen.report.score);
          const ticked = screen.items.filter(({ isTicked }) => isTicked).map(({ id }) => id);
          if (ticked.length > 0) reasons.add(ticked.join());
        }
        const { status, score } = (await appOn(merged).screen("student01")).report;
        const isAgreed = given.size === 1 && reasons.size <= 1;
        expect([status, score]).toEqual(isAgreed ? ["graded", [...given][0]] : ["review", 80]);
      },
    );
    await fc.assert(property, { numRuns: 60 });
  },
);

test.each([
  [(text: string) => text.slice(0, -20), ":2: this line is damaged"],
  [(text: string) => text.replace('"version":1', '"version":2'), "needs a newer mazegrade"],
  [(text: string) => text.replace('"marks":10', '"mraks":10'), ':2: unknown key "mraks"'],
  [() => "", "is empty"],
  [(text: string) => text.split("\n")[1], ":1: a marker's file starts with"],
])("a damaged file stops the run and the app, with its line (%#)", async (damage, cause) => {
  const course = await gradedCourse(WORKS);
  const app = appOn(course.out);
  await app.decide("student01", style(10));
  const damaged = damage(course.text("marking/marks-ta1.jsonl"));
  writeFiles(course.out, { "marking/marks-ta1.jsonl": damaged });
  await expect(course.regrade()).rejects.toThrow(cause);
  await expect(app.decide("student02", style(10))).rejects.toThrow(cause);
  expect(course.text("marking/marks-ta1.jsonl")).toBe(damaged);
});

test("a file that Notepad saved is read and added to, and one under a wrong name is listed", async () => {
  const course = await gradedCourse(WORKS);
  await appOn(course.out).decide("student01", { ...style(10), note: "Très bien" });
  const saved = Buffer.from(`\ufeff${course.text("marking/marks-ta1.jsonl").replaceAll("\n", "\r\n")}`, "utf16le");
  writeFiles(course.out, { "marking/marks-ta1.jsonl": saved, "marking/marks-ta2.jsonl.txt": "" });
  await appOn(course.out).decide("student02", style(5));
  expect((await course.regrade()).summary).toContain("marks-ta2.jsonl.txt is not read");
  expect([course.gradebook(), course.text("feedback/student01.txt")]).toEqual([
    { student01: 90, student02: 85 },
    expect.stringContaining("Très bien"),
  ]);
});

// The samples were written by the version that brought these formats, so they may never be edited.
test("version 1 of a marker's file and of the records gives the same marks in the app and in a regrade", async () => {
  const marks = { 4101: 98, 4102: 90, 4103: 87, 4104: 0, 4109: 95 };
  const out = scratch(filesIn("test/stored/marking-v1"));
  const { students } = (await appOn(out).get("overview")).dashboard;
  expect(Object.fromEntries(students.map(({ id, score }) => [id, score]))).toEqual(marks);
  expect((await appOn(out).get("work", { id: "4101" })).files[0].text).toContain("solve(maze)");
  const fresh = scratch(filesIn("test/stored/marking-v1/marking", "marking/"));
  await mazegrade(["grade", download("canvas"), "--rubric", download("rubric-with-style.yaml"), "--out", fresh]);
  const { submissions } = JSON.parse(readFileSync(join(fresh, "results.json"), "utf8"));
  expect(submissions.map(({ id, status, score }) => [id, status, score])).toEqual(
    Object.entries(marks).map(([id, score]) => [id, "graded", score]),
  );
});
