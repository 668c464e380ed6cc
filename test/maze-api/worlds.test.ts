import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shippedRubricFor } from "../../src/disk/rubrics.js";
import type { Call } from "../../src/maze-api/api.js";
import { generateDoorMaze } from "../../src/maze-api/doors/family.js";
import { printDoorMaze } from "../../src/maze-api/doors/maze-file.js";
import { makeGridMaze } from "../../src/maze-api/grid/tools.js";
import { seededRandom } from "../../src/maze-api/random.js";
import { replay, walkOf } from "../../src/maze-api/replay.js";
import { drawBoard } from "../../src/maze-api/text-board.js";
import type { MazeTrace } from "../../src/maze-api/trace.js";
import type { World } from "../../src/maze-api/world.js";
import { WORLDS } from "../../src/maze-api/worlds.js";
import { FormatError } from "../../src/text/errors.js";
import { damaged, validChihiroMaze } from "../support/mazes.js";
import { compiled, jsSolve, programOf, requestFor } from "../support/running.js";

const levels = readdirSync("mazes/apples", { recursive: true, encoding: "utf8" }).filter((name) =>
  /level\d+\.maz$/.test(name),
);

/** A new world fails this suite until it has a line here. */
const MAZES: Record<string, fc.Arbitrary<string>> = {
  chihiro: validChihiroMaze,
  doors: fc
    .tuple(fc.nat(), fc.constantFrom(3, 5, 9))
    .map(([seed, n]) => printDoorMaze(generateDoorMaze(seededRandom(seed), n))),
  grid: fc
    .record({
      width: fc.integer({ min: 5, max: 12 }),
      height: fc.integer({ min: 5, max: 12 }),
      seed: fc.nat(),
      kind: fc.constantFrom("perfect", "loops"),
    })
    .map(makeGridMaze),
  apples: fc.constantFrom(...levels.map((name) => readFileSync(`mazes/apples/${name}`, "utf8"))),
};

const callsOf = (world: World) =>
  fc.array(
    fc.constantFrom(...world.api).chain(({ name, parameters }): fc.Arbitrary<Call> => {
      const args = parameters.map(({ type }) =>
        type === "int" ? fc.integer({ min: -1, max: 4 }) : fc.constantFrom("N", "E", "x"),
      );
      return fc.tuple(...args).map((values) => ({ method: name, args: values }));
    }),
    { maxLength: 60 },
  );

const WANDERER = jsSolve(`for (let turn = 0; turn < 30; turn++) {
  maze[["moveLeft", "moveRight", "moveUp", "moveDown"][Math.floor(Math.random() * 4)]]();
  console.log(maze.getRow(), maze.getColumn(), maze.isDone());
}`);

describe.each(WORLDS)("the $name world", (world) => {
  const mazes = MAZES[world.name];

  test("a shipped rubric is for it, which run falls back on", () => {
    expect(shippedRubricFor(world.name)).toBeTypeOf("string");
  });

  test("print then parse gives the same maze, which only this world recognises", () => {
    const property = fc.property(mazes, (text) => {
      const printed = world.print(world.parse(text));
      expect(world.scene(world.parse(printed))).toEqual(world.scene(world.parse(text)));
      expect(world.print(world.parse(printed))).toBe(printed);
      expect(WORLDS.filter((other) => other.recognises(printed))).toEqual([world]);
    });
    fc.assert(property);
  });

  test("a step leaves its input unchanged, gives the same again, and answers as its API declares", () => {
    const property = fc.property(mazes, callsOf(world), (text, calls) => {
      let state = world.parse(text);
      for (const call of calls) {
        const before = structuredClone(state);
        const step = world.step(state, call);
        const method = world.api.find(({ name }) => name === call.method);
        expect(structuredClone(state)).toEqual(before);
        expect(world.step(state, call)).toEqual(step);
        if (method?.effect === "none") expect(step.state).toBe(state);
        if (step.halt) break;
        expect(typeof step.answer).toBe({ int: "number", void: "undefined" }[method?.returns] ?? method?.returns);
        state = step.state;
      }
      expect(drawBoard(world.scene(state)).length).toBeGreaterThan(2);
    });
    fc.assert(property, { numRuns: 30 });
  });

  test("the same seed gives the same run, and a replay equals the run", async () => {
    const executable = await compiled(programOf(WANDERER, { world: world.name }));
    const property = fc.asyncProperty(mazes, fc.nat(1000), async (text, seed) => {
      const request = { ...requestFor(), maze: { world: world.name, name: "maze", text }, seed };
      const trace = (await executable.run(request)) as MazeTrace;
      expect(await executable.run(request)).toEqual(trace);
      const frames = [...replay(JSON.parse(JSON.stringify(trace)))];
      expect(frames.map(({ answer }) => answer)).toEqual(
        trace.events.map((event) => (event.kind === "call" ? event.answer : undefined)),
      );
      expect(frames.at(-1)?.state).toEqual(walkOf(trace).lastState);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test("a damaged file is read, or refused with one of its lines", () => {
    const property = fc.property(mazes.chain(damaged), (text) => {
      try {
        world.print(world.parse(text));
      } catch (error) {
        expect(error).toBeInstanceOf(FormatError);
        expect(error.line).toBeGreaterThanOrEqual(1);
        expect(error.line).toBeLessThanOrEqual(text.split(/\r\n|\r|\n/).length);
      }
    });
    fc.assert(property, { numRuns: 1000 });
  });
});
