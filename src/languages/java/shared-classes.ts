import { DEFAULT_LIMITS } from "../../sandbox/limits.js";
import type { Program } from "../../sandbox/program.js";
import { compileServerCommand, runnerCommand } from "./commands.js";
import { Compiler } from "./compiler.js";
import { JavaExecutable } from "./executable.js";
import type { Jdk } from "./jdk.js";
import { Jvm } from "./jvm.js";
import { prepareClasses } from "./prepare-classes.js";

/** It uses what first programs usually do. */
const REHEARSAL = `import java.util.*;
public class Rehearsal {
  enum Way { LEFT, RIGHT }
  public static void main(String[] args) {
    Maze maze = new Maze(args[0]);
    List<Integer> numbers = new ArrayList<>(List.of(new Scanner(System.in).nextInt(), new Random().nextInt(4)));
    numbers.forEach(number -> System.out.printf("%d %s %c%n", number, Way.LEFT, 'c'));
    for (int[] row : new int[2][2]) System.err.println("Row " + Arrays.toString(row) + Math.random());
    while (!maze.isDone() && maze.getColumn() < maze.getSize() - 1) maze.moveRight();
    try { switch (Way.RIGHT) { case LEFT: break; default: numbers.get(9); } } finally { System.out.println(); }
  }
}`;

/**
 * Runs the compile server and a student's JVM once each, and has them archive the classes that they loaded.
 * Later JVMs map those instead of loading them, which halves their start. Without an archive they are only slower.
 */
export async function archiveClasses(jdk: Jdk, folder: string): Promise<void> {
  const program: Program = {
    language: "java",
    required: [{ path: "Rehearsal.java", text: REHEARSAL }],
    others: [],
    world: "chihiro",
  };
  const started: Jvm[] = [];
  const start: typeof Jvm.start = async (command) => {
    const jvm = await Jvm.start(command);
    started.push(jvm);
    return jvm;
  };
  try {
    const result = await new Compiler(() => start(compileServerCommand(jdk, folder, "write")), 1).compile(program);
    const prepared = result.kind === "compiled" ? prepareClasses(program, result.classes) : undefined;
    if (prepared?.kind !== "prepared") return;
    const executable = new JavaExecutable(
      (memoryMb) => start(runnerCommand(jdk, folder, { memoryMb, archive: "write" })),
      prepared.packet,
      [],
    );
    const maze = { world: "chihiro", name: "maze.txt", text: "2\nCH\n--\n" };
    await executable.run({ maze, input: "5\n", seed: 1, limits: DEFAULT_LIMITS });
  } catch {
    // A real fault will show again when the first student is graded, and be reported then.
  } finally {
    await Promise.all(started.map((jvm) => jvm.finish()));
  }
}
