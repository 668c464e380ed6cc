import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { digestOf } from "../../io/digest.js";
import { remove } from "../../io/files.js";
import { buildInfo, packagePath } from "../../io/package-paths.js";
import { START_WALL_MS } from "../../sandbox/limits.js";
import { HARNESS_JAR } from "./commands.js";
import { type Jdk, jdkTool } from "./jdk.js";
import { JVM_ENVIRONMENT } from "./jvm.js";
import { archiveClasses } from "./shared-classes.js";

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
