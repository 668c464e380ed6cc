import { expect, test } from "vitest";
import { firstFinding, grade } from "../../support/grading.js";
import { describeWith } from "../../support/programs.js";

const main = (body: string) => `public class P6 { public static void main(String[] args) { ${body} } }`;

describeWith("jdk", "hints for Java", () => {
  test.each([
    [main("new Maze();"), "write new Maze(args[0])"],
    [main("system.out.println();"), "check the spelling and capital letters"],
    [`import java.utils.*; ${main("")}`, "an import that you do not need"],
    [`${main("new Maze(args[0]).moveLeft();")} class Maze { Maze(String s) {} void moveLeft() {} }`, "remove it"],
  ])("%s is told: %s", async (text, hint) => {
    expect(firstFinding(await grade({ "P6.java": text }))?.hint).toContain(hint);
  });
});
