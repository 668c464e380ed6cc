import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { digestOf } from "../../io/digest.js";
import { remove } from "../../io/files.js";
import { buildInfo, packagePath } from "../../io/package-paths.js";
import { DEFAULT_LIMITS, START_WALL_MS } from "../../sandbox/limits.js";
import type { Program } from "../../sandbox/program.js";
import { compileServerCommand, HARNESS_JAR, runnerCommand } from "./commands.js";
import { Compiler } from "./compiler.js";
import { JavaExecutable } from "./executable.js";
import { type Jdk, jdkTool } from "./jdk.js";
import { JVM_ENVIRONMENT, Jvm } from "./jvm.js";
import { prepareClasses } from "./prepare-classes.js";

const CHECKSUM = "checksum";

/** Our Java side ships as source. This compiles it on first use, and gives the folder that holds the result. */
export async function prepareHarness(jdk: Jdk): Promise<string> {
  const name = `java-${digestOf([buildInfo().harnessDigest, jdk.home, jdk.version])}`;
  // The jail can only be given a whole path.
  const cache = resolve(process.env.MAZEGRADE_CACHE || envPaths("mazegrade", { suffix: "" }).cache);
  const folder = join(cache, name);
  if (isWhole(folder)) return folder;

  let scratch: string;
  let isKept = true;
  try {
    mkdirSync(cache, { recursive: true });
    scratch = mkdtempSync(join(cache, "building-"));
  } catch {
    // With no home to write in, build for this process alone: a fixed name in the shared folder could be anyone's.
    scratch = mkdtempSync(resolve(tmpdir(), "mazegrade-"));
    isKept = false;
  }
  process.once("exit", () => remove(scratch));
  await build(jdk, scratch);
  if (!isKept) return scratch;
  await archiveClasses(jdk, scratch);
  // Another process may have got there first.
  if (isWhole(folder)) return folder;
  try {
    writeFileSync(join(scratch, CHECKSUM), checksumOf(scratch));
    remove(folder);
    renameSync(scratch, folder);
    return folder;
  } catch {
    return scratch;
  }
}

/** A JVM trusts its archive of classes, and would crash or go wrong on one that a power cut or a cleaner has damaged. */
function isWhole(folder: string): boolean {
  try {
    return readFileSync(join(folder, CHECKSUM), "utf8") === checksumOf(folder);
  } catch {
    return false;
  }
}

function checksumOf(folder: string): string {
  const hash = createHash("sha1");
  const files = readdirSync(folder).filter((name) => /\.(jar|jsa)$/.test(name));
  for (const file of files.sort()) hash.update(readFileSync(join(folder, file)));
  return hash.digest("hex");
}

async function build(jdk: Jdk, folder: string): Promise<void> {
  const { execa } = await import("execa");
  const tool = execa({ cwd: folder, env: JVM_ENVIRONMENT, extendEnv: false, timeout: 2 * START_WALL_MS });
  const sources = readdirSync(packagePath("dist", "harness")).filter(
    (file) => Number(/^Since(\d+)/.exec(file)?.[1] ?? 0) <= jdk.feature,
  );
  // On Windows javac loses the characters of its arguments that the code page lacks, so it gets no path of this machine.
  for (const file of sources) copyFileSync(packagePath("dist", "harness", file), join(folder, file));
  const quick = "-J-XX:TieredStopAtLevel=1";
  await tool(jdkTool(jdk.home, "javac"), [quick, "-proc:none", "-XDstringConcat=inline", "-d", "classes", ...sources]);
  const pack = ["--create", "--no-compress", "--file", HARNESS_JAR, "-C", "classes", "."];
  await tool(jdkTool(jdk.home, "jar"), [quick, ...pack]);
  for (const name of ["classes", ...sources]) remove(join(folder, name));
}

/** It uses what first programs usually do. */
const REHEARSAL = `import java.util.*;
public class Rehearsal {
  enum Way { LEFT, RIGHT }
  static void step(Maze maze) { maze.moveRight(); }
  public static void main(String[] args) {
    Maze maze = new Maze(args[0]);
    List<Integer> numbers = new ArrayList<>(List.of(new Scanner(System.in).nextInt(), new Random().nextInt(4)));
    numbers.forEach(number -> System.out.printf("%d %s %c%n", number, Way.LEFT, 'c'));
    for (int[] row : new int[2][2]) System.err.println("Row " + Arrays.toString(row) + Math.random());
    while (!maze.isDone() && maze.getColumn() < maze.getSize() - 1) step(maze);
    try { switch (Way.RIGHT) { case LEFT: break; default: numbers.get(9); } } finally { System.out.println(); }
  }
}`;

/**
 * Runs the compile server and a student's JVM once each, and has them archive the classes that they loaded.
 * Later JVMs map those instead of loading them, which halves their start. Without an archive they are only slower.
 */
async function archiveClasses(jdk: Jdk, folder: string): Promise<void> {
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
