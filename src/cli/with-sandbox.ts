import { Sandbox } from "../sandbox/sandbox.js";

export interface JailFlags {
  readonly jail: boolean;
  readonly requireJail?: boolean;
}

export async function withSandbox<Result>(
  flags: JailFlags & { readonly jobs?: number },
  use: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const sandbox = new Sandbox({ jobs: flags.jobs, jail: flags.requireJail ? "required" : flags.jail ? "auto" : "off" });
  try {
    // Refuses before anyone is graded, rather than half-way through a class.
    if (flags.requireJail) await sandbox.isolation("java");
    return await use(sandbox);
  } finally {
    await sandbox.close();
  }
}
