import { describe, expect, test } from "vitest";
import { worldOf } from "../../../src/maze-api/worlds.js";

const worldFor = (grid = {}) => worldOf({ world: "grid", grid });
const tidied = (text: string, grid?: object) => worldFor(grid).print(worldFor(grid).parse(text));
const SIZED = { header: ["height", "width"] };
const DIGITS = { cells: { 0: "open", 1: "wall" }, start: { row: 0, column: 0 }, goal: { row: -1, column: -1 } };

describe("a maze reads as the clean one", () => {
  const EDITS = {
    "without trailing spaces": (text) => text.replace(/ +$/gm, ""),
    "with more trailing spaces": (text) =>
      text.replace(/^(.*\S.*)$/gm, (line, _, at) => line + " ".repeat(1 + (at % 3))),
    "with Windows line ends": (text) => text.replaceAll("\n", "\r\n"),
    "with no last line end": (text) => text.replace(/(?<=\S.*)\n$/, ""),
    "with blank lines after it": (text) => `${text}\n\n`,
    "with a blank line before it": (text) => `\n${text}`,
  };
  const CLEAN = [
    ["#####\n#S  #\n# #  \n#  G#\n#####\n", {}],
    ["S #  \n  #  \n     \n#   G\n", {}],
    ["3 5\nS#   \n G   \n     \n", SIZED],
    ["3\n4\n    \nS#G \n##  \n", SIZED],
    ["S.#\n..G\n", {}],
    ["0 1 0\n0 0 0\n", DIGITS],
    ["0, 1, 0\n0, 0, 0\n", DIGITS],
    ["2\n🐭🌲\n·🧀\n", { header: ["size"], cells: { "🐭": "start", "🌲": "wall", "·": "open", "🧀": "goal" } }],
  ];
  test.each(Object.entries(EDITS))("%s", (_, edit) => {
    for (const [text, grid] of CLEAN) expect(tidied(edit(text), grid)).toBe(text);
  });

  test("with spaces after a wall that shuts them out", () => {
    expect(tidied("####  \n#S #  \n# G#  \n####  \n")).toBe("####\n#S #\n# G#\n####\n");
  });

  test("with a header that tells of spaces beyond a wall, or a blank line under it", () => {
    expect(tidied("2 5\nS G#\n####\n", SIZED)).toBe("2 5\nS G# \n#### \n");
    expect(tidied("3 3\n\nS #\n  G\n   \n", SIZED)).toBe("3 3\nS #\n  G\n   \n");
  });

  test("with both kinds of open cell", () => expect(tidied("S.#\n#G \n")).toBe("S.#\n#G \n"));

  test("with a last column and row of spaces that the file still has", () => {
    expect(tidied("S#G \n    \n")).toBe("S#G \n    \n");
  });
});

test.each([
  ["", {}, 1, "has no rows"],
  ["S.#\n.x.\n..G", {}, 2, '"x" is not a cell. Use "#" (wall)'],
  ["S #\n\t G", {}, 2, "a tab is not a cell"],
  ["S #\n\u00a0 G", {}, 2, "a no-break space is not a cell"],
  ["2 3\nS.#\n..G", {}, 1, "header: [width, height]"],
  ["S.#\n..G", SIZED, 1, "must start with its height and width"],
  ["3 2\nS.#\n..G", SIZED, 1, "Swap the two numbers"],
  ["3 3\nS.#\n..G", SIZED, 3, "has 2 rows, but its header says 3"],
  ["2 3\nS.#\n.G", SIZED, 3, "has 2 cells, but the header says 3"],
  ["3 3\n\nS #\n  G\n\n", SIZED, 2, "not clear which are rows"],
  ["2 2000\nS.\n.G", SIZED, 1, "from 1 to 1000"],
  ["#..#\n#S#\n#.G#", {}, 2, "has 3 cells, but the others have 4"],
  ["####\n#S #\n\n# G#\n####", {}, 3, "this line is blank"],
  ["..#\n..G", {}, 1, 'has no start. Mark it with "S"'],
  ["S.#\n...", {}, 1, "has no goal"],
  ["S.#\n.SG", {}, 2, "second start; the first is on line 1"],
  ["0 0\n0 1", DIGITS, 2, "puts the goal at row 1, column 1, which is a wall"],
  ["0", DIGITS, 1, "which is the start"],
  ["0 0", { ...DIGITS, start: { row: 4, column: 0 } }, 1, "outside this maze"],
  [`S${".".repeat(1000)}G`, {}, 1, "from 1 to 1000"],
])("refuses %j", (text, grid, line, cause) => {
  expect(() => tidied(text, grid)).toThrow(expect.objectContaining({ line, message: expect.stringContaining(cause) }));
});
