// What the benchmarks share.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../dist/mazegrade.cjs", import.meta.url));

const { PATH, HOME, JAVA_HOME, MAZEGRADE_JDK } = process.env;
/** One inherited variable can triple Node's start-up, so children get next to none. */
export const BARE_ENV = { PATH, HOME, JAVA_HOME, MAZEGRADE_JDK };

/** Of an even number of values, this is the lower of the two in the middle. */
export function median(values) {
  return values.toSorted((first, second) => first - second)[Math.floor((values.length - 1) / 2)];
}

export async function timedMs(work) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** The caller removes it. */
export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), "mazegrade-bench-"));
}

export async function launchChromium() {
  const [{ chromium }, { default: which }] = await Promise.all([import("playwright-core"), import("which")]);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? which.sync("chromium") });
}
