import { describe, expect, test } from "vitest";
import { walkOf } from "../../src/maze-api/replay.js";
import type { MazeTrace } from "../../src/maze-api/trace.js";
import { packTrace } from "../../src/sandbox/packed-trace.js";
import { mazegrade } from "../support/cli.js";
import { describeWith } from "../support/programs.js";
import { javaMain, jsSolve, requestFor, runFiles } from "../support/running.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const OPEN_MAZE = "4\nH---\n----\n----\n---C\n";

/** Each move as its line and then its callers' lines, with the file where that is not P6. */
async function chains(files: Record<string, string>, limits = {}) {
  const trace = await runFiles(files, requestFor(OPEN_MAZE, limits));
  return walkOf(trace as MazeTrace).moves.map(({ at }) =>
    [at, ...(at?.callers ?? [])].map((site) => `${site?.file}:${site?.line}`.replace(/^P6\.\w+:/, "")).join(" < "),
  );
}

/** Line for line the same in both languages. The body starts on line 3. */
const PROGRAMS = {
  java: (body: string, methods: string) =>
    javaMain(
      `Maze maze = new Maze(args[0]); ${body}`,
      methods.replace(/function (\w+)\(maze/g, "static void $1(Maze maze").replaceAll(", n)", ", int n)"),
    ),
  js: (body: string, methods: string) => ({ "P6.js": `\nexport function solve(maze) {\n${body}\n}\n${methods}` }),
};

function namesCallers(language: keyof typeof PROGRAMS) {
  const program = PROGRAMS[language];

  test("a move has the calls that led to it, and none that has returned", async () => {
    const methods = "function step(maze) { maze.moveLeft(); }\nfunction both(maze) { step(maze);\nmaze.moveUp(); }";
    const body = "step(maze);\nboth(maze);\nmaze.moveUp();";
    expect(await chains(program(body, methods))).toEqual(["7 < 3", "7 < 8 < 4", "9 < 4", "5"]);
  });

  test("a recursion names each line once, and a long chain its innermost four", async () => {
    const down = "function down(maze, n) { if (n == 0) maze.moveLeft();\nelse down(maze, n - 1); }";
    expect(await chains(program("down(maze, 3);\ndown(maze, 2000);", down))).toEqual(["6 < 7 < 3", "6 < 7"]);
    const long = [1, 2, 3, 4, 5].map((n) => `function m${n}(maze) { m${n - 1}(maze); }`).join("\n");
    expect(await chains(program("m5(maze);", `function m0(maze) { maze.moveUp(); }\n${long}`))).toEqual([
      "5 < 6 < 7 < 8 < 9",
    ]);
  });

  test("a recursion that moves without end keeps a small trace, and ends at the limit on moves", SOAK, async () => {
    const pace =
      "function pace(maze, n) { maze.moveLeft(); maze.moveRight();\nif (n % 3 == 0) pace(maze, n + 1);\nelse pace(maze, n + 1); }";
    const trace = await runFiles(program("pace(maze, 0);", pace), requestFor(OPEN_MAZE));
    expect(trace.ending).toMatchObject({ kind: "limit", limit: "moves" });
    expect(packTrace(trace).kindOf.length).toBeLessThan(20);
  });

  test("the text report says from where the wrong move was called, and a saved run says so again", SOAK, async () => {
    const files = program("step(maze);", "function step(maze) { maze.moveRight(); }");
    const cwd = scratch({ ...files, "maze.txt": OPEN_MAZE });
    const ran = await mazegrade(["run", `P6.${language}`, "maze.txt", "--trace", "run.json"], { cwd });
    const place = new RegExp(`P6.${language}:5 .*\n  called from P6.${language}:3\n`);
    expect(ran.stderr).toMatch(place);
    expect((await mazegrade(["replay", "run.json"], { cwd })).stdout).toMatch(place);
  });
}

describe("in JS", () => {
  namesCallers("js");

  test("callers are found through other files, callbacks, generators and async functions", async () => {
    const legs = `export const left = (maze: Maze): void => maze.moveLeft();
      export function* each(maze: Maze) { maze.moveUp(); }
      export async function later(maze: Maze) { maze.moveLeft();
        await 0; maze.moveUp(); }
      export async function* eachLater(maze: Maze) { maze["moveDown"](); }`;
    const body = `[1].forEach(() =>\nlegs.left(maze));${"\n".repeat(300)}legs.each(maze).next();\nawait legs.later(maze);\nlegs.eachLater(maze).next();`;
    expect(await chains({ ...jsSolve(body, 'import * as legs from "./legs.js";'), "legs.ts": legs })).toEqual([
      "legs.ts:1 < 3 < 2",
      "legs.ts:2 < 303",
      "legs.ts:3 < 304",
      // After a wait, nothing of the student's is calling.
      "legs.ts:4",
      "legs.ts:5 < 305",
    ]);
  });

  test.each([
    ["for", 1],
    ["for", 100],
    ["for await", 1],
  ])("a generator is called from the head of a %s loop with %i lines", async (loop, lines) => {
    const body = `function* walk() { maze.moveLeft(); yield; maze.moveUp(); }\n${loop} (const _ of walk()) {\n${"maze.isDone();\n".repeat(lines)}}`;
    expect(await chains(jsSolve(body))).toEqual(["2 < 3", "2 < 3"]);
  });

  test("a caller has the student's line where the compiler has moved it", SOAK, async () => {
    const text =
      "namespace Legs {\n\n\nexport function left(maze: Maze) { maze.moveLeft(); }\n}\n\n\nexport function solve(maze: Maze) {\nLegs.left(maze);\n}";
    expect(await chains({ "P6.ts": text })).toEqual(["4 < 9"]);
  });
});

describeWith("jdk", "in Java", () => {
  namesCallers("java");

  test("callers are found through other files, lambdas and bridges, and after an exception", async () => {
    const legs = `public class Legs implements java.util.function.Consumer<Maze> {
      public void accept(Maze maze) { maze.moveLeft(); }
      static void fail() { throw new IllegalStateException(); } }`;
    const body = `Maze maze = new Maze(args[0]); List.of(maze).forEach(new Legs());
      Runnable up = () -> maze.moveUp();
      up.run();
      try { Legs.fail(); } catch (IllegalStateException caught) { maze.moveUp(); }`;
    expect(await chains({ ...javaMain(body), "Legs.java": legs })).toEqual(["Legs.java:2 < 3", "4 < 5", "6"]);
  });
});
