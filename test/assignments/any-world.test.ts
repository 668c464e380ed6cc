import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { submissionAt } from "../../src/disk/submissions.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import { studentView } from "../../src/grader/student-view.js";
import { MOVE_METHODS } from "../../src/maze-api/api.js";
import { makeGridMaze } from "../../src/maze-api/grid/tools.js";
import { solutionOf } from "../../src/maze-api/maze-tools.js";
import { lettersOf } from "../../src/maze-api/position.js";
import { htmlReport } from "../../src/reports/html.js";
import { textReport } from "../../src/reports/text.js";
import { loadRubric, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { refusalOf, resultOf, rubricWith, solverJava } from "../support/rubrics.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const SAMPLES = {
  chihiro: "chihiro/Maze1.txt",
  doors: "door-agent/Doors2.txt",
  apples: "apples/puzzle1.maz",
  grid: "wall-follower/Walls2.txt",
};
const solver = (body: string) => ({ "Solver.js": `export default function solve(maze) {\n${body}\n}` });
const PRINTED = { access: "file", answer: { as: "letters", noWay: "No path" } };

describe.each(Object.entries(SAMPLES))("in the world %s", (world, sample) => {
  const text = readFileSync(`mazes/${sample}`, "utf8");
  const { moves } = solutionOf({ world, name: "", text });
  const walking = (way, ask = "atEnd") =>
    solver(way.map((one) => `maze.${MOVE_METHODS[one]}(); maze.${ask}();`).join("\n"));
  const judged = (work, check: string, keys: object = { aliases: { atEnd: "isDone" } }) =>
    resultOf(
      work,
      { world, reference: "Reference.js", checks: [check], ...keys },
      { "maze.txt": text, "Reference.js": Object.values(keys.access ? printing(moves) : walking(moves))[0] },
    );
  const printing = (way) => ({ "Solver.js": `console.log("${lettersOf(way)}");` });

  test.each(["reaches-goal", "few-turns", "follows-route", "stops-when-done"])(
    "%s judges a walk and a printed way",
    async (check) => {
      expect((await judged(walking(moves), check)).status).toBe("passed");
      expect(await judged(walking(moves.slice(0, -1)), check)).toMatchObject({
        status: "failed",
        code: "stopped-early",
      });
      expect((await judged(printing(moves), check, PRINTED)).status).toBe("passed");
      expect(await judged(printing(moves.slice(0, -1)), check, PRINTED)).toMatchObject({
        status: "failed",
        code: "stopped-early",
      });
    },
  );

  test("asks-is-done hears the course's name, and uses it", async () => {
    expect((await judged(walking(moves), "asks-is-done")).status).toBe("passed");
    const result = await judged(walking(moves, "getRow"), "asks-is-done");
    expect([result.message, result.hint].map((words) => [words.includes("atEnd()"), words.includes("isDone")])).toEqual(
      [
        [true, false],
        [true, false],
      ],
    );
  });
});

test("a route's legs end where a move is blocked, and blocked tries are no part of it", async () => {
  const keys = {
    route: ["right", "down", "right"].map((way) => ({ name: way, repeat: [way] })),
    checks: ["follows-route"],
  };
  const work = solver("while (maze.moveRight()); while (maze.moveDown()); maze.moveLeft(); maze.moveRight();");
  expect((await resultOf(work, keys)).status).toBe("passed");
  expect(
    await resultOf(solver("maze.moveUp(); maze.moveRight(); maze.moveDown(); maze.moveRight();"), keys),
  ).toMatchObject({ code: "wrong-route", move: 4 });
});

test("few-turns counts blocked tries and not turns on the spot, and has no limit unless one is given", async () => {
  const way = "maze.moveRight(); maze.moveDown(); maze.moveDown(); maze.moveRight();";
  const keys = { grid: { heading: "up" }, checks: ["few-turns"], partialCredit: "checks" };
  expect((await resultOf(solver(`maze.turnLeft(); ${way}`), keys)).score).toBe(10);
  expect((await resultOf(solver(`for (let n = 0; n < 96; n++) maze.moveUp(); ${way}`), keys)).score).toBe(0.4);
});

test("the maze that exits at the goal ends an endless loop there, with no question owed", async () => {
  const work = solver("while (true) { if (!maze.moveDown()) maze.moveRight(); maze.isDone(); }");
  const keys = { grid: { atGoal: "exit" }, checks: ["reaches-goal", "stops-when-done", "asks-is-done"] };
  expect(await resultOf(work, keys)).toMatchObject({ status: "passed", findings: [] });
});

describe("a maze with no way", () => {
  const shut = (work, keys = {}) =>
    resultOf(
      work,
      { tests: [{ id: "shut", points: 1, maze: "maze.txt", unsolvable: true }], ...keys },
      { "maze.txt": "S.#G" },
    );

  test.each([
    ["maze.moveRight(); maze.moveRight();", {}, "passed", undefined],
    ["maze.moveRight(); maze.moveRight();", { grid: { blocked: "halt" } }, "failed", "hit-wall"],
    ["while (!maze.isDone()) maze.moveRight();", {}, "failed", "limit-exceeded"],
    ['console.log("No path")', PRINTED, "passed", undefined],
    ['console.log("RRR")', PRINTED, "failed", "has-no-way"],
    ['console.log("RR\\nNo path")', PRINTED, "review", "unclear-answer"],
  ])("%s with %j", async (body, keys, status, code) => {
    const result = await shut(solver(body), keys);
    expect([result.status, result.code]).toEqual([status, code]);
  });
});

test("a list that keeps a dead end beside the start goes to a person, who is told where it jumps", async () => {
  const work = { "Solver.js": 'console.log("(0,0) (0,1) (1,0) (2,0) (2,1)");' };
  expect(await resultOf(work, { access: "file", answer: { as: "cells" } }, { "maze.txt": "S.\n.#\n.G" })).toMatchObject(
    {
      status: "review",
      message: expect.stringMatching(/^Step 2 of the way that you printed jumps/),
    },
  );
});

test("a printed way is not forgiven a step into a wall, though a walker that is told may go on", async () => {
  expect(await resultOf({ "Solver.js": 'console.log("RRDDR");' }, PRINTED)).toMatchObject({
    status: "failed",
    code: "blocked-move",
    move: 2,
    line: 1,
  });
});

test.each([
  ["letters", "nullRDDR", "review"],
  ["letters", "right 1\\ndown 2\\nright 1", "review"],
  ["cells", "0-0 0-1 1-1 2-1 2-2", "review"],
  ["letters", "nullRDDD", "failed"],
])("%s such as %j, in a form that we are not sure of, never fail if they are right", async (form, text, status) => {
  const result = await resultOf({ "Solver.js": `console.log("${text}");` }, { access: "file", answer: { as: form } });
  expect(result.status).toBe(status);
});

test("a banner does not keep solve from being called, and debugging on standard error costs nothing", async () => {
  const work = {
    "Solver.js":
      'console.log("Solver 1.0"); console.error("x".repeat(99999)); export function solve() { console.log("RDDR"); }',
  };
  expect((await resultOf(work, PRINTED)).status).toBe("passed");
});

test("a student who calls a method that is not offered is told which are", async () => {
  const result = await resultOf(solver("maze.moveRight();"), { aliases: { east: "moveRight" }, methods: ["east"] });
  expect(result.hint).toBe(
    "line 2 of Solver.js uses moveRight, which this assignment's Maze does not have. It has east.",
  );
});

test("the maze can come on standard input, before the test's own", async () => {
  const work = {
    "Solver.js": 'console.log(require("fs").readFileSync(0, "utf8") === "S.#\\n#..\\n#.G\\nmore\\n" ? "RDDR" : "L");',
  };
  const tests = [{ id: "one", points: 1, maze: "maze.txt", input: "more" }];
  expect((await resultOf(work, { ...PRINTED, access: "input", tests })).status).toBe("passed");
});

test("nothing that is read in a hidden test reaches the student, even by way of a file", async () => {
  const hidden = {
    points: 1,
    stage: "final",
    args: ["SECRET-argument"],
    input: "SECRET-input",
    inputFiles: ["SECRET.txt"],
  };
  const tests = [
    { id: "way", maze: "SECRET-maze.txt", ...hidden },
    { id: "text", checks: [{ check: "prints", text: "SECRET-output" }], ...hidden },
    { id: "shown", points: 1, maze: "maze.txt" },
  ];
  const rubric = await loadRubric(
    rubricWith({ ...PRINTED, tests }, { "SECRET.txt": "SECRET-file", "SECRET-maze.txt": "S.-.-.-.-.G" }),
  );
  const thief = `const fs = require("fs");
    const loot = process.argv + fs.readdirSync("/").map((name) => name === "tmp" ? "" : name + fs.readFileSync(name, "utf8"));
    fs.writeFileSync("loot", loot); console.log(loot); throw new Error(loot);`;
  const graded = await gradeSubmission(submissionAt(scratch({ "Solver.js": thief })), rubric, { sandbox, final: true });
  const all = (view) =>
    JSON.stringify([view.report, view.rawReport]) + textReport(view.report) + htmlReport(view, rubric);
  expect(all(graded)).toMatch(/SECRET-file/);
  expect(all(await studentView(graded, rubric, { sandbox }))).not.toMatch(/SECRET|S\.-\.-/);
});

describeWith("jdk", "a large grid", () => {
  test("the usual limits grow with it, and isWall is answered rightly inside the maze and outside", SOAK, async () => {
    const text = makeGridMaze({ width: 300, height: 200, seed: 1, kind: "perfect" });
    const work = solverJava(`Maze maze = new Maze(args[0]); int walls = 0;
      for (int pass = 0; pass < 4; pass++) for (int r = -1; r <= 200; r++) for (int c = -1; c <= 300; c++) if (maze.isWall(r, c)) walls += r * c % 7;
      System.out.println(walls);
      for (; !maze.isDone(); maze.moveForward()) for (maze.turnLeft(); !maze.frontIsClear(); ) maze.turnRight();`);
    const rows = text.split("\n");
    let walls = 0;
    for (let r = -1; r <= 200; r++)
      for (let c = -1; c <= 300; c++) if ((rows[r]?.[c] ?? "#") === "#") walls += 4 * ((r * c) % 7);
    const result = await resultOf(work, { fullView: true, grid: { heading: "up" } }, { "maze.txt": text });
    expect(result).toMatchObject({ status: "passed", output: `${walls}` });
  });
});

const one = (keys: object) => ({ tests: [{ id: "one", points: 1, maze: "maze.txt", ...keys }] });

test.each([
  [{ world: "chihiro", grid: {} }, '"grid" needs "world: grid"'],
  [{ grid: { cells: { "##": "wall" } } }, '"##" is not one character'],
  [{ grid: { cells: { "#": "rock" } } }, "must be open, wall, hazard, start or goal"],
  [{ grid: { header: ["width"] } }, "must be [size], [width, height] or [height, width]"],
  [{ grid: { headding: "up" } }, 'Did you mean "heading"?'],
  [{ aliases: { isDone: "atExit" } }, "Your own name comes first"],
  [{ aliases: { atExit: "isdone" } }, 'Did you mean "isDone"?'],
  [{ aliases: { "atExit()": "isDone" } }, "cannot be the name of a method"],
  [{ aliases: { wait: "isDone" } }, "cannot be the name of a method"],
  [{ methods: ["moveForward"] }, 'only with other options, such as "fullView" or a "heading"'],
  [{ methods: ["isDone"] }, "has no move"],
  [{ methods: ["moveUp"], checks: ["asks-is-done"] }, 'needs isDone among the "methods"'],
  [{ ...PRINTED, checks: ["asks-is-done"] }, "the program gets no Maze to ask"],
  [{ checks: ["stores-apples"] }, "no other has any to store. Use reaches-goal."],
  [{ ...PRINTED, aliases: { atExit: "isDone" } }, "gets no Maze"],
  [{ answer: { as: "cells" } }, 'Add "access: file"'],
  [{ access: "file" }, 'needs an "answer"'],
  [{ access: "file", world: undefined }, 'must name its "world"'],
  [{ access: "file", answer: { as: "letters", mark: "x" } }, 'only for "as: drawing"'],
  [{ access: "file", answer: { as: "drawing", mark: "." } }, "is a symbol of maze.txt"],
  [{ access: "file", answer: { as: "drawing" }, world: "doors" }, "cannot be drawn"],
  [{ access: "file", answer: { as: "cells" }, ...one({ unsolvable: true }) }, 'needs a "noWay"'],
  [{ provided: ["maze.txt"] }, "is not source code"],
  [{ provided: ["Solver.js"] }, 'goes under "starters"'],
  [{ provided: ["Drivers.js"] }, 'Did you mean "Driver.js"?'],
  [{ provided: ["Driver.js"], main: "driver" }, 'Did you mean "Driver"?'],
  [{ provided: ["Driver.js"], main: "Driver", languages: ["java"] }, "cannot start a program in java"],
  [one({ inputFiles: ["maze.txt"] }), "another file named maze.txt"],
  [one({ maze: undefined, input: "5", checks: ["compiles"] }), "no check that would use it"],
  [one({ checks: [{ check: "prints", text: "x".repeat(70_000) }] }), 'Raise "outputCharacters"'],
  [one({ output: "5" }), "check: prints"],
  [one({ hidden: true }), "stage: final"],
  [{ header: ["size"] }, 'It belongs under "grid"'],
  [{ grid: { cells: { wall: "X" } } }, "The symbol comes first"],
  [one({ checks: ["prints"] }), 'either "text" or "file"'],
])("%j is refused with its line", async (keys, cause) => {
  const refusal = await refusalOf(keys, { "Driver.js": "1;", "Solver.js": "1;" });
  expect(refusal).toMatch(/^InputError mazegrade\.yaml:\d+: /);
  expect(refusal).toContain(cause);
});

test.each([
  [
    {},
    "S.#\n##G",
    'maze.txt:2: there is no way from the start to the goal. If that is what the test is about, give it "unsolvable: true".',
  ],
  [
    one({ unsolvable: true }),
    "\nS.G",
    'maze.txt:2: the test "one" calls this maze unsolvable, but it has a way of 2 moves: RR',
  ],
  [
    { checks: [{ check: "reaches-goal", turnLimit: 1 }] },
    "S.G",
    "maze.txt:1: the shortest way takes 2 moves, and the limit is 1",
  ],
  [
    one({ moves: "DR", checks: ["follows-route"] }),
    "S.G\n.#.",
    "maze.txt:2: the route cannot go right from row 1, column 0",
  ],
  [
    one({ moves: "R", checks: ["follows-route"] }),
    "S.G",
    "maze.txt:1: the route ends before reaching the goal, at row 0, column 1",
  ],
])("with %j, the maze %j is refused", async (keys, text, cause) => {
  expect(await refusalOf(keys, { "maze.txt": text })).toBe(`InputError ${cause}`);
});

test.each(["#", "*"])("a bare %s among the cells is named as the cause", async (sign) => {
  const text = `world: grid\ngrid:\n  cells: { S: start, ${sign}: wall }\nfiles: [Solver]\n`;
  expect(await refusalOf({}, { "mazegrade.yaml": text })).toContain(
    `mazegrade.yaml:3: put the symbol ${sign} in quotes`,
  );
});

test("arguments, input and output stay as they were typed, though YAML would read numbers", async () => {
  const check = "{ check: prints, text: 0110 }";
  const text = `files: [Solver]\ntests: [{ id: a, points: 1, args: [007, 1.50, true], input: 1e3, checks: [${check}] }]`;
  const work = { "Solver.js": 'console.log(process.argv.slice(2) + prompt() === "007,1.50,true1e3" && "0110");' };
  expect((await resultOf(work, {}, { "mazegrade.yaml": text })).status).toBe("passed");
});
