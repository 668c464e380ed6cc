import { expect, test } from "vitest";
import { firstFinding, grade } from "../../support/grading.js";
import { describeWith } from "../../support/programs.js";

const main = (body: string) => `public class P6 { public static void main(String[] args) { ${body} } }`;

describeWith("jdk", "hints for Java", () => {
  test.each([
    [main("new Maze();"), "write new Maze(args[0])"],
    [main("if (new Maze(args[0]).isDone) return;"), "needs parentheses"],
    [main("Maze.moveLeft();"), "with a small m"],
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
  ["export default (maze: Maze) => {}", "ends in .ts"],
  ['import { go } from "legs"; export default go;', 'starts with "./"'],
  ['import go from "./legs.js"; export default () => go();', "the import matches the export"],
])("the script %j is told: %s", async (text, hint) => {
  const report = await grade({ "P6.js": text, "legs.js": "export function go() {}" });
  expect(report.tests.flatMap(({ findings }) => findings.map((finding) => finding.hint)).join()).toContain(hint);
});
