import { loadRubric } from "../../grader/rubric/load.js";
import { nearestRubric } from "../../grader/rubric/locate.js";
import { verifyRubric } from "../../grader/verify/verify.js";
import { jsonText } from "../../reports/json.js";
import { verificationText } from "../../reports/verification.js";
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
  const rubric = await loadRubric(chosen);
  const verification = await withSandbox(flags, (sandbox) => verifyRubric(rubric, sandbox));
  for (const warning of verification.warnings) warn(warning);
  process.stdout.write(flags.format === "json" ? jsonText(verification) : verificationText(verification, paintOut));
  return { passed: EXIT.ok, failed: EXIT.failed, error: EXIT.ourFault }[verification.status];
}
