import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inOrderOfCause } from "../../src/grader/findings/finding.js";
import { firstRepeat } from "../../src/grader/findings/first-mistake.js";
import { languageNamed } from "../../src/grader/language.js";
import { graphOf } from "../../src/maze-api/move-graph.js";
import { DIRECTIONS, directionsFrom } from "../../src/maze-api/position.js";
import { walkOf } from "../../src/maze-api/replay.js";
import { moveCall } from "../../src/maze-api/route.js";
import { textReport } from "../../src/reports/text.js";
import { mazegrade } from "../support/cli.js";
import { firstFinding, grade, loadRubric } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

/** The fewest moves from a state, by a plain search. */
function distance(graph, from) {
  const reached = new Map([[from, 0]]);
  for (const [node, moves] of reached) {
    if (graph.isDone(node)) return moves;
    for (const next of DIRECTIONS.flatMap((way) => graph.next(node, way) ?? []))
      if (!reached.has(next)) reached.set(next, moves + 1);
  }
  return Number.POSITIVE_INFINITY;
}

test.each([
  ["door-agent", "test3"],
  ["apples", "test2"],
])("in %s, the first finding blames the first move after which full marks were out of reach", async (name, id) => {
  const rubric = await loadRubric(name);
  const own = rubric.tests.find((one) => one.id === id);
  const graph = graphOf(own.maze);
  const [shortest, best] = [distance(graph, 0), graph.shortestWay()];
  const steps = fc.array(fc.constantFrom(...DIRECTIONS), { minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(fc.nat(shortest - 1), steps, (kept, strays) => {
      const nodes = [0];
      const moves = [];
      for (const way of [...best.slice(0, kept), ...strays]) {
        const next = graph.next(nodes.at(-1), way);
        // A blocked move of the mouse costs nothing.
        if (graph.isDone(nodes.at(-1)) || (next === undefined && name === "apples")) continue;
        nodes.push(next ?? nodes.at(-1));
        moves.push(way);
      }
      const wasted = nodes.findIndex((node, made) => made + distance(graph, node) > shortest);
      fc.pre(wasted !== -1);
      const events = [
        { kind: "open", name: own.maze.name },
        ...moves.map((way) => ({ kind: "call", ...moveCall(way) })),
      ];
      const walk = walkOf({ maze: own.maze, events, ending: { kind: "returned" } });
      const facts = { walk, test: own, limits: rubric.limits, language: languageNamed("js", rubric.catalogue) };
      const [first] = inOrderOfCause(
        own.parts.flatMap(({ check, options }) => check.judgeWalk(facts, options).findings),
      );
      expect(first.move).toBe(wasted);
      const way = directionsFrom(first.shortestWay);
      const end = way.reduce((node, direction) => graph.next(node, direction), nodes[wasted - 1]);
      expect([graph.isDone(end), wasted - 1 + way.length]).toEqual([true, shortest]);
    }),
  );
});

const MOVES = { L: "moveLeft", R: "moveRight", U: "moveUp", D: "moveDown" };

function gradeMoves(letters: string, keys: string, maze: string, after = "") {
  const lines = [...letters].map((letter) => `maze.${MOVES[letter]}();`);
  const rubric = scratch({
    "mazegrade.yaml": `files: [P]\n${keys}\ntests: [{ id: a, points: 1, maze: a.txt }]`,
    "a.txt": maze,
  });
  return grade({ "P.js": `export default (maze) => {\n${lines.join("\n")}\n${after}};` }, rubric);
}

const FIELD = "S...\n....\n...G\n";

test("with an allowance it is the move that used it up, and its line is named", async () => {
  const report = await gradeMoves("RLRLRRRDD", "world: grid\nchecks: [{ check: few-turns, allowance: 1.4 }]", FIELD);
  expect(firstFinding(report)).toMatchObject({ code: "too-many-turns", move: 4, line: 5, shortestWay: "RRDD" });
  expect(firstFinding(report).message).toContain("reaching the goal within 7 moves was no longer possible");
});

test("an allowance is exact, though 1.4 times 45 is just below 63 in binary fractions", async () => {
  const keys = "world: grid\nchecks: [{ check: few-turns, allowance: 1.4 }]";
  const statusAfter = async (detours: number) =>
    (await gradeMoves("RL".repeat(detours) + "R".repeat(45), keys, `S${".".repeat(44)}G\n`)).tests[0].status;
  expect([await statusAfter(9), await statusAfter(10)]).toEqual(["passed", "failed"]);
});

test("what went wrong after a wasted move is shown too, and a crash comes first", async () => {
  const keys = "world: grid\nfullView: true\ngrid: { blocked: halt }\nchecks: [few-turns]";
  const text = textReport(await gradeMoves("RLL", keys, FIELD));
  expect(text).toMatch(
    /Move 2, left .* is the first that takes you off every\s+shortest way[\s\S]*Move 3: You moved left/,
  );
  expect(firstFinding(await gradeMoves("RL", keys, FIELD, "null.x;")).code).toBe("crashed");
});

test("a one-way door into a trap is blamed, and not the end of the run", async () => {
  const tiles = ["LLLL", "LUUU", "LLLL", "LLLL", "UULL", "LLLL", "LLLL", "ULLL", "LLLL"].map(
    (doors, tile) => `Tile (${Math.floor(tile / 3)}, ${tile % 3}) (N, S, E, W) status: (${[...doors].join(", ")}).\n`,
  );
  const maze = `${tiles.join("")}There are 3 rows and columns in the Maze. Start is at (0, 1), and Goal is at (2, 1).\n`;
  const finding = firstFinding(await gradeMoves("DURD", "world: doors\nfullView: true\nchecks: [reaches-goal]", maze));
  expect(finding).toMatchObject({ move: 3, shortestWay: "DD", message: expect.stringContaining("no way left") });
});

test.each([
  ["{ check: reaches-goal, turnLimit: 600 }", "out-of-turns"],
  ["reaches-goal", "limit-exceeded"],
])("with %s, a walker that goes round in circles is shown where it began to", async (check, code) => {
  const loop = "for (;;) { maze.moveDown(); maze.moveLeft(); maze.moveUp(); maze.moveRight(); }";
  const finding = firstFinding(await gradeMoves("RR", `world: grid\nchecks: [${check}]`, FIELD, loop));
  expect(finding).toMatchObject({ code, move: 6, message: expect.stringContaining("repeated the 4 moves before") });
});

test("a push that leaves no solution is blamed, though no apple is plainly stuck", async () => {
  const level = readFileSync("mazes/apples/puzzle4.maz", "utf8");
  const finding = firstFinding(await gradeMoves("DLLULLDR", "world: apples\nchecks: [stores-apples]", level));
  expect(finding).toMatchObject({
    code: "apple-stuck",
    message: expect.stringContaining("no moves can store every apple"),
  });
});

test("the round at the end of a walk is found as a plain search finds it, also in a very long walk", () => {
  const movesOf = (cells: number[]) =>
    cells.map((column, index) => ({ number: index + 1, direction: "left", from: { row: 0, column } }));
  fc.assert(
    fc.property(fc.array(fc.nat(1), { maxLength: 30 }), (cells) => {
      const firsts = cells.map(
        (_, length) => cells.findLastIndex((cell, at) => length === 0 || cell !== cells[at - length]) + 1,
      );
      const rounds = firsts.filter((first, length) => length > 0 && cells.length - first >= 2 * length);
      expect(firstRepeat(movesOf(cells))?.move.number).toBe(rounds.length > 0 ? Math.min(...rounds) + 1 : undefined);
    }),
  );
  const long = Array.from({ length: 500_000 }, (_, index) => Math.min(index, 300_000));
  expect(firstRepeat(movesOf(long))).toMatchObject({ move: { number: 300_002 }, length: 1 });
});

test.each([
  ["", "export default (maze) => { maze.moveRight(); };"],
  ["access: file\nanswer: { as: letters }", "console.log(1);"],
])("a hint says that a maze has a way only if it has: %j", SOAK, async (keys, program) => {
  const cwd = scratch({
    "mazegrade.yaml": `world: grid\nfiles: [P]\nchecks: [reaches-goal]\ntests: [{ id: a, points: 1, maze: a.txt }]\n${keys}`,
    "a.txt": FIELD,
    "shut.txt": "S.#\n.##\n##G\n",
    "P.js": program,
  });
  const saysSo = async (maze: string) =>
    /this maze has a way/.test((await mazegrade(["run", "P.js", maze], { cwd })).stderr);
  expect([await saysSo("a.txt"), await saysSo("shut.txt")]).toEqual([true, false]);
});
