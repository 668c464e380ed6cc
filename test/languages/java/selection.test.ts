import { expect, test } from "vitest";
import { sandbox } from "../../support/grading.js";
import { describeWith } from "../../support/programs.js";
import { programOf, runFiles } from "../../support/running.js";

const main = (printed: string, head = "", members = "") =>
  `${head} public class P6 { public static void main(String[] a) { new Maze(a[0]); System.out.print(${printed}); } ${members} }`;
const says = (name: string, word: string, head = "") =>
  `${head} public class ${name} { public String toString() { return "${word}"; } }`;
const broken = (name: string) => `public class ${name} { int n = }`;
const UTIL = "import java.util.*;";

describeWith("jdk", "of the Java files handed in", () => {
  test.each<[string, Record<string, string>, string]>([
    [
      "an old lab's class does not shadow the JDK's",
      {
        "p6/P6.java": main('new Queue[0].getClass().getName() + new String("!")', UTIL),
        "Queue.java": says("Queue", "old"),
        "p6/old/String.java": broken("String"),
      },
      "[Ljava.util.Queue;!",
    ],
    [
      "a class beside the program does, as with javac",
      {
        "p6/P6.java": main("new Stack()", UTIL),
        "p6/Stack.java": says("Stack", "own"),
        "lab/Stack.java": says("Stack", "old"),
      },
      "own",
    ],
    [
      "an import by name wins over a broken class beside it",
      { "P6.java": main("new Stack<String>()", "import java.util.Stack;"), "Stack.java": broken("Stack") },
      "[]",
    ],
    [
      "a nested type, an inherited one, a type parameter or a variable calls for no file",
      {
        "P6.java": main(
          'new Node() + "" + Size',
          "",
          'static int Size = 2; static class Node { public String toString() { return "in"; } } abstract class M<Item> extends java.util.AbstractMap<Item, Item> { Entry<Item, Item> e; }',
        ),
        ...Object.fromEntries(["Node", "Size", "Item", "Entry"].map((name) => [`${name}.java`, broken(name)])),
      },
      "in2",
    ],
    [
      "another folder gives what is missing, and what that needs in turn",
      {
        "p6/P6.java": main("new Legs()"),
        "a/Step.java": says("Step", "stranger"),
        "lib/Legs.java": "public class Legs extends Step {}",
        "lib/Step.java": says("Step", "sibling"),
      },
      "sibling",
    ],
    [
      "another folder gives a missing package",
      {
        "src/app/P6.java": main("new Legs()", "package app; import lib.*;"),
        "other/lib/Legs.java": says("Legs", "far", "package lib;"),
      },
      "far",
    ],
    [
      "a missing class does not bring an old Stack along",
      {
        "p6/P6.java": main('new Legs() + "" + new Stack<String>()', UTIL),
        "lab/Legs.java": says("Legs", "far"),
        "lab/Stack.java": says("Stack", "old"),
      },
      "far[]",
    ],
    [
      "the source root wins over a nearer copy",
      {
        "src/app/P6.java": main("new lib.Legs()", "package app;"),
        "src/app/Legs.java": says("Legs", "copy", "package lib;"),
        "src/lib/Legs.java": says("Legs", "root", "package lib;"),
      },
      "root",
    ],
    [
      "packages work in a flat upload",
      { "P6.java": main("new lib.Legs()", "package app;"), "Legs.java": says("Legs", "flat", "package lib;") },
      "flat",
    ],
    [
      "a Stack in another folder is used where the JDK's would not compile",
      {
        "p6/P6.java": main("Stack.NAME", UTIL),
        "lib/Stack.java": 'public class Stack { static String NAME = "own"; }',
      },
      "own",
    ],
    [
      "a file that is only comments shadows nothing",
      { "P6.java": main("new Stack<String>()", UTIL), "Stack.java": "// public class Stack {}" },
      "[]",
    ],
    [
      "an old lab's own Maze and imports change nothing",
      {
        "p6/P6.java": main("1"),
        "lab/Old.java": "package lab; import course.Maze; class Old { Maze m; }",
        "lab/Maze.java": "package course; public class Maze {}",
      },
      "1",
    ],
    [
      "a file that overwhelms the parser is passed over",
      { "P6.java": main("1"), "Junk.java": `class Junk { int n = ${"(".repeat(200_000)}` },
      "1",
    ],
  ])("%s", async (_, files, output) => {
    expect(await runFiles(files)).toMatchObject({ ending: { kind: "returned" }, output });
  });

  test.each([
    ["beside it", "Legs.java"],
    ["in another folder", "lib/Legs.java"],
  ])("a mistake in a needed file %s is shown in that file", async (_, path) => {
    const program = programOf({ "P6.java": main("new Legs()"), [path]: broken("Legs") });
    expect(await sandbox.compile(program)).toMatchObject({ problems: { 0: { file: path, line: 1 } } });
  });

  test("a mistake in the program is not blamed on an old lab's class", async () => {
    const files = { "p6/P6.java": main("new Stack<String>().pusch()", UTIL), "lab/Stack.java": says("Stack", "old") };
    expect(await sandbox.compile(programOf(files))).toMatchObject({
      problems: [{ message: expect.stringContaining("pusch") }],
    });
  });
});
