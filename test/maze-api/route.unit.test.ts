import { expect, test } from "vitest";
import { parseChihiroMaze, routeToHaku } from "../../src/maze-api/chihiro/maze.js";
import { followLegs } from "../../src/maze-api/route.js";
import { loadRubric, SAMPLE_MAZE } from "../support/grading.js";
import { COURSE_LEGS } from "../support/mazes.js";

const route = (text: string) => routeToHaku(text, (size, start) => followLegs(COURSE_LEGS, size, start));

test("the course's sample maze takes its 25 moves", () => {
  expect(
    route(SAMPLE_MAZE)
      .map(({ direction }) => direction[0])
      .join(""),
  ).toBe("lllldddrrrrruuuuuldldldld");
});

test("Yubaba may stand on the part of the route that lies beyond Haku", () => {
  expect(route("3\nYHC\n---\n---")).toHaveLength(1);
});

test("a maze that the route cannot solve is refused with its line", () => {
  expect(() => route("3\n--C\nY--\n-H-")).toThrow(
    expect.objectContaining({ line: 3, message: expect.stringContaining("Yubaba stands on the route") }),
  );
  expect(() => route("4\n----\nH---\nC---\n----")).toThrow(
    expect.objectContaining({ line: 3, message: expect.stringContaining("never reaches Haku") }),
  );
});

test("the shipped mazes put Haku on every leg and on both diagonal steps, from awkward starts, in sizes from 2 to over 50", async () => {
  const tests = (await loadRubric("chihiro")).tests.filter(({ maze }) => maze);
  const mazes = tests.map(({ maze }) => parseChihiroMaze(maze?.text ?? ""));
  const lastMoves = tests.map(({ route }) => `${route?.at(-1)?.leg?.number} ${route?.at(-1)?.direction}`);
  expect([...new Set(lastMoves)].sort()).toEqual(["1 left", "2 down", "3 right", "4 up", "5 down", "5 left"]);
  expect(mazes.some(({ start }) => start.column === 0)).toBe(true);
  expect(mazes.some(({ start, height }) => start.row === height - 1)).toBe(true);
  expect(mazes.map(({ width }) => width).sort((a, b) => a - b)).toEqual([2, 5, 6, 7, 8, 9, 10, 16, 53]);
});
