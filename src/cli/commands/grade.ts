import { gradeClass } from "../../course/grade-class.js";
import { takeIn } from "../../course/intake.js";
import { classSummary } from "../../course/summary.js";
import { chooseRubric } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { startProgress } from "../progress.js";
import { warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

interface Flags extends JailFlags {
  readonly rubric?: string;
  readonly out: string;
  readonly jobs: number;
  readonly reveal?: boolean;
}

export async function grade(path: string, flags: Flags): Promise<ExitCode> {
  const { out, jobs, reveal = false } = flags;
  const rubric = await chooseRubric(flags.rubric, ".");
  const intake = takeIn(path, out);
  const outcome = await withSandbox(flags, async (sandbox) => {
    const progress = startProgress("Grading", intake.submissions.length);
    return gradeClass(intake, rubric, { out, sandbox, jobs, reveal, onGraded: progress.advance }).finally(
      progress.stop,
    );
  });
  for (const warning of outcome.warnings) warn(warning);
  process.stdout.write(classSummary(outcome, out));
  return outcome.results.submissions.some(({ status }) => status === "error") ? EXIT.ourFault : EXIT.ok;
}
