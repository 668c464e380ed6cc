import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../src/text/errors.js";
import { mazegrade } from "../support/cli.js";
import { grade, loadRubric } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const LEVEL = "#######\n#@O + #\n# O + #\n#     #\n#######\n";
const SHORTEST = "RRlldRR";
const OPEN_FIELD = [
  "#".repeat(30),
  `#@${" ".repeat(27)}#`,
  ...Array(12).fill(`#  O  O${" ".repeat(14)}+  +    #\n#${" ".repeat(28)}#`),
  "#".repeat(30),
].join("\n");

function rubricFor(level: string, keys = "") {
  const rubric = `extends: apples\n${keys}\ntests: [{ id: only, points: 10, maze: level.maz }]`;
  return join(scratch({ "rubric.yaml": rubric, "level.maz": level }), "rubric.yaml");
}

const solver = (lurd: string, after = "") => `export default function solve(maze) {
  for (const way of "${lurd.toLowerCase()}") maze[{ l: "moveLeft", u: "moveUp", r: "moveRight", d: "moveDown" }[way]]();
  ${after}
}`;

async function result(code: string, level = LEVEL, keys = "") {
  const [only] = (await grade({ "Solver.js": code }, rubricFor(level, keys))).tests;
  return { ...only, first: only.findings[0] };
}

test.each([
  ["the fewest moves", SHORTEST, 10, undefined, undefined],
  ["a bump into a wall, which is no move", `u${SHORTEST}`, 10, undefined, undefined],
  ["a detour", "RRlldudRR", 9.11, "extra-moves", 6],
  ["a step after the end", `${SHORTEST}l`, 9.5, "extra-moves", 8],
  ["one apple of two", "RR", 3, "stopped-early", undefined],
  ["an apple pushed past its place", "RRR", 0, "apple-stuck", 3],
  ["a blocked move on the way to no win", "lRR", 3, "blocked-move", 1],
  ["a push after the end", `${SHORTEST}R`, 3, "moved-after-done", 8],
])("%s gets its marks and its first cause", async (_, lurd, score, code, move) => {
  const { first, ...test } = await result(solver(lurd));
  expect([test.score, first?.code, first?.move]).toEqual([score, code, move]);
});

test("a stuck apple is drawn where it lies", async () => {
  const { first } = await result(solver("RRR"));
  expect(first.message).toBe("After move 3, the apple at row 1, column 5 can never be stored.");
  expect(first.drawing?.[2]).toMatch(/^1 # - - - @ ! #/);
});

test("a crash after the last push costs the marks for moves alone", async () => {
  expect(await result(solver(SHORTEST, "null.x;"))).toMatchObject({ score: 6, first: { code: "crashed", line: 3 } });
});

test("a search without end is told to remember what it has seen", async () => {
  const { first } = await result(solver("", "for (;;);"), LEVEL, "limits: { fuel: 100000 }");
  expect(first).toMatchObject({ code: "limit-exceeded", hint: expect.stringContaining("skip each position") });
});

test("an apple that starts in store earns nothing", async () => {
  expect((await result(solver(""), "######\n#@O+%#\n######")).score).toBe(0);
});

test("slackPercent forgives a few extra moves", async () => {
  const keys = "checks: [{ check: fewest-moves, slackPercent: 30 }]";
  const scores = await Promise.all(
    ["du", "dudu"].map(async (detour) => (await result(solver(detour + SHORTEST), LEVEL, keys)).score),
  );
  expect(scores).toEqual([10, 8.18]);
});

test.each([
  ["cannot be solved", "; Cornered\n#####\n#O@+#\n#####"],
  ["is for two players", "\n#######\n#@O+=&#\n#######"],
  ["already in store", "\n####\n#@%#\n####"],
  ["too hard", `\n${OPEN_FIELD}`],
])("a rubric is refused before anyone is graded if its level %s", SOAK, async (cause, level) => {
  const error = await loadRubric(rubricFor(level)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`level\\.maz:2: .*${cause}`));
});

test("run finds the rubric by the level, and says when no program could solve it", SOAK, async () => {
  const cwd = scratch({ "Solver.js": solver(SHORTEST), "level.maz": LEVEL, "cornered.maz": "#####\n#O@+#\n#####" });
  const solved = await mazegrade(["run", "Solver.js", "level.maz"], { cwd });
  expect([solved.exitCode, solved.stdout]).toEqual([0, expect.stringMatching(/Moved to row 2, column 3\n$/)]);
  expect((await mazegrade(["run", "Solver.js", "cornered.maz"], { cwd })).stderr).toContain("No program can solve");
});
