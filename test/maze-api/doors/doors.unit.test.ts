import fc from "fast-check";
import { expect, test } from "vitest";
import { MOVE_METHODS } from "../../../src/maze-api/api.js";
import { generateDoorMaze } from "../../../src/maze-api/doors/family.js";
import { passagesIn } from "../../../src/maze-api/doors/maze.js";
import { parseDoorMaze, printDoorMaze } from "../../../src/maze-api/doors/maze-file.js";
import { readSummary } from "../../../src/maze-api/doors/summary.js";
import { doors } from "../../../src/maze-api/doors/world.js";
import { DIRECTIONS } from "../../../src/maze-api/position.js";
import { seededRandom } from "../../../src/maze-api/random.js";
import { findTrap, shortestWay } from "../../../src/maze-api/search.js";
import { drawBoard } from "../../../src/maze-api/text-board.js";

const textOf = (...locks: string[]) =>
  printDoorMaze({ width: 3, height: 3, locks, start: { row: 0, column: 1 }, goal: { row: 2, column: 1 } });
/** From Start, west is a one-way door into a dead end, and the way to Goal goes round by the east. */
const MAZE = textOf("NSEW", "S", "E", "NSEW", "SEW", "EW", "NSEW", "NSW", "SE");

test("one-way doors are drawn as arrows, and open doors on the border as walls", () => {
  expect(drawBoard(doors.scene(doors.parse(MAZE))).map((line) => line.trimEnd())).toEqual([
    "    0   1   2",
    "  +---+---+---+",
    "0 |   < A     |",
    "  +---+ ^ +   +",
    "1 |   |   |   |",
    "  +---+---+   +",
    "2 |   | G     |",
    "  +---+---+---+",
  ]);
});

test("only the door of the tile being left counts, and the border always blocks", () => {
  const start = doors.parse(MAZE);
  const west = doors.step(start, { method: "moveLeft" });
  expect([west.answer, doors.step(west.state, { method: "moveRight" }).answer]).toEqual([true, false]);
  expect([
    doors.step(start, { method: "isLocked", args: ["n"] }).answer,
    doors.step(start, { method: "moveUp" }).answer,
  ]).toEqual([false, false]);
});

test("the search finds the shortest way, a trap, and the lack of a way", () => {
  expect(shortestWay(passagesIn(parseDoorMaze(MAZE))).moves).toEqual(["right", "down", "down", "left"]);
  expect(findTrap(passagesIn(parseDoorMaze(MAZE)))).toEqual({ row: 0, column: 0 });
  expect(shortestWay(passagesIn(parseDoorMaze(textOf(...Array(9).fill("S")))))).toEqual({ status: "unsolvable" });
});

test("a generated maze follows its seed, has no trap, and has no way shorter than the shortest", () => {
  const property = fc.property(fc.nat(), fc.constantFrom(3, 5, 7), (seed, n) => {
    const maze = generateDoorMaze(seededRandom(seed), n);
    expect(generateDoorMaze(seededRandom(seed), n)).toEqual(maze);
    expect(findTrap(passagesIn(maze))).toBeUndefined();
    let reached = [doors.parse(printDoorMaze(maze))];
    let turns = 0;
    for (; !reached.some(doors.isDone); turns++) {
      const next = reached.flatMap((state) =>
        DIRECTIONS.map((way) => doors.step(state, { method: MOVE_METHODS[way] }).state),
      );
      reached = [...new Map(next.map((state) => [JSON.stringify(state.position), state])).values()];
    }
    expect(shortestWay(passagesIn(maze)).moves).toHaveLength(turns);
  });
  fc.assert(property);
});

test.each([
  "Tile (1, 2) (N, S, E, W) status: (U, L, L, U).",
  "Size? Tile (1,2) (N,S,E,W) status: (U,L,L,U,)",
  "tile (1, 2) (n, e, w, s) status: (u, l, u, l)",
  "Tile[1][2] N: U, S: L, E: L, W: U",
  "(1, 2) North=unlocked South=locked East=locked West=unlocked",
  "Tile 1,2 ULLU",
])("%j is one tile with its south and east doors locked", (line) => {
  expect(readSummary(line).tiles).toMatchObject([{ row: 1, column: 2, locks: "SE" }]);
});

test.each([
  "There are 5 rows and 5 columns in the Maze. Start is (0, 2), and the Goal is at (4, 2).",
  "Enter up to 9 rows, starting at 0, 0:\nthere are 5 rows and columns in the maze.\nstart is at (0,2), and goal is at (4,2)\nBye",
  "A 5x5 maze. Start tile: (0, 2). Goal tile: (4, 2).",
  "Tile (4, 4) (N, S, E, W) status: (U, U, U, U).There are 5 rows and columns in the Maze. Start is at (0, 2), and Goal is at (4, 2).",
])("%j gives the size, Start and Goal", (text) => {
  expect(readSummary(text)).toMatchObject({
    rows: 5,
    columns: 5,
    start: { row: 0, column: 2 },
    goal: { row: 4, column: 2 },
  });
});

test.each<[string, string, number, string]>([
  ["(0, 2) (N", "(0, 1) (N", 3, "tile (0, 1) is already given on line 2"],
  ["(0, 2) (N", "(0, 3) (N", 3, "lies outside a maze of size 3"],
  ["(U, L, U, U)", "(U, L, U)", 2, "tile (0, 1) needs four door states"],
  ["Tile (1, 0) (N, S, E, W) status: (L, L, L, L).", "", 3, "tile (1, 0) is missing"],
  ["3 rows", "4 rows", 10, "must be an odd number"],
  ["at (2, 1)", "at (3, 1)", 10, "Goal (3, 1) lies outside the maze"],
  ["There are 3 rows", "", 10, "must end with its size"],
])("changing %j to %j is refused at line %i", (from, to, line, cause) => {
  expect(() => parseDoorMaze(MAZE.replace(from, to))).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(cause) }),
  );
});
