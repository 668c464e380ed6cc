import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTraceFile } from "../../src/disk/trace-file.js";
import { InputError } from "../../src/text/errors.js";
import { mazegrade } from "../support/cli.js";
import { SAMPLE_MAZE } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const KEPT = "test/stored/trace-v1.json";
const text = readFileSync(KEPT, "utf8");
const run = JSON.parse(text);
const read = (content: string | Uint8Array) => readTraceFile(join(scratch({ "t.json": content }), "t.json"));
const changed = (keys: object) => JSON.stringify({ ...run, ...keys });

test("a trace of version 1 still plays", async () => {
  const { stdout, exitCode } = await mazegrade(["replay", KEPT]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain("Moved to row 1, column 2\n");
  expect(stdout).toContain("P6.java:14    maze.moveUp();");
});

test("a trace reads the same after Windows has saved it", () => {
  expect(read(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"))).toEqual(run);
});

test("a trace whose finding waits for a person can be read back", () => {
  const findings = [{ code: "fewest-unknown", message: "Too hard to tell.", reviewOf: "fewest-moves" }];
  expect(read(changed({ findings })).findings).toEqual(findings);
});

test("a bare trace, and one with no maze, can be played and made into a page", SOAK, async () => {
  const bare = { sources: undefined, findings: undefined, route: undefined };
  const events = [{ kind: "print", stream: "out", text: "Tile (0, 0)\n" }];
  const cwd = scratch({
    bare: changed(bare),
    printed: changed({ ...bare, maze: undefined, events, ending: { kind: "returned" } }),
  });
  expect((await mazegrade(["replay", "bare"], { cwd })).stdout).toMatch(/End: Chihiro moved up/);
  expect((await mazegrade(["replay", "printed"], { cwd })).stdout).toBe("Tile (0, 0)\n\nEnd: the program finished.\n");
  expect((await mazegrade(["replay", "printed", "--format", "html"], { cwd })).stdout).toMatch(/^<!doctype html>/);
});

test.each([
  ["a maze", SAMPLE_MAZE, "this is not a trace"],
  ["a report", '{ "version": 1, "tests": [] }', "this is not a trace"],
  ["half a trace", text.slice(0, 900), "damaged or cut short"],
  ["a later version", changed({ version: 2 }), "needs a newer mazegrade"],
  ["an unknown event", changed({ events: [{ kind: "jump" }] }), "at events.0.kind"],
  ["an unknown call", changed({ events: [{ kind: "call", method: "fly" }] }), "events.0 calls fly"],
  ["a broken maze", changed({ maze: { ...run.maze, text: "2\nC-\n--\n" } }), "has no Haku"],
  ["calls without a maze", changed({ maze: undefined }), "calls but no maze"],
])("%s is refused with its cause", (_name, content, cause) => {
  expect(() => read(content)).toThrow(InputError);
  expect(() => read(content)).toThrow(cause);
});
