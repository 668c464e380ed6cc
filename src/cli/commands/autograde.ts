import { autograde as gradeInLayout } from "../../authoring/handout/autograde.js";
import { gradescopeReport } from "../../reports/gradescope.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { withSandbox } from "../with-sandbox.js";

export async function autograde(root: string): Promise<ExitCode> {
  const report = await withSandbox({ jail: true }, (sandbox) => gradeInLayout(root, sandbox));
  process.stdout.write(gradescopeReport(report));
  return report.status === "error" ? EXIT.ourFault : EXIT.ok;
}
