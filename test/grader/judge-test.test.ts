import { join } from "node:path";
import { expect, test } from "vitest";
import { textReport } from "../../src/reports/text.js";
import { grade, SAMPLE_MAZE } from "../support/grading.js";
import { scratch } from "../support/scratch.js";

/** The route is left, down, down to Haku. Yubaba stands above the start. */
const MAZE = "4\n-Y--\n-C--\n----\nH---\n";
const STEPS: Record<string, string> = {
  l: "m.moveLeft()",
  r: "m.moveRight()",
  u: "m.moveUp()",
  d: "m.moveDown()",
  "?": "m.isDone()",
  "!": "null.x",
  x: "process.exit(1)",
  o: "for (;;);",
};

async function gradeSteps(steps: string, keys = "", maze = MAZE) {
  const rubric = `extends: chihiro\n${keys}\ntests: [{ id: t, title: Solves it, points: 10, maze: m.txt }]`;
  const program = `export default (m) => {\n${[...steps].map((step) => `${STEPS[step]};\n`).join("")}}`;
  return grade({ "P6.js": program }, join(scratch({ "r.yaml": rubric, "m.txt": maze }), "r.yaml"));
}

test.each([
  ["l?d?d?", undefined, undefined],
  ["?l???d?d??x", undefined, undefined],
  ["", "stopped-early", undefined],
  ["l?d?x", "stopped-early", undefined],
  ["l?d?d", "missed-is-done", 3],
  ["ld?d?", "missed-is-done", 1],
  ["l?d", "missed-is-done", 2],
  ["ll", "missed-is-done", 1],
  ["l?d?dr", "missed-is-done", 3],
  ["l?d?d?r?", "moved-after-done", 4],
  ["l?d?d?d", "moved-after-done", 4],
  ["l?l", "left-maze", 2],
  ["u", "hit-yubaba", 1],
  ["d?l?d?", "wrong-route", 1],
  ["dld", "wrong-route", 1],
  ["r?!", "wrong-route", 1],
  ["l!", "crashed", undefined],
  ["l?d?d?!", "crashed", undefined],
  ["l?d?do", "limit-exceeded", undefined],
])("the first cause of %j is %s", async (steps, code, move) => {
  const [result] = (await gradeSteps(steps)).tests;
  expect([result.findings[0]?.code, result.findings[0]?.move, result.score]).toEqual([code, move, code ? 0 : 10]);
});

test.each([
  ["checks", "ldd", 6.67],
  ["checks", "l?d?", 3.33],
  ["checks", "", 0],
  ["progress", "l?d?", 5.56],
  ["progress", "l?d?d?", 10],
  ["progress", "x", 0],
])("partial credit by %s gives %j %d marks", async (mode, steps, score) => {
  expect((await gradeSteps(steps, `partialCredit: ${mode}`)).score).toBe(score);
});

test("weights share out a test's points", async () => {
  const keys = "partialCredit: checks\nchecks: [{ check: follows-route, weight: 3 }, asks-is-done]";
  expect((await gradeSteps("ldd", keys)).tests[0].parts).toEqual([
    { id: "follows-route", status: "passed", score: 7.5, maxScore: 7.5 },
    { id: "asks-is-done", status: "failed", score: 0, maxScore: 2.5 },
  ]);
});

test("a test whose prerequisite failed is skipped, and so is one that needs that", async () => {
  const tests = [
    "id: a, points: 1, maze: m.txt",
    "id: b, points: 1, checks: [compiles], needs: [a]",
    "id: c, points: 1, checks: [compiles], needs: [b]",
  ];
  const rubric = join(
    scratch({ "r.yaml": `extends: chihiro\ntests: [{ ${tests.join(" }, { ")} }]`, "m.txt": MAZE }),
    "r.yaml",
  );
  expect((await grade({ "P6.js": "export default () => {}" }, rubric)).tests.map(({ status }) => status)).toEqual([
    "failed",
    "skipped",
    "skipped",
  ]);
});

test("a failure reads as its cause, a drawing, the student's line and a hint", async () => {
  expect(
    textReport(await gradeSteps("l?l?l?l?u?", "", SAMPLE_MAZE)),
  ).toBe(`FAIL  t  Solves it                                                  0/10

  Move 5 left the route, in leg 2: down to the bottom row.
  From row 2, column 0 the route goes down, but your program moved up.

      0 1 2 3 4 5
    0 - - Y - - -      C  start
    1 ! Y - - - -      H  Haku
    2 < < < < C -      Y  Yubaba
    3 * - - - Y -      <  your moves
    4 - H - Y - -      !  where you went
    5 - - - - - -      *  where the route goes

  P6.js:10    m.moveUp();

  Hint: row numbers grow downwards, so the bottom row is getSize() - 1.

Score: 0/10
`);
});
