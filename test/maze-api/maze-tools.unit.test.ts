import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { MOVE_METHODS } from "../../src/maze-api/api.js";
import { toolsOf } from "../../src/maze-api/maze-tools.js";
import { DIRECTIONS } from "../../src/maze-api/position.js";
import { seededRandom } from "../../src/maze-api/random.js";
import { offeredMethods } from "../../src/maze-api/world.js";
import { openMaze, WORLD_NAMES, worldKey, worldNamed, worldOf } from "../../src/maze-api/worlds.js";
import { cached } from "../../src/text/maps.js";

const SAMPLES = {
  chihiro: "chihiro/Maze5.txt",
  doors: "door-agent/Doors2.txt",
  apples: "apples/puzzle2.maz",
  grid: "wall-follower/Walls3.txt",
};

describe.each(WORLD_NAMES)("the world %s", (name) => {
  const [world, tools] = [worldNamed(name), toolsOf({ world: name })];
  const sample = world.parse(readFileSync(`mazes/${SAMPLES[name]}`, "utf8"));
  const walked = (start, moves) =>
    moves.reduce((state, way) => world.step(state, { method: MOVE_METHODS[way] }).state, start);
  const smallerThan = (start) => tools.smaller(start).flatMap((make) => make() ?? []);
  const isSolvable = (start) => tools.solve(start).status === "solved";

  /** Plain breadth-first search, through the rules alone. */
  function fewestMoves(start) {
    const keyOf = (state) =>
      world
        .scene(state)
        .pieces.map(({ kind, row, column }) => `${kind} ${row} ${column}`)
        .sort()
        .join();
    const reached = new Map([[keyOf(start), { state: start, moves: 0 }]]);
    for (const { state, moves } of reached.values()) {
      if (world.isDone(state)) return moves;
      for (const next of DIRECTIONS.map((way) => walked(state, [way])))
        cached(reached, keyOf(next), () => ({ state: next, moves: moves + 1 }));
    }
    return undefined;
  }

  test("makes mazes of the model's size that follow the seed, and solves them by a shortest way", () => {
    const made = [1, 1, 2].map((seed) => tools.makeLike(sample, seededRandom(seed)));
    const [first, again, other] = made.map(world.print);
    expect([first === again, first === other]).toEqual([true, false]);
    for (const start of made) {
      const { moves } = tools.solve(start);
      expect(world.scene(start)).toMatchObject({
        width: world.scene(sample).width,
        height: world.scene(sample).height,
      });
      expect([world.isDone(walked(start, moves)), moves.length]).toEqual([true, fewestMoves(start)]);
    }
  });

  test("makes a maze smaller step by step, and each is valid and is solved or refused rightly", () => {
    let start = sample;
    const seen = new Set<string>();
    for (let next = sample; next; next = smallerThan(start).find(isSolvable)) {
      start = next;
      expect(seen).not.toContain(world.print(start));
      seen.add(world.print(start));
      for (const smaller of smallerThan(start).slice(0, 12)) {
        expect(world.print(world.parse(world.print(smaller)))).toBe(world.print(smaller));
        expect(tools.solve(smaller).moves?.length).toBe(fewestMoves(smaller));
      }
    }
    const { width, height } = world.scene(start);
    expect(width * height).toBeLessThan(world.scene(sample).width * world.scene(sample).height);
  });

  test("finds a shortest way on from each state of a walk", () => {
    const { moves } = tools.solve(sample);
    for (const made of [[], moves.slice(0, 2), [...moves.slice(0, 1), "up", "down"]]) {
      const state = walked(sample, made);
      const way = tools.wayOn(state).moves;
      expect([world.isDone(walked(state, way)), way.length]).toEqual([true, fewestMoves(state)]);
    }
  });

  test("has a family whose members follow the seed, can be solved, and are read back as they were written", () => {
    const family = tools.familyOf([sample], {});
    const members = (seed) => {
      const random = seededRandom(seed);
      return [5, 7, 9, 12].flatMap((side) =>
        Array.from({ length: 12 }, () => {
          const size = family.sizeFor(side, random);
          return (size && family.make(size, random)) ?? [];
        }).flat(),
      );
    };
    const made = members(1);
    expect(made.length).toBeGreaterThan(4);
    expect(members(1).map(world.print)).toEqual(made.map(world.print));
    for (const start of made.map((one) => world.parse(world.print(one))))
      expect([family.has(start), isSolvable(start)]).toEqual([true, true]);
  });

  test("has a step that tells of a move for just the methods that declare one", () => {
    for (const { name: method, effect } of world.api.filter(({ parameters }) => parameters.length === 0)) {
      const { state, move } = world.step(sample, { method });
      expect([method, move !== undefined]).toEqual([method, effect === "move"]);
      if (effect === "none") expect(state).toBe(sample);
    }
  });
});

test("a world's options travel with its maze, and equal options give one world", () => {
  const maze = { world: "doors", name: "a.txt", text: readFileSync(`mazes/${SAMPLES.doors}`, "utf8") };
  const [own, full] = [maze, { ...maze, fullView: true }].map((one) => openMaze(JSON.parse(JSON.stringify(one))).world);
  expect([offeredMethods(own).length, offeredMethods(full).length]).toEqual([full.api.length - 1, full.api.length]);
  expect(worldOf({ world: "doors" })).toBe(own);
  expect(worldKey(maze)).not.toBe(worldKey({ ...maze, fullView: true }));
});
