import { loadRubric, nearestRubric, verifyOnDisk } from "../../disk/rubrics.js";
import { verificationText } from "../../reports/verification.js";
import { jsonText } from "../../text/printable.js";
import { noRubricHere } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { paintOut, warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

export async function verify(
  name: string | undefined,
  flags: JailFlags & { readonly format: string },
): Promise<ExitCode> {
  const chosen = name ?? nearestRubric(".");
  if (chosen === undefined) throw noRubricHere("after verify");
  const verification = await withSandbox(flags, async (sandbox) =>
    verifyOnDisk(await loadRubric(chosen, sandbox), sandbox),
  );
  for (const warning of verification.warnings) warn(warning);
  process.stdout.write(flags.format === "json" ? jsonText(verification) : verificationText(verification, paintOut));
  return { passed: EXIT.ok, failed: EXIT.failed, error: EXIT.ourFault }[verification.status];
}
