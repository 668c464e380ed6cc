import { expect, test } from "vitest";
import { CORRECT, firstFinding, grade } from "../support/grading.js";
import { describeWith } from "../support/programs.js";

const hintFor = async (files) => firstFinding(await grade(files)).hint;

test.each([
  ["P6.js", CORRECT.js.replace("moveLeft", "moveleft"), 'Maze has no method moveleft. Did you mean "moveLeft"?'],
  ["P6.py", "def solve(maze):\n    maze.get_col()\n", 'Maze has no method get_col. Did you mean "get_column"?'],
])("a misspelt method in %s is named, with the one that was meant", async (path, text, hint) => {
  expect(await hintFor({ [path]: text })).toContain(hint);
});

test("a method of the student's own is not taken for a misspelt one", async () => {
  const text = "const myMaze = { getCol() {} };\nexport function solve(maze) { myMaze.getCol(); }";
  expect(await hintFor({ "P6.js": text })).not.toContain("no method");
});

describeWith("jdk", "in Java", () => {
  test("a method that Maze lacks is answered with those that it has", async () => {
    const hint = await hintFor({ "P6.java": CORRECT.java.replace("moveLeft", "goWest") });
    expect(hint).toMatch(/^Maze has no method goWest\. It has .*moveLeft/);
  });
});
