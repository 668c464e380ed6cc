import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { firstFinding, grade } from "./support/grading.js";
import { describeWith } from "./support/programs.js";

/** Each folder of test/courses is an assignment as some course sets it, with programs such as its students write. */
const CASES = [
  ["found-haku/right", 100],
  ["found-haku/never-asks", 10, { code: "missed-is-done", message: expect.stringContaining("calling foundHaku()") }],
  ["sensors/right", 20],
  [
    "sensors/does-not-look-right",
    10,
    { code: "hit-hazard", move: 2, line: 14, hint: expect.stringContaining("checkRight()") },
  ],
  ["boolean-moves/right", 20],
  ["boolean-moves/sticks-in-a-corner", 10, { code: "limit-exceeded", hint: expect.stringContaining("blocked") }],
  ["exit-at-goal/right", 20],
  ["exit-at-goal/one-across", 10, { code: "wrong-route", file: "P6.java", line: 17 }],
  ["recursive-solver/right", 30],
  ["recursive-solver/in-a-package", 30],
  ["recursive-solver/with-a-stack", 20, { code: "not-used", message: expect.stringContaining("recursion") }],
  ["recursive-solver/own-driver", 10, { code: "blocked-move", move: 3, file: "Maze.java", line: 30 }],
  ["shortest-path/right", 20],
  ["shortest-path/goes-through-walls", 0, { code: "blocked-move", move: 7, file: "ShortestPath.java", line: 20 }],
  [
    "shortest-path/another-method-name",
    0,
    { code: "compile-error", file: "Driver.java", source: expect.stringContaining(".find()") },
  ],
  ["robot-controller/right", 20],
  ["robot-controller/wrong-way-round", 10, { code: "hit-wall", file: "Controller.java", line: 12 }],
  ["karel/right", 20],
  ["karel/looks-once", 10, { code: "hit-wall", file: "MazeKarel.java", line: 10 }],
  ["micromouse/right", 10],
  ["micromouse/never-looks", 0, { code: "hit-wall", file: "Main.java", line: 7 }],
  ["search-in-python/right", 20, { message: expect.stringMatching(/PIL.Image.new.*costs nothing/s) }],
  ["search-in-python/swaps-rows-and-columns", 0, { code: "stopped-early" }],
  ["files-and-questions/right", 15],
  [
    "files-and-questions/never-closes",
    5,
    { code: "wrong-output", line: 26, message: expect.stringContaining("Line 2") },
  ],
];

describeWith("jdk", "other courses' assignments, from a rubric alone", () => {
  test.each(CASES)("%s gets %d", async (path, score, cause = undefined) => {
    const report = await grade(`test/courses/${path}`, `test/courses/${path.split("/")[0]}`);
    expect([report.status, report.score, firstFinding(report)]).toEqual([
      "graded",
      score,
      cause && expect.objectContaining(cause),
    ]);
  });
});

test("each course has a right program and a wrong one", () => {
  for (const course of readdirSync("test/courses")) {
    const own = CASES.filter(([path]) => path.startsWith(`${course}/`));
    expect([course, own.some(([, , cause]) => cause?.code), own.some(([, , cause]) => !cause?.code)]).toEqual([
      course,
      true,
      true,
    ]);
  }
});
