import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { languageOf } from "../sandbox/languages.js";
import type { Sandbox } from "../sandbox/sandbox.js";

/** Starts the likely runtime on another core while this one loads the grader and the rubric. A wrong guess does no harm. */
export async function warmUpFor(path: string, sandbox: Sandbox): Promise<void> {
  const language = [path, ...namesIn(path)].map(languageOf).find((found) => found !== undefined);
  if (!language) return;
  await sandbox.warmUp(language);
  // Lets it get as far as starting its thread or process.
  await setImmediate();
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
