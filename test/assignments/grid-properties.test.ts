import fc from "fast-check";
import { expect, test } from "vitest";
import { MOVE_METHODS } from "../../src/maze-api/api.js";
import { solutionOf } from "../../src/maze-api/maze-tools.js";
import { DIRECTIONS, lettersOf } from "../../src/maze-api/position.js";
import { followDirections } from "../../src/maze-api/route.js";
import { openMaze } from "../../src/maze-api/worlds.js";
import { grade } from "../support/grading.js";
import { scratch } from "../support/scratch.js";

const SYMBOLS = [
  { open: ".", wall: "#", hazard: "X", start: "S", goal: "G" },
  { open: " ", wall: "#", hazard: "!", start: "A", goal: "B" },
  { open: "-", wall: "R", hazard: "D", start: "F", goal: "M" },
  { open: "0", wall: "1", hazard: "2", start: "8", goal: "9" },
];
const optional = (...values) => fc.constantFrom(undefined, ...values);

/** Any grid at all, with any options. Many have no way. */
const anyMaze = fc
  .record({
    width: fc.integer({ min: 2, max: 7 }),
    height: fc.integer({ min: 2, max: 7 }),
    kinds: fc.array(fc.constantFrom(...Array(9).fill("open"), "wall", "wall", "hazard"), {
      minLength: 49,
      maxLength: 49,
    }),
    places: fc.array(fc.nat(), { minLength: 2, maxLength: 3 }),
    symbols: fc.constantFrom(...SYMBOLS),
    header: optional(["width", "height"], ["height", "width"]),
    between: fc.constantFrom("", " ", ","),
    rules: fc.record({
      blocked: optional("stay", "halt"),
      atGoal: optional("continue", "exit"),
      heading: optional(...DIRECTIONS),
    }),
  })
  .map(({ width, height, kinds: all, places: [start, ...goals], symbols, header, between, rules }) => {
    const count = width * height;
    const kinds = all.slice(0, count).with(start % count, "start");
    for (const goal of goals) kinds[(start + 1 + (goal % (count - 1))) % count] = "goal";
    const cells = kinds.map((kind) => symbols[kind]);
    const rows = Array.from({ length: height }, (_, row) =>
      cells.slice(row * width, (row + 1) * width).join(symbols.open === " " ? "" : between),
    );
    // Only a header can tell of a whole last row or column of spaces.
    const names = header ?? (symbols.open === " " ? ["width", "height"] : undefined);
    const top = names ? `${names.map((name) => ({ width, height })[name]).join(" ")}\n` : "";
    const grid = {
      ...rules,
      header: names,
      cells: Object.fromEntries(Object.entries(symbols).map(([kind, symbol]) => [symbol, kind])),
    };
    return { world: "grid", name: "maze.txt", text: `${top}${rows.join("\n")}\n`, grid, kinds, width };
  });

const CHECKS = ["reaches-goal", "few-turns", "stops-when-done"];

/** The marks of each check, and the move that is blamed first. */
async function verdictOf(program: string, maze, keys = {}) {
  const unsolvable = solutionOf(maze).status === "unsolvable";
  const tests = [{ id: "maze", points: 300, maze: "maze.txt", unsolvable }];
  const rubric = {
    world: "grid",
    grid: maze.grid,
    files: ["Solver"],
    partialCredit: "checks",
    checks: CHECKS,
    tests,
    ...keys,
  };
  const folder = scratch({ "mazegrade.yaml": JSON.stringify(rubric), "maze.txt": maze.text });
  const [{ status, parts, findings }] = (await grade({ "Solver.js": program }, folder)).tests;
  return { status, marks: parts.map(({ score }) => score), move: findings[0]?.move };
}

/** A program that keeps to a way gives up where it is blocked. */
const walking = (way) =>
  `export default (maze) => { for (const move of ${JSON.stringify(way.map((one) => MOVE_METHODS[one]))}) if (!maze[move]()) return; };`;

function printing(way, maze, form: string) {
  const { world, start } = openMaze(maze);
  const cells = followDirections(way, world.position(start)).map(({ to }) => to);
  const drawing = world
    .picture(start)
    .map((symbols, row) =>
      symbols
        .map((symbol, column) =>
          cells.slice(0, -1).some((cell) => cell.row === row && cell.column === column) ? "*" : symbol,
        )
        .join(""),
    );
  const text = {
    letters: `${maze.text}Way: ${lettersOf(way)}`,
    cells: [world.position(start), ...cells].map(({ row, column }) => `(${row}, ${column})`).join(" "),
    drawing: drawing.join("\n"),
  }[form];
  return [
    `console.log(${JSON.stringify(way.length > 0 ? text : "No path")});`,
    maze,
    { access: "file", answer: { as: form, noWay: "No path" } },
  ];
}

test("print then parse gives the same maze, also after an editor has removed trailing spaces", () => {
  const property = fc.property(anyMaze, (maze) => {
    const { world, start } = openMaze(maze);
    expect([world.print(start), start.maze.kinds]).toEqual([maze.text, maze.kinds]);
    expect(world.parse(world.print(start))).toEqual(start);
    expect(world.parse(maze.text.replace(/ +$/gm, ""))).toEqual(start);
  });
  fc.assert(property, { numRuns: 500 });
});

test("the world's own solver gets full marks, walking and printing in each form", async () => {
  const property = fc.asyncProperty(anyMaze, async (maze) => {
    const way = solutionOf(maze).moves ?? [];
    const passed = { status: "passed", marks: [100, 100, 100] };
    expect(await verdictOf(walking(way), maze)).toEqual(passed);
    for (const form of ["letters", "cells", "drawing"])
      expect(await verdictOf(...printing(way, maze, form))).toEqual(passed);
  });
  await fc.assert(property, { numRuns: 30 });
});

test("a way gets the same verdict whether it is walked or printed", async () => {
  const solvable = anyMaze.filter((maze) => solutionOf(maze).status === "solved");
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.array(fc.constantFrom(...DIRECTIONS), { maxLength: 2 })), {
    minLength: 1,
    maxLength: 2,
  });
  const seen = new Set();
  const property = fc.asyncProperty(
    solvable,
    edits,
    fc.constantFrom("letters", "cells"),
    async (maze, changes, form) => {
      const way = changes.reduce(
        (moves, [at, count, added]) => moves.toSpliced(at % (moves.length + 1), count, ...added),
        solutionOf(maze).moves,
      );
      fc.pre(way.length > 0);
      const walked = await verdictOf(walking(way), maze);
      expect(await verdictOf(...printing(way, maze, form))).toEqual(walked);
      seen.add(walked.marks.map((marks) => marks > 0).join());
    },
  );
  await fc.assert(property, { numRuns: 60 });
  expect(seen.size).toBeGreaterThan(1);
});
