import { existsSync } from "node:fs";
import { join } from "node:path";
import { COMPILE_MEMORY_MB } from "../../sandbox/limits.js";
import { type Jdk, jdkTool } from "./jdk.js";
import type { Command } from "./jvm.js";

export const HARNESS_JAR = "harness.jar";

/** Whether a JVM uses the archive of its classes, or makes it as it ends. */
type Archive = "read" | "write";

const FLAGS = [
  "-XX:+UseSerialGC",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UsePerfData",
  "-XX:+DisableAttachMechanism",
  "-XX:-CreateCoredumpOnCrash",
  "-XX:+SuppressFatalErrorMessage",
  // Standard output carries the protocol, so the JVM's own words must go elsewhere.
  "-XX:+DisplayVMOutputToStderr",
  "-Xlog:disable",
  // Making the routines for AVX-512 takes a tenth of a JVM's start.
  ...(process.platform === "linux" && process.arch === "x64" ? ["-XX:UseAVX=2"] : []),
  "-Dfile.encoding=UTF-8",
  "-Duser.language=en",
  "-Duser.country=US",
  "-Duser.timezone=UTC",
];

const STUDENT_FLAGS = [
  // Most programs end before compiling their busiest methods has paid for itself.
  "-XX:Tier3InvocationThreshold=3000",
  "-XX:Tier3MinInvocationThreshold=1500",
  "-XX:Tier3CompileThreshold=20000",
  "-XX:MaxMetaspaceSize=128m",
  "-XX:+UnlockExperimentalVMOptions",
  // Every identity hash is the same, so that a HashMap with enum keys has one order on every run.
  "-XX:hashCode=2",
  "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
  "-Djava.awt.headless=true",
  // There is no such file, so the machine's own settings for logging are never read.
  "-Djava.util.logging.config.file=none",
  "-Dline.separator=\n",
];

export function compileServerCommand(jdk: Jdk, folder: string, archive: Archive = "read"): Command {
  const forReleaseFiles = "--add-exports=jdk.compiler/com.sun.tools.javac.platform=ALL-UNNAMED";
  return javaCommand(jdk, folder, "CompileServer", archive, [`-Xmx${COMPILE_MEMORY_MB}m`, forReleaseFiles]);
}

export function runnerCommand(
  jdk: Jdk,
  folder: string,
  { memoryMb, anyMain, archive = "read" }: { memoryMb: number; anyMain?: boolean; archive?: Archive },
): Command {
  // A heap that starts at its full size has the same room on every machine. Untouched memory costs nothing.
  const heap = [`-Xms${memoryMb}m`, `-Xmx${memoryMb}m`];
  const forProgram = anyMain === undefined ? [] : [`-Dmazegrade.anyMain=${anyMain}`];
  return javaCommand(jdk, folder, "Runner", archive, [...heap, ...STUDENT_FLAGS, ...forProgram]);
}

function javaCommand(jdk: Jdk, folder: string, mainClass: string, archive: Archive, flags: readonly string[]): Command {
  const file = `${mainClass}.jsa`;
  const reading = existsSync(join(folder, file)) ? [`-XX:SharedArchiveFile=${file}`] : [];
  const sharing = archive === "write" ? [`-XX:ArchiveClassesAtExit=${file}`] : reading;
  const args = [...FLAGS, ...sharing, ...flags, "-cp", HARNESS_JAR, `mazegrade.harness.${mainClass}`];
  return { program: jdkTool(jdk.home, "java"), args, cwd: folder };
}
