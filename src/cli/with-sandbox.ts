import { setImmediate } from "node:timers/promises";
import { namesIn } from "../io/files.js";
import { LANGUAGES, languageOfFile } from "../languages/languages.js";
import { Sandbox } from "../sandbox/sandbox.js";

export interface JailFlags {
  readonly jail: boolean;
  readonly requireJail?: boolean;
}

export async function withSandbox<Result>(
  flags: JailFlags & { readonly jobs?: number },
  use: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const sandbox = new Sandbox(LANGUAGES, {
    jobs: flags.jobs,
    jail: flags.requireJail ? "required" : flags.jail ? "auto" : "off",
  });
  try {
    // Refuses before anyone is graded, rather than half-way through a class.
    for (const { name, family } of LANGUAGES) if (flags.requireJail && family.usesJail) await sandbox.isolation(name);
    return await use(sandbox);
  } finally {
    await sandbox.close();
  }
}

/** Starts the likely runtime on another core while this one loads the grader and the rubric. A wrong guess does no harm. */
export async function warmUpFor(path: string, sandbox: Sandbox): Promise<void> {
  const language = [path, ...namesIn(path)].map((name) => languageOfFile(name)).find((found) => found !== undefined);
  if (!language) return;
  await sandbox.warmUp(language.name);
  // Lets it get as far as starting its thread or process.
  await setImmediate();
}
