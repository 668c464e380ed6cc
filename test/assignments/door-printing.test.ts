import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { submissionAt } from "../../src/disk/submissions.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import type { Report } from "../../src/grader/report.js";
import { printDoorMaze } from "../../src/maze-api/doors/maze-file.js";
import { printedText } from "../../src/maze-api/trace.js";
import { firstFinding, grade, loadRubric, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

/** A fixture's files, with some text changed in whichever of them has it. */
function changed(fixture: string, ...changes: [string | RegExp, string][]) {
  const folder = join("fixtures/door-maze", fixture);
  const files = readdirSync(folder)
    .filter((name) => name !== "expected.json")
    .map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  for (const [from, to] of changes) {
    const file = files.find(([, text]) => text.replace(from, to) !== text) ?? expect.fail(`No file has ${from}`);
    file[1] = file[1].replace(from, to);
  }
  return Object.fromEntries(files);
}

const ALL_RUN_PARTS = [
  "creates-objects",
  "odd-only",
  "prints-tiles",
  "prints-summary",
  "tile-format",
  "summary-format",
];

const lostParts = (report: Report) =>
  report.tests.flatMap(({ parts = [] }) =>
    parts.filter(({ status }) => status !== "passed").map(({ id, status }) => `${id} ${status}`),
  );

test.each([
  [
    "// Class Name: MGMain\n// @author student01\n// Date Created - 2 Feb\n// PURPOSE = to start\n// Attribute(s)\n// Methods: main",
    6,
  ],
  ["/** Class: MGMain | Name: student01   Date: 2/2/15\n * Purpose:\n *   Starts it.\n * Attributes: Methods: */", 5],
  ["/* Class:\n Name: Your Name Here\n Date: mm/dd/yyyy\n Purpose: ____\n Attributes:\n Methods: */", 2],
  ["/* Class: MGMain Name: student01 Date: 2015 Purpose: Starts it. Attributes: none Methods: main */", 6],
  [
    "// 1. Class: MGMain\n// 2) Name: student01\n// + Date: 2015\n// > Purpose: To start\n// Attributes/Methods: none",
    6,
  ],
  ["/* Class Name: MGMain\n Purpose: Prints the name: that is all\n Attributes and Methods: none */", 4],
  ["/* Class – MGMain\n Name - student01\n Date.....: 2015\n Purpose; To start\n --- Attributes ---\n [Methods] */", 6],
  [
    "/**\n * <strong>Class:</strong> {@code MGMain}\n║ Name of student: student01 ║\n * Created on: 2015\n * **Purpose:**\n * Runs the game: all of it\n * Attributes (private):\n * Public Methods: */",
    6,
  ],
  ["/* Class: MGMain   *\n * Name: <your name> *\n * **Date:** [Current Date]\n * Purpose: Insert purpose\n */", 1],
  ["/* Class MGMain\n Name-student01\n Date 2015\n Purpose-to start\n Attributes none\n Methods: main */", 6],
  ["/* Private attributes (constants): SIZE\n Helper methods: show\n Getter and setter methods: none */", 2],
  ["/* Due date: 2015\n File name: MGMain.ts */", 0],
  ["/* Purpose:\n Class-based model of the maze. */", 1],
  ["/* Purpose:\n Last modified by: student01 */", 0],
  ["// Name: YOUR_NAME\n// Date: Current Date", 0],
  ["// Class: MGMain\n// Purpose:\n\n// Starts here", 1],
  ["/* Class that has a Name, a Date, a Purpose, Attributes and Methods. */", 0],
  ['const text = "Class: A";\n// Class: MGMain\n// Name: student01', 0],
])("the header %j has %i of its labels", async (comment, count) => {
  const report = await grade(changed("correct-ts", [/\/\*\n \* Class: MGMain[\s\S]*?\*\//, comment]), "door-maze");
  expect(report.tests[0].score).toBeCloseTo((5 * (12 + count)) / 18);
});

test("the starter code earns its labels and its compiling, and no placeholder counts", async () => {
  const starter = Object.fromEntries(
    ["MGMain.ts", "GameController.ts", "GenericTile.ts"].map((name) => [
      name,
      readFileSync(`rubrics/starters/door-maze/${name}`),
    ]),
  );
  expect((await grade(starter, "door-maze")).tests.map(({ score }) => score)).toEqual([2.5, 5, 0, 0]);
});

test("a format finding names the requirement, points at the first wrong character, and draws the maze", async () => {
  const finding = firstFinding(await grade(changed("correct-ts", ["{x}, ", "{x},"]), "door-maze"));
  expect(finding?.message).toMatch(/^R2: .* line 1 of the output, character 9 should be a space, not "0"/);
  expect(finding?.drawing?.[2]).toBe(`${" ".repeat(17)}^`);
  expect(finding?.drawing).toContain("  +---+---+---+---+---+      S     Start");
});

test.each<[string, [string | RegExp, string], string[]]>([
  [
    "a debug line at the top level",
    ["export function main", 'console.log("Creating tile (0, 0)");\nexport function main'],
    [],
  ],
  [
    "a pause at the end",
    ["printSummary();\n}", 'printSummary();\n  prompt("Press Enter");\n  prompt("Really?");\n}'],
    [],
  ],
  ["a crash at the end", ["printSummary();\n}", "printSummary();\n  null.x;\n}"], []],
  [
    "so much debugging that the tiles are not kept",
    ["  new GameController", '  console.error("x".repeat(70_000));\n  new GameController'],
    ["odd-only", "prints-tiles", "prints-summary", "tile-format", "summary-format"].map((id) => `${id} review`),
  ],
  [
    "so much debugging that the summary at the next size is not kept",
    [
      "  new GameController(5)",
      '  const n = Number(prompt("n?"));\n  if (n > 6) console.error("x".repeat(64_000));\n  new GameController(n)',
    ],
    ["prints-summary review"],
  ],
  [
    "debugging after the summary that is not kept",
    ["printSummary();\n}", 'printSummary();\n  console.log("x".repeat(70_000));\n}'],
    [],
  ],
  [
    "an endless loop that prints",
    ["  new GameController", '  for (;;) console.log("x");\n  new GameController'],
    ALL_RUN_PARTS.map((id) => `${id} failed`),
  ],
  ["an even n rounded up", ['throw new Error("The size must be odd.")', "this.n = ++n"], []],
  [
    "a warning that stops nothing",
    ['throw new Error("The size must be odd.")', 'console.log("Even!")'],
    ["odd-only failed"],
  ],
  ["a size from the command line", ["(5)", "(Number(process.argv[2]))"], ALL_RUN_PARTS.map((id) => `${id} review`)],
  [
    "doors that are true or false",
    ['"L" : "U"', "true : false"],
    ["odd-only review", "prints-tiles review", "tile-format review"],
  ],
  [
    "doors that are not U or L",
    ['"L" : "U"', '"#" : "?"'],
    ["odd-only review", "prints-tiles failed", "tile-format failed"],
  ],
  ["an even n replaced by 5", ['throw new Error("The size must be odd.")', "this.n = n = 5"], []],
  [
    "a start from inside a function",
    ["printSummary();\n}", "printSummary();\n}\n(async () => { await main([]); })();"],
    [],
  ],
  [
    "a main that is another function's name",
    [/export function main([\s\S]*)/, "function start$1\nexport const main = start;\nmain([]);"],
    [],
  ],
  [
    "a self-test named main in another file",
    ["export class GenericTile", "function main() {}\nmain();\nexport class GenericTile"],
    [],
  ],
  ["a size as main's default", [/main\(.*\): void \{([\s\S]*)\(5\)/, "main(n = 5): void {$1(n)"], []],
  [
    "an extra line about Start's doors",
    ["printSummary();\n}", 'printSummary();\n  console.log("Start tile (0, 2) doors: (U, L, U, L)");\n}'],
    [],
  ],
  ["a cleared screen before the word Tile", ["`Tile", "`\\x1b[2JTile"], []],
  ["a word after Tile", ["`Tile (", "`Tile at (x="], ["tile-format failed"]],
  ["columns before rows", ["rows and columns", "columns and rows"], ["summary-format failed"]],
  ["no comma in Start", ["at (0, ", "at (0 "], ["summary-format failed"]],
  ["named axes", [/\((\S+x\}), /, "(x=$1, y="], ["tile-format failed"]],
  ["padded numbers", [/\((\S+x\}), /, "(  $1,    "], ["tile-format failed"]],
  ["no comma between the numbers", ["{x}, ", "{x} "], ["tile-format failed"]],
  ["doors on a line of their own", [") (N, S", ")\\n(N, S"], ["tile-format failed"]],
  ["a colour before the word Tile", ["`Tile", "`\\x1b[32mTile"], []],
  [
    "Start and Goal named together",
    [/Start is at (.*), and Goal is at/, "Start and Goal are at $1 and"],
    ["summary-format failed"],
  ],
  ["a size that is worked out", ["(5)", "(2 + 3)"], ["odd-only review"]],
  ["another size", ["(5)", "(3)"], ["prints-tiles failed", "prints-summary failed"]],
  ["rows counted from 1", ["{x}, ", "{x + 1}, "], ["prints-tiles failed"]],
  [
    "one tile in every place",
    ["() => new GenericTile())", "() => (globalThis.only ??= new GenericTile()))"],
    ["creates-objects failed"],
  ],
])("%s", async (_, change, lost) => {
  expect(lostParts(await grade(changed("correct-ts", change), "door-maze"))).toEqual(lost);
});

const TILE = "new GenericTile()";
test.each([
  [
    `const all = []; for (const x of xs) { const row = []; for (const y of xs) row.push(this.make()); all.push(row); } ${TILE};`,
    "passed",
  ],
  [`const all = new Array(n).fill(null).map(() => new Array(n).fill(${TILE}));`, "passed"],
  [`const all = [], names = ["N"]; for (const x of xs) for (const y of xs) all.push(${TILE});`, "review"],
  ['const Tile = require("./GenericTile"); const all = xs.map(() => xs.map(() => new Tile()));', "passed"],
  ['import Tile from "./GenericTile.js"; const all = xs.map(() => xs.map(() => new Tile()));', "passed"],
  ['import { GenericTile as T } from "./GenericTile.js"; const all = xs.map(() => xs.map(() => new T()));', "passed"],
  ['import Tile from "./Other.js"; const all = xs.map(() => xs.map(() => new Tile()));', "failed"],
])("the grid in %s is %s", async (text, status) => {
  const report = await grade({ ...changed("correct-ts"), "GameController.ts": text }, "door-maze");
  expect(report.tests[2].parts?.find(({ id }) => id === "creates-grid")?.status).toBe(status);
});

test("no-break spaces copied from the assignment cost the format marks only, and are named", async () => {
  const report = await grade(
    changed("correct-ts", ["{x}, ", "{x},\u00a0"], ["at (0, ", "at\u00a0(0,\u00a0"]),
    "door-maze",
  );
  expect(lostParts(report)).toEqual(["tile-format failed", "summary-format failed"]);
  expect(firstFinding(report)?.message).toContain("should be a space, not the special space");
});

test("a run that is stopped before it builds anything is not told to fill its array", async () => {
  const report = await grade(changed("correct-ts", ["(5)", '(fetch("size"))']), "door-maze");
  expect(new Set(report.tests.flatMap(({ findings }) => findings.map(({ code }) => code)))).toEqual(
    new Set(["forbidden"]),
  );
});

test.each([3, 9])("a maze of size %i has that one cause, and its Start and Goal are not blamed", async (size) => {
  const report = await grade(changed("correct-ts", ["(5)", `(${size})`]), "door-maze");
  expect(report.tests.flatMap(({ findings }) => findings)).toMatchObject([
    { code: "wrong-size", message: expect.stringContaining(`size ${size}, but the assignment asks for size 5`) },
  ]);
});

test.each([
  ["crashes", "if (n > 5) null.x;", "With n = 7, your program crashed"],
  ["never ends", "while (n > 5);", "With n = 7, your program did not end"],
])("a program that reads n and %s at 7 loses the summary, and is shown that run", async (_, fault, message) => {
  const reading = `const n = Number(prompt("n?")); console.log("Got", n); ${fault}\n  new GameController(n)`;
  const report = await grade(changed("correct-ts", ["new GameController(5)", reading]), "door-maze");
  expect(lostParts(report)).toEqual(["prints-summary failed"]);
  expect(firstFinding(report)?.message).toContain(message);
  expect(report.tests[3].output).toContain("Got 7");
});

test("a tile printed twice is not explained by a count that is right", async () => {
  const report = await grade(
    changed("correct-ts", ["printSummary();\n}", "printSummary();\n  new GameController(5).printSummary();\n}"]),
    "door-maze",
  );
  expect(firstFinding(report)?.message).toBe("R2: Tile (0, 0) is printed more than once.");
});

/** The correct program, printing this in place of its closing line. */
const closingWith = (template: string) => changed("correct-ts", [/`There are [^`]*`/, `\`${template}\``]);

test.each([
  ["There are 5 rows and columns in the Maze. Start is at (0, 2.5), and Goal is at (4, 2.5).", "(0, 2.5)"],
  ["There are 5 rows and columns in the Maze. Start is at (0, 2), and Goal is at (-4, 2).", "(-4, 2)"],
])("a fraction or a sign is part of the figure in %j", async (line, place) => {
  const report = await grade(closingWith(line), "door-maze");
  expect(lostParts(report)).toEqual(["prints-summary failed"]);
  expect(firstFinding(report)?.message).toContain(`puts it at ${place}`);
});

test.each(["The size of the maze is N.", "Rows: N, Columns: N.", "Number of rows and columns = N."])(
  "the size given as %j costs the format marks only",
  async (words) => {
    const files = changed("correct-ts", [
      /There are (\S+) rows and columns in the Maze\./,
      words.replace(/\bN\b/g, "$$1"),
    ]);
    expect(lostParts(await grade(files, "door-maze"))).toEqual(["summary-format failed"]);
  },
);

describeWith("jdk", "Java door mazes", () => {
  test("a correct submission gets 40 on 50 runs with different seeds", SOAK, async () => {
    const rubric = await loadRubric("door-maze");
    const outputs = new Set();
    for (let seed = 1; seed <= 50; seed++) {
      const submission = submissionAt("fixtures/door-maze/correct-reads-n");
      const { report, traces } = await gradeSubmission(submission, { ...rubric, seed }, { sandbox, final: true });
      expect(report.score).toBe(40);
      outputs.add(printedText(traces.get("execution")));
    }
    expect(outputs.size).toBe(50);
  });

  test("the instructor's standard input settles a program that asks something else", SOAK, async () => {
    const submission = { ...submissionAt("fixtures/door-maze/asks-file-or-random"), input: "r\n5" };
    expect(
      (await gradeSubmission(submission, await loadRubric("door-maze"), { sandbox, final: true })).report.score,
    ).toBe(40);
  });

  test("a stream may create the array", async () => {
    const rows = "java.util.stream.Stream.generate(() -> new GenericTile[n]).limit(n).toArray(GenericTile[][]::new)";
    expect((await grade(changed("correct-reads-n", ["new GenericTile[n][n]", rows]), "door-maze")).score).toBe(40);
  });

  test.each<[string, [string | RegExp, string][], string[]]>([
    [
      "a tile with a type parameter",
      [
        ["class GenericTile", "class GenericTile<T>"],
        ["GenericTile[n]", "GenericTile<?>[n]"],
      ],
      [],
    ],
    [
      "a tile that is an interface",
      [
        [
          "public class GenericTile",
          "public interface GenericTile { char door(int side); } class Plain implements GenericTile",
        ],
        ["public GenericTile()", "Plain()"],
        ["new GenericTile()", "new Plain()"],
      ],
      ["creates-objects review"],
    ],
    [
      "a list of lists",
      [
        ["GenericTile[][] tiles", "java.util.List<java.util.List<GenericTile>> tiles"],
        ["new GenericTile[n][n]", "new java.util.ArrayList<>()"],
        [
          "tiles[x][y] = new GenericTile()",
          "if (y == 0) tiles.add(new java.util.ArrayList<>()); tiles.get(x).add(new GenericTile())",
        ],
        ["tiles[x][y]", "tiles.get(x).get(y)"],
      ],
      ["creates-grid review"],
    ],
    [
      "one flat list",
      [
        ["GenericTile[][] tiles", "java.util.List<GenericTile> tiles"],
        ["new GenericTile[n][n]", "new java.util.ArrayList<>()"],
        ["tiles[x][y] = new GenericTile()", "tiles.add(new GenericTile())"],
        ["tiles[x][y]", "tiles.get(x * n + y)"],
      ],
      ["creates-grid failed"],
    ],
    [
      "a summary that says 5 whatever n was read",
      [[/There are " \+ n \+ "|There are %d/, 'There are " + 5 + "']],
      ["prints-summary failed"],
    ],
    [
      "a main class that is the controller",
      [
        ["class MGMain {", "class MGMain extends GameController { MGMain(int n) { super(n); }"],
        ["new GameController", "new MGMain"],
      ],
      ["main-creates review"],
    ],
  ])("%s", SOAK, async (_, changes, lost) => {
    expect(lostParts(await grade(changed("correct-reads-n", ...changes), "door-maze"))).toEqual(lost);
  });

  test("a tile is counted once, however many constructors it passes through", async () => {
    const files = changed(
      "correct-reads-n",
      [
        "public GenericTile() {",
        "public GenericTile() { this(1); } GenericTile(int depth) { this(new GenericTile(0L)); } " +
          "GenericTile(GenericTile spare) { this(0L); } GenericTile(long unused) {",
      ],
      ["= new GenericTile();", "= x + y < 3 ? new GenericTile() : tiles[0][0];"],
    );
    // Six tiles, each with a spare.
    expect(firstFinding(await grade(files, "door-maze"))?.message).toContain("only 12 GenericTile objects");
  });

  test.each(["java.awt.Color.RED", "new java.awt.Dimension(5, 5)"])("a tile may hold %s", async (value) => {
    const files = changed("correct-reads-n", ["private final char[]", `Object look = ${value}; private final char[]`]);
    expect((await grade(files, "door-maze")).score).toBe(40);
  });

  test.each([
    ["new java.awt.BorderLayout()", "uses-graphics", "uses java.awt.BorderLayout, which"],
    ["new java.awt.BasicStroke(5)", "uses-graphics", "uses java.awt.BasicStroke, which"],
    ["new java.awt.Frame()", "opens-dialog", "opens a window"],
  ])("a tile that holds %s is for review as %s", async (value, code, words) => {
    const files = changed("correct-reads-n", ["private final char[]", `Object look = ${value}; private final char[]`]);
    const report = await grade(files, "door-maze");
    expect([report.status, firstFinding(report)?.code]).toEqual(["review", code]);
    expect(firstFinding(report)?.message).toContain(words);
  });

  test("reading with System.console() is for review, with a way round it", async () => {
    const files = changed("correct-reads-n", ["in.nextInt()", "Integer.parseInt(System.console().readLine())"]);
    expect(firstFinding(await grade(files, "door-maze"))).toMatchObject({
      code: "needs-console",
      hint: expect.stringContaining("Scanner"),
    });
  });

  test("an odd check that is an assert is for review", async () => {
    const files = changed("correct-reads-n", ["if (n % 2 == 0", "assert n % 2 == 1; if (false"]);
    expect(lostParts(await grade(files, "door-maze"))).toEqual(["odd-only review"]);
  });

  test("so is a controller that a further class creates", async () => {
    const files = {
      ...changed("correct-fixed-n", ["new GameController(5)", "Game.start()"]),
      "Game.java": "class Game { static GameController start() { return new GameController(5); } }",
    };
    expect(lostParts(await grade(files, "door-maze"))).toEqual(["main-creates review"]);
  });

  test("a least size does not pass for an odd check", async () => {
    expect(lostParts(await grade(changed("correct-reads-n", ["n % 2 == 0", "n < 5"]), "door-maze"))).toEqual([
      "odd-only failed",
    ]);
  });

  test("nor does a greatest size", async () => {
    expect(lostParts(await grade(changed("correct-reads-n", ["n % 2 == 0", "n > 5"]), "door-maze"))).toEqual([
      "odd-only failed",
    ]);
  });

  test("a program that takes n from its command line is for review", async () => {
    const report = await grade(changed("correct-fixed-n", ["(5)", "(Integer.parseInt(args[0]))"]), "door-maze");
    expect([report.status, firstFinding(report)?.code]).toEqual(["review", "needs-arguments"]);
  });

  test("so is one that prints its usage instead of crashing", async () => {
    const usage = 'if (args.length < 1) { System.out.println("Usage: MGMain n"); return; }';
    const files = changed("correct-reads-n", ["int n = in.nextInt();", `${usage} int n = Integer.parseInt(args[0]);`]);
    expect(firstFinding(await grade(files, "door-maze"))?.code).toBe("needs-arguments");
  });

  test("a class of the student's own may be named Maze", SOAK, async () => {
    const files = {
      ...changed("correct-fixed-n", ["(5)", "(Maze.SIZE)"]),
      "Maze.java": "class Maze { static final int SIZE = 5; }",
    };
    expect((await grade(files, "door-maze")).score).toBe(40);
  });
});

test("without a full view, an agent may not ask about other tiles, and no maze may have a trap", async () => {
  const blind = join(scratch({ "r.yaml": "extends: door-agent\nfullView: false" }), "r.yaml");
  expect(firstFinding(await grade("fixtures/door-agent/shortest-way-ts", blind))?.code).toBe("bad-call");

  const locks = ["NSEW", "", "", "", "", "", "", "", ""];
  const trap = printDoorMaze({ width: 3, height: 3, locks, start: { row: 0, column: 1 }, goal: { row: 2, column: 1 } });
  const rubricWith = (fullView: boolean) =>
    join(
      scratch({
        "r.yaml": `extends: door-agent\nfullView: ${fullView}\ntests: [{ id: t, points: 1, maze: m.txt }]`,
        "m.txt": trap,
      }),
      "r.yaml",
    );
  await expect(loadRubric(rubricWith(false))).rejects.toThrow(/m\.txt:1: tile \(0, 0\) is a one-way trap/);
  expect((await loadRubric(rubricWith(true))).tests).toHaveLength(1);
});

test.each([
  [49, 6.08],
  [50, 0],
])("an agent that wastes %i turns before its one step to Goal earns %d of 10", async (wasted, score) => {
  const text = printDoorMaze({
    width: 3,
    height: 3,
    locks: Array(9).fill(""),
    start: { row: 0, column: 1 },
    goal: { row: 1, column: 1 },
  });
  const rubric = join(
    scratch({ "r.yaml": "extends: door-agent\ntests: [{ id: t, points: 10, maze: m.txt }]", "m.txt": text }),
    "r.yaml",
  );
  const agent = `export default (maze) => { for (let i = 0; i < ${wasted}; i++) maze.moveUp(); maze.moveDown(); }`;
  expect((await grade({ "Agent.js": agent }, rubric)).score).toBe(score);
});

test("an agent that ends before Goal is shown its first blocked move, unless it crashed", async () => {
  const { tests } = await grade("fixtures/door-agent/ignores-one-way-doors", "door-agent");
  const findings = tests.find(({ status }) => status === "failed")?.findings ?? [];
  expect(findings.map(({ code }) => code)).toEqual(["blocked-move", "stopped-early"]);
  expect(findings[0].message).toMatch(/^Move \d+, \w+ from tile \(\d, \d\), was blocked by its locked door [NSEW]\.$/);

  const afterMovingUp = async (rest: string) =>
    firstFinding(await grade({ "Agent.js": `export default (maze) => { maze.moveUp(); ${rest} }` }, "door-agent"));
  expect(await afterMovingUp("maze.moveUp();")).toMatchObject({ move: 1, message: expect.stringContaining("border") });
  expect((await afterMovingUp("null.x;"))?.code).toBe("crashed");
});

test("an agent that crashes on Goal keeps its marks, and is told", async () => {
  const solver = readFileSync("fixtures/door-agent/shortest-way-ts/Agent.ts", "utf8");
  const files = {
    "way.ts": solver,
    "Agent.ts": 'import solve from "./way"; export default (maze) => { solve(maze); null.x; }',
  };
  const { score, tests } = await grade(files, "door-agent");
  expect([score, tests[1].findings[0]?.code]).toEqual([100, "crashed"]);
});
