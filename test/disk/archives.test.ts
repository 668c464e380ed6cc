import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { fileWith, gradeDownload, zipOf } from "../support/course.js";
import { CORRECT, firstFinding, grade } from "../support/grading.js";
import { type Files, scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

/** Made by the machine's own tar. */
const tarOf = (work: Files | string, ...flags: string[]) =>
  Buffer.from(
    execaSync("tar", ["-c", ...flags, "-f", "-", "."], {
      cwd: typeof work === "string" ? work : scratch(work),
      encoding: "buffer",
      stripFinalNewline: false,
    }).stdout,
  );
const WORK = { [`Übung ${"6".repeat(120)}/src/P6.js`]: CORRECT.js };
const ZIP = Buffer.from(zipOf(WORK));

test.each<[string, () => Files]>([
  ["a .tar.gz", () => ({ "work.tar.gz": tarOf(WORK, "-z") })],
  ["a .TGZ in the POSIX format", () => ({ "work.TGZ": tarOf(WORK, "-z", "--format=pax") })],
  ["a .tar", () => ({ "work.tar": tarOf(WORK) })],
  ["a tar.gz that is called a zip", () => ({ "work.zip": tarOf(WORK, "-z") })],
  ["a zip that is called a tar.gz", () => ({ "work.tar.gz": ZIP })],
  ["a zip in a tar in a zip", () => ({ "a.zip": zipOf({ "b.tgz": tarOf({ "c.zip": ZIP }, "-z") }) })],
  ["a zip with a line end after it", () => ({ "work.zip": Buffer.concat([ZIP, Buffer.from("\r\n")]) })],
  ["a zip with much padding after it", () => ({ "work.zip": Buffer.concat([ZIP, Buffer.alloc(100_000)]) })],
])("%s opens", async (_, files) => expect(await grade(files())).toMatchObject({ score: 100, notes: [] }));

test("a tar is a student in a class, a class, a renamed upload, and work by itself", SOAK, async () => {
  const tar = tarOf(WORK, "-z");
  expect((await gradeDownload(scratch({ "student01.tar.gz": tar }))).scores).toEqual({ student01: 100 });
  const uploads = { "a_1_10_work.tar-1.gz": tar, "b_2_11_work-2.tar.gz": tar };
  expect((await gradeDownload(fileWith(tarOf(uploads, "-z"), "all.tgz"))).scores).toEqual({ 1: 100, 2: 100 });
  expect(await grade(fileWith(tar, "student02.tar.gz"))).toMatchObject({ id: "student02", score: 100 });
});

test("a link in a tar leads nowhere", async () => {
  const folder = scratch();
  symlinkSync(join(scratch({ "P6.js": CORRECT.js }), "P6.js"), join(folder, "P6.js"));
  expect(firstFinding(await grade({ "a.tar": tarOf(folder) }))?.message).toContain("P6.js, which is a link");
});

test("a tar that unpacks to more than the limit is refused", async () => {
  const bomb = Buffer.concat(Array(201).fill(gzipSync(Buffer.alloc(2 ** 20))));
  expect(firstFinding(await grade({ "a.tgz": bomb }))?.message).toContain("more than 200 MB");
});

test.each<[string, () => Files, string]>([
  ["a RAR", () => ({ "work.rar": "Rar!\x1a\x07\x00" }), "it is not a zip, tar or tar.gz file"],
  ["a tar.gz that was cut short", () => ({ "work.tgz": tarOf(WORK, "-z").subarray(0, 200) }), "cut short"],
  ["a jar", () => ({ "P6.jar": ZIP }), "P6.jar, which is not opened"],
  [
    "a 7z beside the starter",
    () => ({ "work.7z": Buffer.from("377abcaf271c", "hex"), "P6.js": readFileSync("rubrics/starters/chihiro/P6.js") }),
    "P6.js, which is only the starter code",
  ],
])("%s waits for a person", async (_, files, cause) => {
  const report = await grade(files());
  expect(report.status).toBe("review");
  expect(firstFinding(report)).toMatchObject({ ourLimit: true, message: expect.stringContaining(cause) });
});

test.runIf(process.platform === "linux")("names that are not UTF-8 harm nobody", async () => {
  const folder = scratch({ "student01/P6.js": CORRECT.js });
  const latin1 = (path: string) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, "latin1")]);
  writeFileSync(latin1("student01/Übung.txt"), "notes");
  mkdirSync(latin1("élève02/Lösung"), { recursive: true });
  writeFileSync(latin1("élève02/Lösung/P6.js"), CORRECT.js);
  writeFileSync(join(folder, "student03.tar"), tarOf(folder, "--exclude=student0*"));
  expect((await gradeDownload(folder)).scores).toEqual({ student01: 100, élève02: 100, student03: 100 });
});

test(
  "an archive that is too large, or of a kind that we cannot open, does not keep other work from its mark",
  SOAK,
  async () => {
    const many = zipOf(Object.fromEntries(Array.from({ length: 10_001 }, (_, index) => [`${index}.html`, ""])));
    const bomb = Buffer.concat(Array(201).fill(gzipSync(Buffer.alloc(2 ** 20))));
    expect((await grade({ "a.tgz": bomb, "docs.zip": many, "work.zip": ZIP })).score).toBe(100);
    expect((await grade({ "docs.zip": many, "Other.js": CORRECT.js })).status).toBe("review");
    const both = scratch({ "student01.7z": Buffer.from("377abcaf271c", "hex"), "student01.zip": ZIP });
    expect((await gradeDownload(both)).scores).toEqual({ student01: 100 });
  },
);

test("beside source code a jar is a library, and excuses no wrong name", async () => {
  expect(await grade({ "Main.js": CORRECT.js, "lib/junit.jar": ZIP })).toMatchObject({ status: "graded", score: 0 });
});
