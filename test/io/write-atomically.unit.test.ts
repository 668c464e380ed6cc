import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { writeAtomically } from "../../src/io/write-atomically.js";
import { scratch } from "../support/scratch.js";

test("a pipe is written into, and stays a pipe", async () => {
  const pipe = join(scratch(), "pipe");
  await execa("mkfifo", [pipe]);
  const reader = execa("cat", [pipe], { timeout: 30_000 });
  writeAtomically(pipe, "report");
  expect((await reader).stdout).toBe("report");
  expect(lstatSync(pipe).isFIFO()).toBe(true);
});

test("a link is replaced, and the file that it led to is spared", () => {
  const folder = scratch({ "mine.txt": "Keep me" });
  symlinkSync("mine.txt", join(folder, "report.xml"));
  writeAtomically(join(folder, "report.xml"), "report");
  expect(["mine.txt", "report.xml"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
    "Keep me",
    "report",
  ]);
});
