import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { grade } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { resultOf, rubricWith, solverJava } from "../support/rubrics.js";

const HALTS = { grid: { blocked: "halt" } };

describe("provided files in JS and TS", () => {
  const KIT = {
    "kit/robot.js":
      "export class Robot {\n  constructor(maze) { this.maze = maze; }\n  go(way) { this.maze['move' + way](); }\n}",
    "kit/Driver.js": `import { Robot } from "./robot.js"; import { step } from "./Solver.js";
      export default (maze) => { const robot = new Robot(maze); while (!maze.isDone()) { const way = step(robot); if (way) robot.go(way.name); } };`,
  };
  const driven = (work) => resultOf(work, { ...HALTS, provided: Object.keys(KIT), main: "Driver" }, KIT);
  const RIGHT = 'export function step(robot) { for (const way of ["Right", "Down", "Down", "Right"]) robot.go(way); }';

  test.each(["Solver.js", "Solver.mjs", "deep/down/Solver.ts"])("the driver starts %s", async (path) => {
    expect((await driven({ [path]: RIGHT })).status).toBe("passed");
  });

  test("a student's copy is replaced, wherever it is kept", async () => {
    const work = {
      "Solver.js": `import "./lib/robot.js";\n${RIGHT}`,
      "lib/robot.js": `${KIT["kit/robot.js"]} throw 1;`,
      "Driver.js": "throw 2;",
    };
    expect((await driven(work)).status).toBe("passed");
  });

  test.each([
    [
      "called into it",
      'export function step(robot) {\n  robot.go("Right");\n  robot.go("Right");\n}',
      { code: "hit-wall", line: 3 },
    ],
    [
      "returned to it",
      'export function step() {\n  [].sort();\n  return { name: "Down" };\n}',
      { code: "hit-wall", line: 3 },
    ],
    [
      "made it crash",
      'export function step(robot) {\n  robot.go("Home");\n}',
      { code: "crashed", line: 2, callers: undefined },
    ],
  ])("blame goes to the line that %s", async (_, text, cause) => {
    expect(await driven({ "Solver.js": text })).toMatchObject({ file: "Solver.js", ...cause });
  });

  test("a module of the student's own may have the same name", async () => {
    const work = {
      "Solver.js": `import { n } from "./lib/robot.js"; n();\n${RIGHT}`,
      "lib/robot.js": "export function n(maze, way, go) { return () => maze.move; }",
    };
    expect((await driven(work)).status).toBe("passed");
  });

  test("it can open the maze with no name, and a call of its that is refused gives no mark", async () => {
    const providing = (text) =>
      resultOf({ "Solver.js": RIGHT }, { provided: ["Driver.js"], main: "Driver" }, { "Driver.js": text });
    const walking =
      'import { step } from "./Solver.js"; const maze = new Maze(); step({ go: (way) => maze["move" + way]() });';
    expect((await providing(walking)).status).toBe("passed");
    expect(await providing("\nfetch();")).toMatchObject({
      status: "error",
      message: expect.stringContaining("Driver.js, line 2, uses fetch"),
    });
  });

  test("a missing export is explained, though no line of the student's has run", async () => {
    expect(await driven({ "Solver.js": "function step() {}" })).toMatchObject({
      file: undefined,
      hint: expect.stringMatching(/course's own code.*"export function"/),
    });
  });

  test("a step that never moves is not sent to look for a loop of its own", async () => {
    expect((await driven({ "Solver.js": "export function step() {}" })).hint).toContain("check that yours moves");
  });

  test("a provided file with bad syntax gives no mark", async () => {
    const result = await resultOf(
      { "Solver.js": RIGHT },
      { provided: ["Driver.js"], main: "Driver" },
      { "Driver.js": "\nlet let (" },
    );
    expect(result).toMatchObject({
      status: "error",
      score: null,
      message: expect.stringContaining("Driver.js, line 2"),
    });
  });

  test("with no Maze of ours, a student's own is theirs", async () => {
    const work = {
      "Solver.js": 'import { Maze } from "./Maze.js"; console.log(new Maze().moveLeft());',
      "Maze.js":
        'import { readFileSync } from "fs"; export class Maze { moveLeft() { return readFileSync(process.argv[2], "utf8") && "RDDR"; } }',
    };
    expect((await resultOf(work, { access: "file", answer: { as: "letters" } })).status).toBe("passed");
  });
});

describeWith("jdk", "provided files in Java", () => {
  const WRAPPER = `public class Maze {
    private final mazegrade.Maze real;
    public Maze(String name) { real = new mazegrade.Maze(name); }
    public void go(char way) { if (way == 'E') real.moveRight(); else if (way == 'S') real.moveDown(); else throw new IllegalArgumentException("way"); }
  }`;
  const going = (ways: string) =>
    solverJava(`Maze maze = new Maze(args[0]);\n${[...ways].map((way) => `maze.go('${way}');`).join("\n")}`);
  const wrapped = (work, text = WRAPPER) =>
    resultOf(work, { ...HALTS, provided: ["Maze.java"] }, { "Maze.java": text });

  test("the course's own Maze can wrap ours, and the student's line is blamed for a move and a crash", async () => {
    expect((await wrapped({ ...going("ESSE"), "Maze.java": "not Java" })).status).toBe("passed");
    expect(await wrapped(going("EE"))).toMatchObject({ code: "hit-wall", file: "Solver.java", line: 5 });
    expect(await wrapped(going("EX"))).toMatchObject({
      code: "crashed",
      file: "Solver.java",
      line: 5,
      callers: undefined,
    });
  });

  test("a hint names no method that the wrapper hides", async () => {
    const keys = { provided: ["Maze.java"], checks: ["stops-when-done"] };
    const hintWith = async (more) =>
      (await resultOf(going("ESSES"), { ...keys, ...more }, { "Maze.java": WRAPPER })).hint;
    expect(await hintWith({})).toMatch(/^once you are at the goal,/);
    expect(await hintWith({ aliases: { atExit: "isDone" } })).toMatch(/^once atExit\(\) is true,/);
  });

  test("it may be in a package that the student imports whole", async () => {
    const work = { "Solver.java": `import course.*; ${going("ESSE")["Solver.java"]}` };
    expect((await wrapped(work, `package course; ${WRAPPER}`)).status).toBe("passed");
  });

  describe.each(["", "package course;"])("provided with %j", (own) => {
    test.each([
      ["", undefined],
      ["package lab9;", "package lab9;"],
      ["package lab9; import course.Maze;", "package course;"],
      ["import kit.*;", "package kit;"],
    ])("it is found by a student who starts with %j", async (start, copy) => {
      const work = {
        "Solver.java": `${start} ${going("ESSE")["Solver.java"]}`,
        ...(copy && { "old/Maze.java": `${copy} public class Maze {}` }),
      };
      expect((await wrapped(work, `${own} ${WRAPPER}`)).status).toBe("passed");
    });
  });

  test("it can open the maze with no name", async () => {
    const work = solverJava('Maze maze = new Maze("fixed.txt"); for (char way : "ESSE".toCharArray()) maze.go(way);');
    expect((await wrapped(work, WRAPPER.replace("Maze(name)", "Maze()"))).status).toBe("passed");
  });

  test("a student who counts on what they added to their copy is told that it was replaced", async () => {
    const result = await wrapped(solverJava("new Maze(args[0]).show();"));
    expect(result.hint).toContain("The tests use the course's own Maze.java");
  });

  test("one that still reads the file itself gives no mark, and names its own line", async () => {
    const reading = WRAPPER.replace(
      "real = new",
      "try { new java.io.FileReader(name); } catch (Exception e) {} real = new",
    );
    expect(await wrapped(going("ESSE"), reading)).toMatchObject({
      status: "error",
      message: expect.stringContaining("Maze.java, line 3, uses"),
    });
  });

  test("a provided package shares our Maze with the student, whose own class of a provided name stays", async () => {
    const kit = {
      "Walker.java":
        "package kit; public class Walker { public Walker(Maze m) { m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight(); } }",
      "Cell.java": "public class Cell {}",
    };
    const work = {
      "Solver.java":
        "import kit.*; class Solver { public static void main(String[] a) { geo.Cell.own(); new Walker(new Maze(a[0])); } }",
      "geo/Cell.java": "package geo; public class Cell { public static void own() {} }",
    };
    expect((await resultOf(work, { provided: Object.keys(kit) }, kit)).status).toBe("passed");
  });

  describe("files with no package", () => {
    const KIT = {
      "Walker.java":
        "public class Walker { final Maze maze = new Maze(); public void go() { Side.right(maze); maze.moveDown(); } public void end() { maze.moveDown(); Side.right(maze); } }",
      "Side.java": "class Side { static void right(Maze maze) { maze.moveRight(); } }",
    };
    const COPIES = Object.fromEntries(
      Object.entries(KIT).map(([path, text]) => [`kit/${path}`, `package kit; ${text}`]),
    );
    const walk = (type: string) => `${type} w = new ${type}(); w.go(); w.end();`;
    const solver = (start: string, body: string) => ({ "Solver.java": `${start} ${solverJava(body)["Solver.java"]}` });
    const statusOf = async (work, kit = KIT, keys = {}) =>
      (await resultOf(work, { provided: Object.keys(kit), ...keys }, kit)).status;

    test.each([
      ["an import", { ...COPIES, ...solver("import kit.Walker;", walk("Walker")) }],
      ["an import, with no copies", solver("import kit.Walker;", walk("Walker"))],
      ["a full name", { ...COPIES, ...solver("", walk("kit.Walker")) }],
      [
        "a helper",
        {
          ...COPIES,
          ...solver("", "Help.run();"),
          "Help.java": `import kit.Walker; class Help { static void run() { ${walk("Walker")} } }`,
        },
      ],
    ])("stay together where %s looks for one", async (_, work) => expect(await statusOf(work)).toBe("passed"));

    test("replace a changed copy in another package", async () => {
      const changed = COPIES["kit/Walker.java"].replace("maze.moveDown(); }", "maze.moveDown(); end(); }");
      const work = {
        ...COPIES,
        "kit/Walker.java": changed,
        ...solver("package me; import kit.Walker;", "new Walker().go();"),
      };
      expect(await resultOf(work, { provided: Object.keys(KIT) }, KIT)).toMatchObject({ code: "stopped-early" });
    });

    test("keep a driver beside the base class whose fields it sets", async () => {
      const kit = {
        "Robot.java": `public abstract class Robot { Maze maze; public abstract void run(); public Maze maze() { return maze; } }`,
        "Driver.java":
          "public class Driver { public static void main(String[] a) { Robot r = new Solver(); r.maze = new Maze(); r.run(); } }",
      };
      const work = {
        "kit/Robot.java": `package kit; ${kit["Robot.java"]}`,
        "kit/Driver.java": `package kit; import me.Solver; ${kit["Driver.java"]}`,
        "me/Solver.java":
          "package me; import kit.Robot; public class Solver extends Robot { public void run() { maze().moveRight(); maze().moveDown(); maze().moveDown(); maze().moveRight(); } }",
      };
      expect(await statusOf(work, kit, { main: "Driver" })).toBe("passed");
    });

    test("give no mark for an error that no student's code can have caused", async () => {
      const kit = { ...KIT, "Side.java": KIT["Side.java"].replace("moveRight", "goRight") };
      expect(await statusOf(solver("", walk("Walker")), kit)).toBe("error");
    });
  });

  test("a class that a student declares does not draw the course's package to it", async () => {
    const kit = {
      "Driver.java":
        "package course; public class Driver { public static void main(String[] a) { new Cell(); student.Solver.run(new Maze()); } }",
      "Cell.java": "package course; class Cell {}",
    };
    const work = {
      "Solver.java":
        "package student; class Cell {} public class Solver { public static void run(Maze m) { new Cell(); m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight(); } }",
    };
    expect((await resultOf(work, { provided: Object.keys(kit), main: "Driver" }, kit)).status).toBe("passed");
  });

  test.each(["", "package me;"])(
    "a driver in a package reaches a student who starts with %j, and never names it",
    async (start) => {
      const kit = {
        "Driver.java":
          "package course; public class Driver { public static void main(String[] a) { Solver.run(new Maze()); } }",
      };
      const work = {
        "Solver.java": `${start} class Solver { static void run(Maze m) { m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight(); } }`,
      };
      expect((await resultOf(work, { provided: ["Driver.java"], main: "Driver" }, kit)).status).toBe("passed");
    },
  );

  test("the documented driver marks what a method returns, whatever it prints", async () => {
    const page = readFileSync("docs/input-and-output.md", "utf8");
    const kit = { "Driver.java": /```java\n(public class Driver[^`]*)/.exec(page)[1] };
    const keys = { access: "file", answer: { as: "letters", noWay: "null" }, files: ["Maze"], main: "Driver" };
    const statusOf = async (printed: string, returned: string) => {
      const text = `class Maze { Maze(String name) {} String solve() { System.out.println("${printed}"); return "${returned}"; } }`;
      return (await resultOf({ "Maze.java": text }, { ...keys, provided: ["Driver.java"] }, kit)).status;
    };
    expect([await statusOf("last = null", "RDDR"), await statusOf("RDDR", "")]).toEqual(["passed", "failed"]);
  });

  test("bad syntax in it gives no mark", async () => {
    expect(await wrapped(going("ESSE"), WRAPPER.replace("real;", "real"))).toMatchObject({
      status: "error",
      score: null,
    });
  });

  test("main may name the second required file, and a language with no such file is not taken", async () => {
    const rubric = rubricWith({ files: ["Solver", "Start"], main: "Start" });
    const start = "class Start { public static void main(String[] a) { Solver.run(new Maze(a[0])); } }";
    const solver =
      "class Solver { static void run(Maze m) { m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight(); } }";
    expect((await grade({ "Solver.java": solver, "Start.java": start }, rubric)).score).toBe(10);
    const inJs = await resultOf(
      { "Solver.js": "1;" },
      { provided: ["Start.java"], main: "Start" },
      { "Start.java": start },
    );
    expect(inJs).toMatchObject({ code: "missing-file", hint: expect.stringContaining("does not take JavaScript") });
  });
});
