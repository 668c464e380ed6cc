import { join } from "node:path";
import { expect, test } from "vitest";
import { CORRECT, firstFinding, grade } from "../../support/grading.js";
import { describeWith } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";

const main = (body: string) => `public class P6 { public static void main(String[] args) { ${body} } }`;

describeWith("jdk", "hints for Java", () => {
  test.each([
    [main("new Maze();"), "write new Maze(args[0])"],
    [main("if (new Maze(args[0]).isDone) return;"), "needs parentheses"],
    [main("Maze.moveLeft();"), "with a small m"],
    [main("Maze m = new Maze(args[0]); while (m.moveUp()) {}"), "moveUp() cannot be tested or stored"],
    [main("Maze m = new Maze(args[0]); if (!m.moveDown()) return;"), "a move returns nothing here"],
    [main("Maze m = new Maze(args[0]); if (m.moveDown() == false) return;"), "a move returns nothing here"],
    [main("Maze m = new Maze(args[0]); var went = m.moveLeft();"), "a move returns nothing here"],
    [main("if (main(args)) return;"), "this method returns nothing (void)"],
    [main("java.util.List.of(1).getLast();"), "a later version of Java"],
    [main("system.out.println();"), "check the spelling and capital letters"],
    [`import java.utils.*; ${main("")}`, "an import that you do not need"],
    [`${main("new Maze(args[0]).moveLeft();")} class Maze { Maze(String s) {} void moveLeft() {} }`, "remove it"],
  ])("%s is told: %s", async (text, hint) => {
    expect(firstFinding(await grade({ "P6.java": text }))?.hint).toContain(hint);
  });
});

test.each([
  [
    "export default (maze) => {\nmaze.moveLeft();\nif (maze.isDone) return; }",
    "line 3 of P6.js has isDone without parentheses",
  ],
  ["export default (maze) => { while (maze.getColumn > 0) maze.moveLeft(); }", "write getColumn()"],
  [
    "export default (maze) => { const go = maze.moveUp.bind(maze); /* maze.isDone > */ go(); }",
    "after every single move",
  ],
  ["export default (maze) => { if (maze) {\n\n}\n", "count your braces"],
  ["export default (maze: Maze) => {}", "ends in .ts"],
  ['import { go } from "legs"; export default go;', 'starts with "./"'],
  ['import go from "./legs.js"; export default () => go();', "the import matches the export"],
])("the script %j is told: %s", async (text, hint) => {
  const report = await grade({ "P6.js": text, "legs.js": "export function go() {}" });
  expect(report.tests.flatMap(({ findings }) => findings.map((finding) => finding.hint)).join()).toContain(hint);
});

const rubricWith = (maze: string) =>
  join(scratch({ "r.yaml": "extends: chihiro\ntests: [{ id: t, points: 1, maze: m.txt }]", "m.txt": maze }), "r.yaml");

test.each([
  ["leaves the maze", "2 4\n--C-\n---H\n", "getRow() is getHeight() - 1"],
  ["turns too soon", "4 2\n-C\n--\n--\n-H\n", "Rows run from 0 to getHeight() - 1 and columns to getWidth() - 1"],
])("a program that takes a rectangle for a square, and %s, is told of its two sides", async (_, maze, hint) => {
  expect(firstFinding(await grade({ "P6.js": CORRECT.js }, rubricWith(maze)))?.hint).toContain(hint);
});

test("a fixed size that ends on Yubaba gets the hint about the size", async () => {
  const fixed = { "P6.js": CORRECT.js.replace("maze.getSize() - 1", "2") };
  expect(firstFinding(await grade(fixed, rubricWith("4\n-C--\n----\n-Y--\n--H-\n")))).toMatchObject({
    code: "hit-yubaba",
    hint: expect.stringContaining("the size differs from maze to maze"),
  });
});

test("an agent in a door maze hears of Goal, and never of Haku", async () => {
  const yaml = "extends: door-agent\nchecks: [asks-is-done, reaches-goal]";
  const work = { "Agent.js": "export default (maze) => { maze.moveDown(); maze.moveDown(); };" };
  const report = await grade(work, join(scratch({ "r.yaml": yaml }), "r.yaml"));
  expect(report.tests[1].findings.find(({ code }) => code === "missed-is-done")?.hint).toContain("Goal");
  expect(JSON.stringify(report)).not.toMatch(/Haku|Chihiro|Yubaba/);
});

test.each([
  ["P6.cpp", "C++"],
  ["lab/solver.RB", "Ruby"],
])("%s is told that %s is not accepted", async (name, language) => {
  const hint = firstFinding(await grade({ [name]: "int x", "notes.txt": "" }))?.hint;
  expect(hint).toContain(`does not take ${language}. Only Java, TypeScript, JavaScript or Python is accepted`);
});

test("of many files in place of the required one, the source is named first", async () => {
  const others = Object.fromEntries([..."abcdefg"].map((name) => [`${name}.png`, "x"]));
  const { message } = firstFinding(await grade({ ...others, "z/Walker.js": CORRECT.js }));
  expect(message).toMatch(/but found z\/Walker.js, a.png, .* and 3 more/);
});
