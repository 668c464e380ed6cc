import { afterAll, expect, test } from "vitest";
import { compileServerCommand } from "../../../src/languages/java/commands.js";
import { Compiler } from "../../../src/languages/java/compiler.js";
import { prepareHarness } from "../../../src/languages/java/harness-cache.js";
import { findJdk } from "../../../src/languages/java/jdk.js";
import { Jvm } from "../../../src/languages/java/jvm.js";
import { describeWith } from "../../support/programs.js";
import { javaMain, programOf } from "../../support/running.js";
import { SOAK } from "../../support/soak.js";

const compilers: Compiler[] = [];
afterAll(() => {
  for (const compiler of compilers) compiler.close();
});

/** Without the flag, javac's releases are out of reach, as on a JDK that keeps them in another way. */
function newCompiler({ hasReleaseFiles = true } = {}) {
  const start = async () => {
    const jdk = await findJdk(17);
    const command = compileServerCommand(jdk, await prepareHarness(jdk));
    return Jvm.start({
      ...command,
      args: command.args.filter((arg) => hasReleaseFiles || !arg.includes("--add-exports")),
    });
  };
  compilers.push(new Compiler(start, 1));
  return compilers.at(-1) as Compiler;
}

const HELPERS = {
  "Helper.java": "public class Helper { static final int SIZE = 7; }",
  "lib/Legs.java": "package lib; public class Legs {}",
  "Stack.java": "public class Stack { void own() {} }",
};
const OWN_MAZE = { "P6.java": "class Maze { void fly() {} } public class P6 { { new Maze().fly(); } }" };
/** Each comes after one that has what it lacks. */
const CLASS = [
  ["compiled", programOf({ ...javaMain("int n = Helper.SIZE; new lib.Legs(); new Stack().own();"), ...HELPERS })],
  ["rejected", programOf(javaMain("int n = Helper.SIZE;"))],
  ["rejected", programOf(javaMain("new lib.Legs();"))],
  ["rejected", programOf(javaMain("new Stack().own();"))],
  ["compiled", programOf(OWN_MAZE)],
  ["rejected", programOf(javaMain("new Maze(args[0]).fly();"))],
  ["compiled", programOf(javaMain("new Maze(args[0]).getAppleCount();"), { world: "apples" })],
  ["rejected", programOf(javaMain("new Maze(args[0]).getAppleCount();"))],
  ["compiled", programOf(javaMain("List.of(java.awt.Color.RED);"))],
  ["rejected", programOf(javaMain("List.of(java.awt.Color.RED);"), { javaRelease: 8 })],
  ["compiled", programOf(javaMain('"".isBlank(); new Maze(args[0]);'), { javaRelease: 11 })],
  ["rejected", programOf(javaMain('"".formatted();'), { javaRelease: 11 })],
  ["rejected", programOf(javaMain("jdk.internal.misc.VM.isBooted();"))],
] as const;

describeWith("jdk", "the compile server", () => {
  test("gives each program what it would get alone, under javac's own --release", SOAK, async () => {
    const [shared, plain] = [newCompiler(), newCompiler({ hasReleaseFiles: false })];
    const backwards = [];
    for (const [, program] of CLASS.toReversed()) backwards.unshift(await plain.compile(program));
    for (const [index, [kind, program]] of CLASS.entries()) {
      expect(backwards[index].kind).toBe(kind);
      expect(await shared.compile(program)).toEqual(backwards[index]);
    }
  });
});
