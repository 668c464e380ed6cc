import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { walkOf } from "../../src/maze-api/replay.js";
import { limitsWith } from "../../src/sandbox/limits.js";
import { packTrace, unpackTrace } from "../../src/sandbox/packed-trace.js";
import { fileWith } from "../support/course.js";
import { CORRECT, firstFinding, grade, SAMPLE_MAZE } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { javaMain, jsSolve, requestFor, runFiles } from "../support/running.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const afterEachMove = (language: "java" | "js", code: string, before = "") => ({
  [`P6.${language}`]: CORRECT[language]
    .replace(/maze\.move\w+\(\);/g, `$& ${code}`)
    .replace(/(int|const) last/, `${before} $&`),
});
const endingOf = async (files: Record<string, string>, limits = {}) =>
  (await runFiles(files, requestFor(undefined, limits))).ending;
const LARGE = fileWith(
  `extends: chihiro\ntests: [{ id: large, points: 1, maze: ${fileWith(readFileSync("mazes/chihiro/Maze9.txt"), "large.txt")} }]`,
  "r.yaml",
);

function limitsOf(language: "java" | "js", wrap: (body: string) => Record<string, string>, int: string) {
  const count = (turns: number) => `for (${int} turn = 0; turn < ${turns}; turn++);`;
  const print = language === "java" ? "System.out.print" : "process.stdout.write";

  test("a program that redraws the large maze after each move, cell by cell, passes", SOAK, async () => {
    const redraw = `for (${int} r = 0; r < maze.getHeight(); r++) for (${int} c = 0; c < maze.getWidth(); c++)
      ${print}(r == maze.getRow() && c == maze.getColumn() ? "C" : "-");`;
    expect((await grade(afterEachMove(language, redraw), LARGE)).score).toBe(1);
  });

  test("fuel and calls start afresh at each new move, unless the rubric sets them", SOAK, async () => {
    const busy = afterEachMove(language, `for (${int} turn = 0; turn < 400; turn++) maze.getRow();`);
    expect(await endingOf(busy, { fuel: 80_000, calls: 1000 })).toEqual({ kind: "returned" });
    expect(await endingOf(busy, limitsWith({ fuel: 80_000 }))).toMatchObject({ limit: "fuel" });
    expect(await endingOf(busy, limitsWith({ calls: 1000 }))).toMatchObject({ limit: "calls" });
  });

  test("pacing earns nothing, and a whole run has a limit too", SOAK, async () => {
    const pacing = wrap(`while (true) { maze.moveLeft(); ${count(4000)} maze.moveRight(); }`);
    expect(await endingOf(pacing, { fuel: 100_000 })).toMatchObject({ limit: "fuel" });
    const slow = afterEachMove(language, count(9000));
    expect(await endingOf(slow, { fuel: 120_000, fuelInAll: 200_000 })).toMatchObject({ limit: "fuel-in-all" });
  });

  test("a polling loop leaves a short trace of few objects, which still has every move and isDone()", async () => {
    const body = "for (;;) { maze.getColumn(); maze.getRow(); }";
    const first = `for (${int} turn = 0; turn < 9000; turn++) maze.getRow(); maze.moveLeft(); maze.getRow(); maze.isDone();`;
    const { output: _, ...trace } = await runFiles(wrap(first + body));
    expect(trace.ending).toMatchObject({ limit: "calls" });
    expect(trace.events.length).toBeLessThan(5_010);
    expect(trace.events.length + (trace.callsLeftOut ?? 0)).toBe(109_002);
    expect(new Set(trace.events).size).toBeLessThan(10);
    expect(walkOf(trace).moves).toMatchObject([{ asked: true }]);
    expect(unpackTrace(JSON.parse(JSON.stringify(packTrace(trace))), trace.maze)).toEqual(trace);
  });
}

/** A hundredth of the usual, which only makes the tests quick. */
const LITTLE = { libraryWork: 100_000 };

describe("in JS", () => {
  limitsOf("js", jsSolve, "let");

  test.each([
    "let a = []; for (;;) a = [...a, 1];",
    "const a = []; for (;;) a.unshift(1);",
    "const a = []; for (let i = 0; ; i++) if (!a.includes(i)) a.push(i);",
    "const a = []; for (;;) { a.push(1); JSON.stringify(a); }",
    "while (true) new Array(90000).fill(0);",
    'let path = ""; while (true) path += "left, ";',
  ])("work inside the engine ends %s", async (body) => {
    expect(await endingOf(jsSolve(body), LITTLE)).toMatchObject({ limit: "library", at: { line: 2 } });
  });

  test("a slow search of a list keeps its marks, and an endless append is ended as such", SOAK, async () => {
    const search = 'const seen = []; for (let i = 0; i < 5000; i++) if (!seen.includes("c" + i)) seen.push("c" + i);';
    expect((await grade(afterEachMove("js", "", search), LARGE)).score).toBe(1);
    expect(firstFinding(await grade(jsSolve('let path = ""; while (true) path += "L";')))).toMatchObject({
      message: expect.stringContaining("in an endless loop"),
      line: 2,
    });
  });

  test("a loop that is endless on one maze, and ends in its first turn on the rest, costs one test", SOAK, async () => {
    const loop = `"-".repeat(last > 4 ? 3e5 : 0).toUpperCase(); let path = "";
      do { path = (path + "L").toUpperCase(); } while (last === 4);\n"-".repeat(1e5).toUpperCase();`;
    const report = await grade({ "P6.js": CORRECT.js.replace(/last = .*/, `$&\n${loop}`) });
    expect(report.score).toBe(90);
    expect(firstFinding(report).message).toContain("in an endless loop");
  });
});

describeWith("jdk", "in Java", () => {
  limitsOf("java", (body) => javaMain(`Maze maze = new Maze(args[0]); ${body}`), "int");
  const LIST = "List<Integer> list = new ArrayList<>(); for (int i = 0; ; i++)";

  test.each([
    'String path = ""; while (true) path = "L".concat(path);',
    'String path = ""; while (true) path = String.format("%s%s", path, "L");',
    "StringBuilder path = new StringBuilder(); while (true) System.out.println(path.append(1));",
    "StringBuilder path = new StringBuilder(); while (true) path.insert(0, 1L);",
    `${LIST} list.add(0, i);`,
    `${LIST} if (!list.contains(i)) list.add(i);`,
    `${LIST} { list = new ArrayList<>(list); list.add(i); }`,
    `${LIST} { list.add(i); Collections.sort(list); }`,
    `${LIST} { list.add(i); String shown = "" + list; }`,
    "int[] all = {}; while (true) all = Arrays.copyOf(all, all.length + 1);",
    "long[] all = new long[9000]; while (true) Arrays.fill(all, 1L);",
    "while (true) { int[][] grid = new int[300][300]; }",
    'while (true) java.util.logging.Logger.getGlobal().info("again");',
  ])("work inside the JDK ends %s", SOAK, async (body) => {
    expect(await endingOf(javaMain(body), LITTLE)).toMatchObject({ limit: "library", at: { line: 3 } });
  });

  test("what is quick whatever the size costs nothing", async () => {
    const body = `List<Integer> stack = new ArrayList<>(), queue = new LinkedList<>(); Collection<Integer> seen = new HashSet<>(); StringBuilder path = new StringBuilder();
      for (int i = 0; i < 30000; i++) { stack.add(i); queue.add(i); path.append('L'); if (!seen.contains(i)) seen.add(i); stack.contains(0); }
      while (!stack.isEmpty()) { stack.get(stack.size() / 2); stack.remove(stack.size() - 1); queue.remove(0); path.deleteCharAt(path.length() - 1); }`;
    expect(await endingOf(javaMain(body), { libraryWork: 1 })).toEqual({ kind: "returned" });
  });

  test("a null in a counted call is still named by its variable", async () => {
    expect(await endingOf(javaMain("List<Long> path = null; path.add(0, 1L);"))).toMatchObject({
      error: expect.stringContaining('"path" is null'),
    });
  });

  test("a method that fitted without the counting still compiles", async () => {
    const body = `List<Integer> list = List.of(1); for (int i = 0; i < 1; i++) { ${"list.get(0);".repeat(2000)} }`;
    expect(await endingOf(javaMain(body))).toEqual({ kind: "returned" });
  });

  test.each([
    ["small big again", [1, 0, 1]],
    ["again small", [1, 1]],
  ])("a search that is too slow for the big maze, on the mazes %s, gets %j", async (order, scores) => {
    const plan = `String text = "-".repeat(1_000_000);
      for (int turn = 0; turn < (maze.getSize() == 6 ? 40000 : 400); turn++) String.valueOf(text);`;
    const tests = order.split(" ").map((id) => `{ id: ${id}, points: 1, maze: ${id}.txt }`);
    const mazes = { "small.txt": "2\nHC\n--\n", "big.txt": SAMPLE_MAZE, "again.txt": "3\nH-C\n---\n---\n" };
    const rubric = join(scratch({ "r.yaml": `extends: chihiro\ntests: [${tests}]`, ...mazes }), "r.yaml");
    expect((await grade(afterEachMove("java", "", plan), rubric)).tests.map(({ score }) => score)).toEqual(scores);
  });

  test(
    "a correct program that builds long texts by += keeps its marks, and an endless one is a mistake",
    SOAK,
    async () => {
      const board = '{ String board = ""; for (int cell = 0; cell < 2809; cell++) board += "-"; log += board; }';
      const long = 'String log = ""; for (int turn = 0; turn < 120000; turn++) log += "L";';
      expect((await grade(afterEachMove("java", board, long), LARGE)).score).toBe(1);
      const report = await grade(javaMain('String path = ""; while (true) path += "L";'));
      expect(report).toMatchObject({ status: "graded", score: 10 });
      expect(firstFinding(report)).toMatchObject({ code: "limit-exceeded", line: 3 });
    },
  );

  test("a loop that is endless on one maze, and ends in its first turn on the rest, costs one test", SOAK, async () => {
    const loop = 'while (true) {\nString rule = "-".repeat(20_000_000);\nif (last != 4) break; }';
    const report = await grade({ "P6.java": CORRECT.java.replace(/last = .*/, `$&\n${loop}`) });
    expect(report.score).toBe(90);
    expect(firstFinding(report).message).toContain("in an endless loop");
  });
});
