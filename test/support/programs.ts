import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import which from "which";
import { namesIn } from "../../src/io/files.js";
import { findJdk } from "../../src/languages/java/jdk.js";

const JVMS = "/usr/lib/jvm";
const onPath = (...names: string[]) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
const jailWorks = () => spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;

/** Where each outside program is, if this machine has it. */
export const PROGRAMS = {
  jdk: (await findJdk().catch(() => undefined))?.home,
  /** Only a few tests need one, and they are skipped without it. */
  jdk25: [process.env.JAVA_HOME, ...namesIn(JVMS).map((name) => join(JVMS, name))].find(
    (home) =>
      home &&
      existsSync(join(home, "release")) &&
      /^JAVA_VERSION="25/m.test(readFileSync(join(home, "release"), "utf8")),
  ),
  bubblewrap: jailWorks() ? onPath("bwrap") : undefined,
  actionlint: onPath("actionlint"),
  python3: onPath("python3"),
  tmux: onPath("tmux"),
  firefox: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  chromium: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
};

type ProgramName = keyof typeof PROGRAMS;

/** A `describe` that is skipped loudly where a program is missing, and fails instead when CI is set. */
export function describeWith(needed: ProgramName | ProgramName[], title: string, body: () => void) {
  const missing = [needed].flat().filter((name) => !PROGRAMS[name]);
  if (missing.length === 0) return describe(title, body);
  const message = `"${title}" needs ${missing.join(" and ")}, which this machine lacks`;
  if (process.env.CI) {
    return test(title, () => {
      throw new Error(message);
    });
  }
  process.stderr.write(`\n*** SKIPPED: ${message} ***\n`);
  return describe.skip(title, body);
}
