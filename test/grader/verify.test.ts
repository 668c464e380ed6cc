import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { verifyOnDisk } from "../../src/disk/rubrics.js";
import { mazeTestsOf } from "../../src/grader/rubric/rubric.js";
import { findableTests } from "../../src/grader/sweep.js";
import { ModelJudge, usualMistakesOf } from "../../src/grader/usual-mistakes.js";
import { shippedRubrics } from "../../src/io/package-paths.js";
import { solutionOf } from "../../src/maze-api/maze-tools.js";
import { specOf } from "../../src/maze-api/worlds.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT, grade, loadRubric, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { type Files, scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const ONE_EASY_MAZE = {
  "mazegrade.yaml": "extends: chihiro\ntests: [{ id: easy, points: 10, maze: m.txt }]",
  "m.txt": "3\nH-C\n---\n---\n",
};
const verify = async (rubric: string | Files) =>
  verifyOnDisk(await loadRubric(typeof rubric === "string" ? rubric : scratch(rubric)), sandbox);

describeWith("jdk", "verify", () => {
  test.each([...shippedRubrics(), "docs/clockwise"])("%s is sound, and has examples", SOAK, async (rubric) => {
    const { stdout, exitCode } = await mazegrade(["verify", rubric, "--format", "json"]);
    expect([exitCode, JSON.parse(stdout)]).toMatchObject([0, { status: "passed", problems: [], examples: { 0: {} } }]);
    expect(JSON.parse(stdout).warnings.join()).not.toContain("starter fails");
  });
});

test("a set of one easy maze fails, and is offered mazes that it lacks", SOAK, async () => {
  const { stdout, exitCode } = await mazegrade(["verify"], { cwd: scratch(ONE_EASY_MAZE) });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/leg 2: down to the bottom row\n {2}skipped +\. \| +NOT CAUGHT/);
  expect(stdout).toContain("This is the smallest:\n        2\n");
});

test("the mazes on offer, once added, make the set sound", SOAK, async () => {
  const verifyWith = (texts: string[]) => {
    const mazes = Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));
    const tests = Object.keys(mazes).map((maze) => ({ id: maze, points: 1, maze }));
    return verify({ ...mazes, "mazegrade.yaml": JSON.stringify({ extends: "chihiro", tests }) });
  };
  const withOffered = async (texts: string[]) => [
    ...new Set([
      ...texts,
      ...((await verifyWith(texts)).mistakes ?? []).flatMap(({ smallestMaze }) => smallestMaze ?? []),
    ]),
  ];
  // The first offers bring a new size, which a student could then take as fixed. The second mend that.
  expect((await verifyWith(await withOffered(await withOffered([ONE_EASY_MAZE["m.txt"]])))).status).toBe("passed");
});

test.each([
  [
    "leg 1",
    "moves before the edge test",
    (code: string) => code.replace(/while \((.*)\) \{\n(.*\n.*\n) {2}\}/, "do {\n$2} while ($1);"),
  ],
  ["leg 2", "one short", (code: string) => code.replace("getRow() < last", "getRow() < last - 1")],
  ["leg 3", "a fixed size of 5", (code: string) => code.replace("getColumn() < last", "getColumn() < 4")],
  [
    "leg 4",
    "isDone() ignored",
    (code: string) => code.replace("moveUp();\n    if (maze.isDone()) return;", "moveUp(); maze.isDone();"),
  ],
  ["leg 5", "one short", (code: string) => code.replace(/getColumn\(\) > 0(?![\s\S]*getColumn)/, "getColumn() > 1")],
])(
  "the model of %s, %s, fails just the tests that a real program with that mistake fails",
  SOAK,
  async (leg, title, spoil) => {
    const { mistakes = [] } = await verify({ "mazegrade.yaml": "extends: chihiro" });
    const failed = (await grade({ "P6.js": spoil(CORRECT.js) })).tests.filter(({ status }) => status === "failed");
    expect(failed.length).toBeGreaterThan(0);
    expect(mistakes.find((row) => row.stretch.startsWith(leg) && row.title === title)?.caughtBy).toEqual(
      failed.map(({ id }) => id),
    );
  },
);

test("a mistake that changes nothing is left out, as is one that the checks allow", SOAK, async () => {
  const titles = async (keys: string) =>
    (await verify({ "mazegrade.yaml": `extends: chihiro\n${keys}` })).mistakes?.map(
      ({ stretch, kind }) => `${stretch.slice(0, 5)} ${kind}`,
    );
  expect(await titles("")).toEqual(expect.arrayContaining(["leg 4 one-too-far", "leg 1 not-asked"]));
  expect(await titles("")).not.toContain("leg 5 one-too-far");
  expect(await titles("checks: [follows-route]")).not.toContain("leg 1 not-asked");
});

test("an example with other marks fails, and so does a final maze that students are given", SOAK, async () => {
  const example = await verify({
    "mazegrade.yaml": "extends: chihiro\nexamples: [{ path: a, score: 90 }]",
    "a/P6.js": CORRECT.js,
  });
  expect(example).toMatchObject({
    status: "failed",
    examples: [{ score: 100, expected: 90 }],
    warnings: [expect.stringContaining("ship with mazegrade"), expect.stringContaining("final maze of test8")],
  });
  const twice =
    "extends: chihiro\ntests: [{ id: a, points: 1, maze: m.txt }, { id: b, points: 1, maze: m.txt, stage: final }]";
  expect((await verify({ ...ONE_EASY_MAZE, "mazegrade.yaml": twice })).problems).toEqual([
    expect.stringContaining("same maze as a"),
  ]);
});

test("a reference that walks past Haku needs hakuAt", SOAK, async () => {
  const text = readFileSync("docs/clockwise/mazegrade.yaml", "utf8").replace(
    /^(hakuAt|starters).*|examples:[\s\S]*/gm,
    "",
  );
  const folder = scratch({
    "mazegrade.yaml": text.replace(/reference\.js|mazes\//g, (path) => join(resolve("docs/clockwise"), path)),
  });
  expect((await verify(folder)).problems).toEqual([expect.stringContaining('"hakuAt"')]);
});

/** A shipped rubric with other tests. Each maze is a shipped one, or else the text of one, which ends in an empty line if it has no way. */
function withMazes(name: string, visible: string[], final: string[] = [], keys = {}) {
  const texts = [...visible, ...final].map((one) =>
    one.includes("\n") ? one : readFileSync(join("mazes", name, one), "utf8"),
  );
  const tests = texts.map((_, index) => ({
    id: `t${index}`,
    points: 1,
    maze: `${index}.txt`,
    stage: index < visible.length ? "preliminary" : "final",
    unsolvable: texts[index].includes("\n\n") || undefined,
  }));
  return {
    ...Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text])),
    "mazegrade.yaml": JSON.stringify({ extends: name, tests, ...keys }),
  };
}

test.each([
  ["door-agent", "Doors1.txt", ["direction-forgotten", "depth-first", "fixed-size", "one-way", "border"], {}],
  ["door-agent", "Doors1.txt", ["dead-end"], { fullView: false, checks: ["reaches-goal"] }],
  ["apples", "puzzle1.maz", ["direction-forgotten", "apples-forgotten", "square-assumed"], {}],
  ["path-finder", "Paths1.txt", ["direction-forgotten", "way-assumed", "no-visited-set"], {}],
  ["wall-follower", "Walls1.txt", ["dead-end", "turns-when-blocked"], {}],
  ["snake", "Lawn2.txt", ["obstacle-missed", "goes-on"], {}],
])("%s with only %s misses %j, and the mazes on offer mend that", SOAK, async (name, maze, kinds, keys) => {
  const missedWith = async (mazes: string[]) => {
    const { status, mistakes } = await verify(withMazes(name, mazes, [], keys));
    const missed = mistakes.filter(({ caughtBy }) => caughtBy.length === 0);
    expect(status).toBe(missed.length > 0 ? "failed" : "passed");
    return missed;
  };
  const mazes = [maze];
  let missed = await missedWith(mazes);
  expect(missed.map(({ kind }) => kind)).toEqual(expect.arrayContaining(kinds));
  // A new maze can bring a new size or shape, and with it new mistakes.
  for (let round = 0; round < 4 && missed.length > 0; round++) {
    const spec = specOf(await loadRubric(name));
    const hasWay = (text: string) => solutionOf({ ...spec, name: "offer", text }).status === "solved";
    for (const text of new Set(missed.map(({ smallestMaze }) => smallestMaze)))
      mazes.push(hasWay(text) ? text : `${text}\n`);
    missed = await missedWith(mazes);
  }
  expect(missed).toEqual([]);
});

test.each([
  ["door-agent", "takes a one-way door both ways", "ignores-one-way-doors"],
  ["path-finder", "never goes up", "never-goes-up"],
  ["path-finder", "assumes that there is a way", "says-nothing-without-a-way"],
  ["apples", "remembers only the mouse's cell", "forgets-apples-in-key"],
  ["apples", "stops once one apple is stored", "one-apple-is-enough"],
  ["wall-follower", "moves on after arriving", "drives-past-the-goal"],
])("in %s, the model that %s fails just the tests that the program %s fails", SOAK, async (name, title, fixture) => {
  const rubric = await loadRubric(name);
  const model = usualMistakesOf(rubric)
    .flatMap(({ forms }) => forms)
    .find((form) => form.title === title);
  const judge = new ModelJudge(rubric);
  const { tests } = JSON.parse(readFileSync(join("fixtures", name, fixture, "expected.json"), "utf8"));
  expect(
    mazeTestsOf(rubric)
      .filter((one) => judge.catches(one, model))
      .map(({ id }) => id),
  ).toEqual(Object.keys(tests).filter((id) => tests[id].startsWith("failed")));
});

test("a mistake that the shape of the mazes rules out is noted with a maze, and fails nothing", SOAK, async () => {
  const walled = ["#####\n#S..#\n#.#.#\n#..G#\n#####\n"].map((rows) => `5 5\n${rows}`);
  const { mistakes, ruledOut } = await verify(withMazes("path-finder", walled));
  const kindsOf = (rows) => rows.map(({ kind }) => kind);
  expect(kindsOf(ruledOut)).toEqual(expect.arrayContaining(["square-assumed", "border"]));
  expect(kindsOf(mistakes)).not.toContain("border");
});

test("it does not say sound of what it did not try", SOAK, async () => {
  const noExamples = await mazegrade(["verify"], { cwd: scratch({ "mazegrade.yaml": "extends: door-agent" }) });
  const noMaze = await mazegrade(["verify", "test/courses/files-and-questions"]);
  for (const { exitCode, stdout } of [noExamples, noMaze])
    expect([exitCode, /sound/.test(stdout), /NOT TRIED/.test(stdout)]).toEqual([0, false, true]);
  expect(noMaze.stdout).toContain("No usual mistakes are known");
  const huge = `${["S".padEnd(400, "."), ...Array(398).fill(".".repeat(400)), "G".padStart(400, ".")].join("\n")}\n`;
  expect((await verify(withMazes("path-finder", ["Paths2.txt"], [`400 400\n${huge}`]))).untried).toContainEqual(
    expect.stringContaining("t1 are too large"),
  );
});

test.each([
  ["chihiro", "Maze1.txt", "Maze8.txt", "Maze7.txt"],
  ["door-agent", "Doors2.txt", "Doors1.txt", "Doors7.txt"],
  ["apples", "puzzle2.maz", "#####\n#@O+#\n#####\n", "puzzle7.maz"],
  ["path-finder", "Paths7.txt", "2 3\n.#G\nS..\n", "Paths6.txt"],
])(
  "in %s it warns of a final maze that the search could make, and new writes none",
  SOAK,
  async (name, visible, tiny, large) => {
    const cwd = scratch(withMazes(name, [visible], [tiny, large]));
    const warnings = (await verifyOnDisk(await loadRubric(cwd), sandbox)).warnings.filter((text) =>
      text.includes("search"),
    );
    expect(warnings).toEqual([expect.stringContaining("final maze of t1 ")]);
    expect((await mazegrade(["new", "own", "--from", ".", "--secret", "a"], { cwd })).exitCode).toBe(0);
    expect(await findableTests(await loadRubric(join(cwd, "own")), sandbox)).toEqual([]);
  },
);

test("it warns of an example with full marks that fails on a made-up maze", SOAK, async () => {
  const { warnings } = await verify({
    "mazegrade.yaml":
      "world: grid\nfiles: [P]\nchecks: [reaches-goal]\ntests: [{ id: a, points: 1, maze: a.txt }]\nexamples: [{ path: right, score: 1 }]",
    "a.txt": "S.##.\n#...#\n.#...\n....G\n",
    "right/P.js": "export default (maze) => { while (!maze.isDone()) maze.moveRight() || maze.moveDown(); };",
  });
  expect(warnings).toEqual([expect.stringContaining("right earns full marks, but fails on this made-up maze")]);
});

test(
  "a mistake that only a maze too large for its model might catch is not tried, and fails nothing",
  SOAK,
  async () => {
    const rows = [
      "S".padEnd(400, "."),
      ...Array(396).fill(".".repeat(400)),
      "##".padStart(400, "."),
      "#G".padStart(400, "."),
      ".".repeat(400),
    ];
    const { mistakes, untried } = await verify(
      withMazes("path-finder", ["Paths6.txt"], [`400 400\n${rows.join("\n")}\n`]),
    );
    expect(mistakes.map(({ title }) => title)).not.toContain("never goes left");
    expect(untried).toContainEqual(expect.stringContaining('"never goes left"'));
  },
);

test(
  "where no maze can be made up, what the mazes miss is not tried, and is not said to be ruled out",
  SOAK,
  async () => {
    const keys = { limits: { moves: 12 }, checks: [{ check: "reaches-goal", turnLimit: 12 }] };
    const { ruledOut, untried } = await verify(withMazes("wall-follower", ["Walls1.txt"], [], keys));
    expect([ruledOut, untried]).toEqual([
      [],
      expect.arrayContaining([expect.stringContaining("No maze like yours could be made")]),
    ]);
    const noMaze = await verify({
      "mazegrade.yaml": "extends: apples\ntests: [{ id: a, points: 1, checks: [compiles] }]",
    });
    expect(noMaze.untried).toContainEqual(expect.stringContaining("No usual mistakes"));
  },
);

test("new keeps what a tiny final maze caught", SOAK, async () => {
  const cwd = scratch(withMazes("path-finder", ["Paths6.txt"], ["2 3\nG#S\n...\n"]));
  const catchers = async (folder: string) =>
    (await verifyOnDisk(await loadRubric(folder), sandbox)).mistakes.find(({ title }) => title === "never goes left")
      ?.caughtBy;
  await mazegrade(["new", "own", "--from", ".", "--secret", "a"], { cwd });
  expect([await catchers(cwd), await catchers(join(cwd, "own"))]).toEqual([["t1"], ["t1"]]);
});

test("a rubric with a reference and no check of a walk is still verified", async () => {
  const rubric = "world: chihiro\nfiles: [P6]\nreference: P6.js\ntests: [{ id: a, points: 1, checks: [compiles] }]";
  expect(await verify({ "mazegrade.yaml": rubric, "P6.js": CORRECT.js })).toMatchObject({
    status: "passed",
    problems: [],
  });
});

test("a starter that crashes by itself is warned of, and an example that passes is told why its score differs", async () => {
  const solution = "export function solve(maze) { maze.moveRight(); }";
  const { warnings, examples } = await verify({
    "m.txt": "SG",
    "starter/Rover.js": "export function solve(maze) {\n  maze.goOn();\n}",
    "starter/Rover.ts": 'export function solve() { throw new Error("Not implemented"); }',
    "right/Rover.js": solution,
    "misnamed/rover.js": solution,
    "mazegrade.yaml": JSON.stringify({
      ...{
        world: "grid",
        files: ["Rover"],
        starters: ["starter/Rover.js", "starter/Rover.ts"],
        misnamedPenaltyPercent: 10,
      },
      tests: [
        { id: "maze", points: 80, maze: "m.txt", checks: ["reaches-goal"] },
        { id: "style", points: 20, manual: "Names" },
      ],
      examples: ["right", "misnamed"].map((path) => ({ path, score: 100 })),
    }),
  });
  expect(warnings.join().match(/The \w+ starter fails at [^,]+/g)).toEqual([
    "The JavaScript starter fails at Rover.js:2",
  ]);
  expect(examples.map(({ cause }) => cause)).toEqual([
    expect.stringMatching(/"score: 80".* without the marks that a person gives/),
    expect.stringMatching(/^Deducted 8: wrong file name.*rover\.js was graded as Rover\.js.* costs 10%/s),
  ]);
});
