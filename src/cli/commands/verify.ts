import { verifyRubric } from "../../grader/verify/verify.js";
import { jsonText } from "../../reports/json.js";
import { verificationText } from "../../reports/verification.js";
import { chooseRubric } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { paintOut, warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

export async function verify(
  name: string | undefined,
  flags: JailFlags & { readonly format: string },
): Promise<ExitCode> {
  const rubric = await chooseRubric(name, ".");
  const verification = await withSandbox(flags, (sandbox) => verifyRubric(rubric, sandbox));
  for (const warning of verification.warnings) warn(warning);
  process.stdout.write(flags.format === "json" ? jsonText(verification) : verificationText(verification, paintOut));
  return { passed: EXIT.ok, failed: EXIT.failed, error: EXIT.ourFault }[verification.status];
}
