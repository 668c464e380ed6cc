import type { GivenInputs } from "../../course/class-inputs.js";
import { type ClassOptions, gradeClass } from "../../course/grade-class.js";
import { readClass } from "../../course/read-class.js";
import { classSummary } from "../../course/summary.js";
import { publicMazesWarning } from "../../grader/public-mazes.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { chooseRubric } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { startProgress } from "../progress.js";
import { warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

interface Flags extends JailFlags, GivenInputs, Pick<ClassOptions, "jobs" | "reveal" | "similarity"> {}

export async function grade(download: string | undefined, flags: Flags): Promise<ExitCode> {
  const rubricCalled = (name: string | undefined): Promise<Rubric> => chooseRubric(name, ".");
  const { inputs, rubric, roll, reused, warnings } = await readClass({ ...flags, download }, rubricCalled);
  const outcome = await withSandbox(flags, async (sandbox) => {
    const progress = startProgress("Grading", roll.download.students.length);
    return gradeClass(roll, rubric, { ...flags, inputs, sandbox, onGraded: progress.advance }).finally(progress.stop);
  });
  for (const warning of [...warnings, ...outcome.warnings, publicMazesWarning(rubric)]) if (warning) warn(warning);
  process.stdout.write(classSummary(outcome, reused));
  return outcome.results.submissions.some(({ status }) => status === "error") ? EXIT.ourFault : EXIT.ok;
}
