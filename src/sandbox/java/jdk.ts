import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { SetupError } from "../runtime.js";

export interface Jdk {
  readonly home: string;
  /** Such as "17.0.15". */
  readonly version: string;
  readonly feature: number;
}

export const OLDEST_JDK = 17;

export const HOW_TO_GET_A_JDK =
  "Install one from https://adoptium.net (on Debian or Ubuntu: apt install default-jdk-headless), or set JAVA_HOME.";

/** Takes MAZEGRADE_JDK if it is set, and otherwise the first that is new enough of JAVA_HOME and the PATH's javac. */
export async function findJdk(): Promise<Jdk> {
  const { MAZEGRADE_JDK, JAVA_HOME } = process.env;
  const finders = MAZEGRADE_JDK ? [() => MAZEGRADE_JDK] : [() => JAVA_HOME, homeOfJavac, askJavac];
  let tooOld: Jdk | undefined;
  for (const find of finders) {
    const jdk = inspect(await find());
    if (jdk && jdk.feature >= OLDEST_JDK) return jdk;
    tooOld ??= jdk;
  }
  const found = tooOld
    ? `only JDK ${tooOld.version} was found`
    : `none was found${MAZEGRADE_JDK ? " in MAZEGRADE_JDK" : ""}`;
  throw new SetupError(`Java needs a JDK, version ${OLDEST_JDK} or later, and ${found}. ${HOW_TO_GET_A_JDK}`);
}

export function jdkTool(home: string, name: string): string {
  return join(home, "bin", process.platform === "win32" ? `${name}.exe` : name);
}

function inspect(home: string | undefined): Jdk | undefined {
  if (!home || !existsSync(jdkTool(home, "javac")) || !existsSync(join(home, "release"))) return undefined;
  const version = /^JAVA_VERSION="(.+)"/m.exec(readFileSync(join(home, "release"), "utf8"))?.[1];
  return version ? { home: realpathSync(home), version, feature: Number.parseInt(version, 10) } : undefined;
}

function homeOfJavac(): string | undefined {
  const javac = which.sync("javac", { nothrow: true });
  return javac ? dirname(dirname(realpathSync(javac))) : undefined;
}

/** On macOS and under version managers, the javac on the PATH is a shim that lies outside the JDK. */
async function askJavac(): Promise<string | undefined> {
  if (!which.sync("javac", { nothrow: true })) return undefined;
  const { execa } = await import("execa");
  const { stderr } = await execa("java", ["-XshowSettings:properties", "-version"], { reject: false, timeout: 30_000 });
  return /java\.home = (.+)/.exec(stderr ?? "")?.[1]?.trim();
}
