import { expect, test } from "vitest";
import { adviceFor } from "../../../src/maze-api/course-names.js";
import { hasLoops } from "../../../src/maze-api/grid/shape.js";
import { gridTools, makeGridMaze } from "../../../src/maze-api/grid/tools.js";
import { seededRandom } from "../../../src/maze-api/random.js";
import { worldOf } from "../../../src/maze-api/worlds.js";

const cells = { "#": "wall", ".": "open", X: "hazard", S: "start", G: "goal" };

/** What each call gives, or the code with which it ends the run. */
function answers(text: string, calls: string, grid = {}) {
  const world = worldOf({ world: "grid", fullView: true, grid: { cells, ...grid } });
  let state = world.parse(text);
  return calls.split(" ").map((call) => {
    const [method, ...args] = call.split(",");
    const step = world.step(state, { method, args: args.map(Number) });
    state = step.state;
    return step.halt?.code ?? (step.exits ? "exits" : (step.facing ?? step.answer));
  });
}

test("a blocked move returns false or ends the run, and a hazard always ends it", () => {
  expect(answers("S#\nXG", "moveUp moveRight getColumn moveDown")).toEqual([false, false, 0, "hit-hazard"]);
  expect(answers("S#\nXG", "moveUp moveRight", { blocked: "halt" })).toEqual(["left-maze", "hit-wall"]);
});

test("sensors and isWall keep a program off walls, hazards and the edge alike", () => {
  expect(answers("#S.\n.XG", "canMoveLeft canMoveUp canMoveDown canMoveRight")).toEqual([false, false, false, true]);
  expect(answers("#S.\n.XG", "isWall,0,0 isWall,1,1 isWall,0,3 isWall,-1,1 isWall,1,2")).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});

test("a heading turns the sensors with it, and a move by the compass leaves it alone", () => {
  const calls =
    "frontIsClear leftIsClear rightIsClear turnRight moveForward moveDown getHeading turnLeft turnLeft isDone";
  expect(answers("S.\n#G", calls, { heading: "up" })).toEqual([
    false,
    false,
    true,
    "right",
    true,
    true,
    "right",
    "up",
    "left",
    true,
  ]);
});

test("any goal will do, the nearest by its way is the one that is told, and the maze may exit there", () => {
  expect(answers("G#S..G\n......", "getGoalColumn moveRight moveRight moveRight", { atGoal: "exit" })).toEqual([
    5,
    true,
    true,
    "exits",
  ]);
});

test("aliases and methods decide what is offered, and how advice is worded", () => {
  const world = worldOf({
    world: "grid",
    aliases: { atExit: "isDone", east: "moveRight" },
    methods: ["isDone", "east"],
  });
  expect(world.api.map(({ name }) => name)).toEqual(["atExit", "isDone", "east"]);
  expect(world.step(world.parse("SG"), { method: "east" }).move).toEqual({ direction: "right", outcome: "walk" });
  expect(adviceFor("ask isDone() after moveRight(). Try getRow() too. Then stop.", world)).toBe(
    "ask atExit() after east(). Then stop.",
  );
});

const plain = worldOf({ world: "grid", grid: { cells } });

test.each([
  [5, 5],
  [6, 9],
  [20, 14],
  [31, 21],
])("a perfect maze of %d by %d has no loop, and reaches every open cell", (width, height) => {
  for (let seed = 0; seed < 10; seed++) {
    const text = makeGridMaze({ width, height, seed, kind: "perfect" });
    const { maze } = plain.parse(text);
    const reached = new Set([width + 1]);
    for (const cell of reached)
      for (const next of [cell - 1, cell + 1, cell - width, cell + width])
        if (maze.kinds[next] !== "wall") reached.add(next);
    expect([maze.width, maze.height, hasLoops(maze), reached.size]).toEqual([
      width,
      height,
      false,
      text.replace(/[#\n]/g, "").length,
    ]);
  }
});

test("the other kind has loops, and a room", () => {
  const text = makeGridMaze({ width: 31, height: 21, seed: 1, kind: "loops" });
  expect([hasLoops(plain.parse(text).maze), /\.{3}.{29}\.{3}.{29}\.{3}/s.test(text)]).toEqual([true, true]);
});

test("a new maze keeps what its model shows: no loops, no way, or lone obstacles off the edges", () => {
  const like = (text: string, seed: number) => gridTools.makeLike(plain.parse(text), seededRandom(seed));
  for (let seed = 0; seed < 10; seed++) {
    expect(hasLoops(like(makeGridMaze({ width: 12, height: 9, seed, kind: "perfect" }), seed).maze)).toBe(false);
    expect(gridTools.solve(like("#######\n#S..#.#\n#.#.#.#\n#...#G#\n#######", seed)).status).toBe("unsolvable");
    const field = plain.print(like("S.......\n..#.....\n......X.\n........\n...#....\n.G......", seed));
    expect(field).toMatch(/^S[.G]{7}\n([.G].{6}[.G]\n){4}[.G]{8}\n$/);
    expect(field).not.toMatch(/[#X](.{7,9})?[#X]/s);
  }
});
