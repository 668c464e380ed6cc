import { describe, expect, test } from "vitest";
import { readAnswer } from "../../src/maze-api/answer/read.js";
import { lettersOf } from "../../src/maze-api/position.js";

const TEXT = "3 4\nS..#\n#...\n#.#G\n";
const MAZE = { world: "grid", name: "maze.txt", text: TEXT, grid: { header: ["height", "width"] } };

/** Each way that is found, with "none" for the words that say there is no way, "!" for a jump and "?" for a doubt. */
function read(output: string, options: object, maze = MAZE) {
  const { ways, noWayLine } = readAnswer(output, maze, { noWay: "No path", ...options });
  const found = ways.map(
    ({ moves, jump, whyUnclear }) =>
      `${whyUnclear ? "" : lettersOf(moves)}${jump && !whyUnclear ? "!" : ""}${whyUnclear ? "?" : ""}`,
  );
  return [...found, ...(noWayLine ? ["none"] : [])].join(" ");
}

describe("letters", () => {
  test.each([
    "RRDRD",
    "rrdrd\n",
    "EESES",
    "R R D R D",
    "[R, R, D, R, D]",
    "['R', 'R', 'D', 'R', 'D']",
    "R -> R -> D -> R -> D",
    "R\nR\nD\nR\nD\n",
    "1. E\n2. E\n3. S\n4. E\n5. S\n",
    "1 E\n2 E\n3 S\n4 E\n5 S\n",
    "Move right\nMove right\nMove down\nMove right\nMove down\n",
    "RIGHT, RIGHT, DOWN, RIGHT, DOWN",
    "Path: RRDRD",
    'The shortest path from S to G is "RRDRD" (5 steps).',
    "Let's see, we need a new search.\nIt's done: RRDRD\nTook 1.5E-3 s\n",
    "Start: S\nRRDRD\nLength = 5",
    `${TEXT}RRDRD\n`,
    "RRDRD\nS**#\n#.**\n#.#G\n",
    "Trying RRDRD\nFound: RRDRD\n",
    "Trying right\nTrying down\nPath: RRDRD",
    "Path from S to G:\nR\nR\nD\nR\nD",
    "right\nright\ndown\nright\ndown\nYou found the right way!",
    "Path: S -> R -> R -> D -> R -> D -> G",
    "[\n  'R', 'R', 'D',\n  'R', 'D'\n]",
    "right, right, down, right and down",
    "U=up, D=down\nMoves (N, S, E, W): EESES\nTime: 12 ns",
    "Start: r=0, c=0\n\x1b[32mRRDRD\x1b[0m (0.002 s)",
  ])("%j is the way", (output) => expect(read(output, { as: "letters" })).toBe("RRDRD"));

  test.each([
    ["", ""],
    ["Solved it in 5 steps!", ""],
    [TEXT, ""],
    ["R", "R"],
    ["Solving from S to G", ""],
    ["no path.", "none"],
    ["Searching from S to G...\nNothing left to explore\nFile nameNo path", "none"],
    ["Path: RRDD (no path is shorter)", "RRDD none"],
    ["Sorry, there is NO PATH from S to G", "none"],
    ["No paths were harmed", ""],
    ["RRD\nNo path", "RRD none"],
    ["DFS: RDRRD\nBFS: RRDRD", "RDRRD RRDRD"],
    ["RR2 DD3", "RR DD"],
    ["Explored 7 cells, path: RRD\nRRDRD", "RRD RRDRD"],
    ["Checking path: RR\nNo path", "RR none"],
  ])("%j gives %j", (output, ways) => expect(read(output, { as: "letters" })).toBe(ways));

  test("a flood of steps or counts is read within the maze's size", () => {
    expect(read("RR EE ".repeat(70_000), { as: "letters" })).toBe("RR");
    const { looseWays } = readAnswer("right 999\n".repeat(20), MAZE, { as: "letters" });
    expect(Math.max(...looseWays.map(({ length }) => length))).toBe(24);
  });

  test("one step in a sentence is the way where one step is enough", () => {
    const near = { ...MAZE, grid: {}, text: "S.\nG." };
    expect(["The path is D", "S", "Found S at (0,0)"].map((output) => read(output, { as: "letters" }, near))).toEqual([
      "D",
      "D",
      "",
    ]);
  });

  test("a maze whose symbols are such letters is no way, however it is marked", () => {
    const cells = { S: "start", E: "goal", W: "wall", ".": "open" };
    const maze = { ...MAZE, grid: { cells }, text: "WWWWW\nWS..W\nWWW.W\nWWWEW" };
    expect(read("Name? WWWWW\nWS**W\nWWW*W\nWWWEW\nFound S at 1\nFound E at 2\nEESS", { as: "letters" }, maze)).toBe(
      "RRDD",
    );
  });

  test("an answer with no word in it must be the whole of its line", () => {
    const options = { as: "letters", noWay: "-1" };
    expect(["-1", "Length: -1", "from 5 -1 to 4"].map((output) => read(output, options))).toEqual(["none", "none", ""]);
  });
});

describe("cells", () => {
  const WAY = [
    [0, 0],
    [0, 1],
    [0, 2],
    [1, 2],
    [1, 3],
    [2, 3],
  ];
  const listed = (each, between: string, way = WAY) =>
    way.map(([row, column], index) => each(row, column, index)).join(between);
  const usual = (way = WAY) => listed((r, c) => `(${r}, ${c})`, " ", way);

  test.each([
    usual(),
    usual(WAY.slice(1)),
    JSON.stringify(WAY),
    listed((r, c) => `${r} ${c}`, "\n"),
    listed((r, c) => `${r},${c}`, " "),
    listed((r, c) => `${r}, ${c}`, " -> "),
    listed((r, c) => `[${r}][${c}]`, "\n"),
    listed((r, c) => `Cell[row=${r}, col=${c}]`, ", "),
    `Path: [${listed((r, c) => `Cell[row=${r}, col=${c}]`, ", ")}]`,
    `Path: [${listed((r, c) => `java.awt.Point[x=${r},y=${c}]`, ", ")}]`,
    listed((r, c) => `{ row: ${r}, column: ${c} }`, ",\n"),
    listed((r, c, index) => `Step ${index}: row ${r}, column ${c}`, "\n"),
    `Path: ${listed((r, c) => `(${r},${c})`, "\n")}`,
    `${TEXT}${listed((r, c) => `${r} ${c}`, "\n")}`,
    `Size: (3, 4)\nStart (0, 0), goal (2, 3)\nPath: ${usual()}\nLength: 5`,
    `Goal: (2, 3)\n${listed((r, c) => `(${r}, ${c})`, "\n")}`,
    `${usual()}\n${usual()}`,
    `Path from (0, 0) to (2, 3): ${usual()}`,
    `Start: (0, 0), Goal: (2, 3)\n${listed((r, c) => `(${r}, ${c})`, "\n")}\nFrom (0, 0) to (2, 3)`,
    `Start: (0, 0)\n${listed((r, c) => `(${r}, ${c})`, "\n", WAY.slice(1, -1))}\nGoal: (2, 3)`,
    listed((r, c, index) => `Move ${index % 2 ? "right" : "down"} to ${r}, ${c}`, "\n"),
    JSON.stringify(
      WAY.map(([r, c]) => ({ r, c, dist: 1 })),
      undefined,
      2,
    ),
    listed((r, c) => `{ col: ${c}, row: ${r} }`, " "),
    listed((r, c) => `row: ${r} | col: ${c}`, "\n"),
    listed((r, c) => `Row [${r}] Col [${c}]`, "\n"),
    listed((r, c) => `Pos[first=${r}, second=${c}]`, ", "),
    `Path (0, 0) -> (2, 3): ${usual()}`,
    `${listed((r, c) => `Visiting (${r}, ${c})`, "\n", [
      [0, 0],
      [0, 1],
      [1, 1],
      [0, 2],
      [2, 1],
    ])}\nPath: ${usual()}`,
  ])("%j is the way", (output) => expect(read(output, { as: "cells" })).toBe("RRDRD"));

  test.each([
    ["(0,0) (0,1) (1,2) (1,3)", "R!"],
    [usual(WAY.toReversed()), "?"],
    [`${usual()}\n(0, 0) (0, 1) (1, 1)`, "RRDRD RD"],
    ["The maze has 12 cells.", ""],
    [`Path: (2, 3) ${usual(WAY.slice(1))}`, "!"],
    [`Shortest path: (0, 0) (2, 3) ${usual(WAY.slice(1))}`, "!"],
    ["Searching from (0, 0) to (2, 3)\nVisiting (0, 1)\nVisiting (1, 1)\nNo path", "none"],
    [`Path: (0, 0) (0, 2) (2, 3)\nVisited: ${usual()}`, "! RRDRD"],
    ["[ [ 0, 0 ], [ 0, 1 ], ... 4 more items ]", "?"],
  ])("%j gives %j", (output, ways) => expect(read(output, { as: "cells" })).toBe(ways));

  test("a course may put the column first and count from 1, and a slip in either is noticed", () => {
    const other = listed((r, c) => `(${c + 1}, ${r + 1})`, " ");
    expect(read(other, { as: "cells", pair: ["column", "row"], countFrom: 1 })).toBe("RRDRD");
    const slips = [{ countFrom: 1 }, { pair: ["column", "row"] }].map(
      (half) => readAnswer(other, MAZE, { as: "cells", ...half }).ways[0].slip,
    );
    expect(slips).toEqual(["swapped", "counted-otherwise"]);
  });
});

describe("lines that happen to fit a small maze", () => {
  test.each([
    ["cells", "S..\n..#\n#G#", "0 0\n0 1\n1 1\n2 1", "RDD"],
    ["cells", "..#\n..#\n..G\nS.#", "[3, 0]\n[3, 1]\n[2, 1]\n[2, 2]", "RUR"],
    ["cells", "S#\n.#\n.#\nG#", "0,0\n1,0\n2,0\n3,0", "DDD"],
    ["cells", "S#\n.#\n..\n#G", "S 1\n0 1\n0 0\n1 G\n0 0\n1 0\n2 0\n2 1\n3 1", "DDRD"],
    ["letters", "S..G###", "Path: RRR", "RRR"],
    ["drawing", "S##\n...\n.#.\n...\n..G", "Solution:\nS##\n***\n.#*\n..*\n..G", "DRRDDD"],
    ["drawing", "#G..S\n..##.", "3 steps\n#G**S\n..##.", "LLL"],
    ["drawing", ".....\nG#.S#\n..#..", "Path:\n***..\nG#*S#\n..#..", "LULLD"],
  ])("as %s in %j, %j is still the way", (as, text, output, way) =>
    expect(read(output, { as }, { ...MAZE, grid: {}, text })).toBe(way),
  );

  test("a maze of digits that is two cells wide is no list of cells", () => {
    const grid = { cells: { 0: "open", 1: "wall", 2: "start", 3: "goal" } };
    const maze = { ...MAZE, grid, text: "0 1\n0 1\n2 1\n3 1" };
    expect(read(`${maze.text}\n(2, 0) (3, 0)`, { as: "cells" }, maze)).toBe("D");
  });
});

describe("a drawing", () => {
  test.each([
    ["S**#\n#.**\n#.#G\n", "RRDRD"],
    ["***#\n#.**\n#.#*\n", "RRDRD"],
    ["Solution:\n\nS**█\n█ **\n█ █G\n\n5 steps", "RRDRD"],
    ["S * * #\n# . * *\n# . # G\n", "RRDRD"],
    ["  S**#\n  #.**\n  #.#G\n", "RRDRD"],
    ["S**#\n#x**\n#x#G\n", "RRDRD"],
    ["Enter file name: S**#\n#.**\n#.#G", "RRDRD"],
    ["[S, *, *, #]\n[#, ., *, *]\n[#, ., #, G]", "RRDRD"],
    ["0 S**#\n1 #.**\n2 #.#G", "RRDRD"],
    ["\tS\t*\t*\t#\n\n\t#\t.\t*\t*\n\n\t#\t.\t#\tG", "RRDRD"],
    [`${TEXT}S**#\n#.**\n#.#G\n`, "RRDRD"],
    ["S*.#\n#*..\n#.#G\n", "RD"],
    ["S*.#\n#*..\n#**G\n", "RDDRR"],
    ["S**#\n#.**\n#*#G\n", "?"],
    ["S**#\n#***\n#*#G\n", "?"],
    ["S**#\n#.**\n#.#G\n\nS*.#\n#***\n#.#G\n", "RRDRD RDRRD"],
    [TEXT, ""],
    ["****\nabcd\nefgh\n", ""],
    [`${TEXT}No path`, "none"],
  ])("%j gives %j", (output, ways) => expect(read(output, { as: "drawing" })).toBe(ways));

  test("in a maze with no walls, a line above the drawing is no row of it", () => {
    expect(read("5\nS***\n...*\n...G", { as: "drawing" }, { ...MAZE, grid: {}, text: "S...\n....\n...G" })).toBe(
      "RRRDD",
    );
  });

  test("a way in another mark is only a loose one", () => {
    const { ways, looseWays } = readAnswer("Done!\nS++#\n#.++\n#.#G", MAZE, { as: "drawing" });
    expect([ways, looseWays.map(lettersOf)]).toEqual([[], ["RRDRD"]]);
  });

  test("marks that fill a room can be followed in several orders", () => {
    expect(read("S**\n***\n**G", { as: "drawing" }, { ...MAZE, grid: {}, text: "S..\n...\n..G" })).toBe("?");
  });
});
