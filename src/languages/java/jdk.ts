import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { SetupError } from "../../sandbox/runtime.js";

export interface Jdk {
  readonly home: string;
  /** Such as "17.0.15". */
  readonly version: string;
  readonly feature: number;
}

export const OLDEST_JDK = 17;

const HOW_TO_GET_A_JDK =
  "Install one from https://adoptium.net (on Debian or Ubuntu: apt install default-jdk-headless), or set JAVA_HOME.";

/** Takes MAZEGRADE_JDK if it is set, and otherwise the first that is new enough of JAVA_HOME and each javac on the PATH. */
export async function findJdk(release: number = OLDEST_JDK): Promise<Jdk> {
  const { MAZEGRADE_JDK } = process.env;
  const oldest = Math.max(release, OLDEST_JDK);
  let newest: Jdk | undefined;
  for await (const jdk of MAZEGRADE_JDK ? [inspect(MAZEGRADE_JDK)] : installedJdks()) {
    if (jdk && jdk.feature >= oldest) return jdk;
    if (jdk && jdk.feature > (newest?.feature ?? 0)) newest = jdk;
  }
  if (newest && release > OLDEST_JDK)
    throw new SetupError(`The rubric needs JDK ${release} or later, not ${newest.version}. ${HOW_TO_GET_A_JDK}`);
  const found = newest
    ? `only JDK ${newest.version} was found`
    : `none was found${MAZEGRADE_JDK ? " in MAZEGRADE_JDK" : ""}`;
  throw new SetupError(`Java needs a JDK, version ${oldest} or later, and ${found}. ${HOW_TO_GET_A_JDK}`);
}

async function* installedJdks(): AsyncGenerator<Jdk | undefined> {
  yield inspect(process.env.JAVA_HOME);
  for (const javac of which.sync("javac", { nothrow: true, all: true }) ?? [])
    yield inspect(dirname(dirname(realpathSync(javac)))) ?? inspect(await homeNamedBy(javac));
}

export function jdkTool(home: string, name: string): string {
  return join(home, "bin", process.platform === "win32" ? `${name}.exe` : name);
}

function inspect(home: string | undefined): Jdk | undefined {
  if (!home || !existsSync(jdkTool(home, "javac")) || !existsSync(join(home, "release"))) return undefined;
  const version = /^JAVA_VERSION="(.+)"/m.exec(readFileSync(join(home, "release"), "utf8"))?.[1];
  return version ? { home: realpathSync(home), version, feature: Number.parseInt(version, 10) } : undefined;
}

/** On Windows, macOS and under version managers, javac may be a shim. The java beside it may be of another JDK. */
async function homeNamedBy(javac: string): Promise<string | undefined> {
  const { execa } = await import("execa");
  const { stderr } = await execa(javac, ["-J-XshowSettings:properties", "-version"], {
    reject: false,
    timeout: 30_000,
  });
  return /java\.home = (.+)/.exec(stderr ?? "")?.[1]?.trim();
}
