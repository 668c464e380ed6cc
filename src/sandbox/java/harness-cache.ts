import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import envPaths from "env-paths";
import { digestOf } from "../../io/digest.js";
import { buildInfo, packagePath } from "../../io/package-paths.js";
import { START_WALL_MS } from "../limits.js";
import { HARNESS_JAR } from "./commands.js";
import { type Jdk, jdkTool } from "./jdk.js";
import { JVM_ENVIRONMENT } from "./jvm.js";
import { archiveClasses } from "./shared-classes.js";

/** Our Java side ships as source. This compiles it on first use, and gives the folder that holds the result. */
export async function prepareHarness(jdk: Jdk): Promise<string> {
  const name = `java-${digestOf([buildInfo().harnessDigest, jdk.home, jdk.version])}`;
  const cache = process.env.MAZEGRADE_CACHE ?? envPaths("mazegrade", { suffix: "" }).cache;
  const folder = join(cache, name);
  if (existsSync(join(folder, HARNESS_JAR))) return folder;

  let scratch: string;
  let isKept = true;
  try {
    mkdirSync(cache, { recursive: true });
    scratch = mkdtempSync(join(cache, "building-"));
  } catch {
    // With no home to write in, build for this process alone: a fixed name in the shared folder could be anyone's.
    scratch = mkdtempSync(join(tmpdir(), "mazegrade-"));
    isKept = false;
  }
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  await build(jdk, scratch);
  if (!isKept) return scratch;
  await archiveClasses(jdk, scratch);
  try {
    renameSync(scratch, folder);
  } catch {
    // Another process got there first, or a cleaner left the folder behind without its jar.
    if (!existsSync(join(folder, HARNESS_JAR))) return scratch;
  }
  return folder;
}

async function build(jdk: Jdk, folder: string): Promise<void> {
  const { execa } = await import("execa");
  const tool = execa({ cwd: folder, env: JVM_ENVIRONMENT, extendEnv: false, timeout: 2 * START_WALL_MS });
  const sourceFolder = packagePath("dist", "harness");
  const sources = readdirSync(sourceFolder).map((file) => join(sourceFolder, file));
  const quick = "-J-XX:TieredStopAtLevel=1";
  await tool(jdkTool(jdk.home, "javac"), [quick, "-proc:none", "-XDstringConcat=inline", "-d", "classes", ...sources]);
  await tool(jdkTool(jdk.home, "jar"), [
    quick,
    "--create",
    "--no-compress",
    "--file",
    HARNESS_JAR,
    "-C",
    "classes",
    ".",
  ]);
  rmSync(join(folder, "classes"), { recursive: true });
}
