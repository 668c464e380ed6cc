import { type ClassOptions, gradeClass } from "../../course/grade-class.js";
import { type ClassFiles, readClass } from "../../course/read-class.js";
import { classSummary } from "../../course/summary.js";
import { publicMazesWarning } from "../../grader/public-mazes.js";
import { InputError } from "../../io/input-error.js";
import { chooseRubric } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { startProgress } from "../progress.js";
import { warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

interface Flags extends JailFlags, ClassFiles, Omit<ClassOptions, "sandbox" | "onGraded"> {
  readonly rubric?: string;
}

export async function grade(path: string, flags: Flags): Promise<ExitCode> {
  const needsGradebook = (["column", "scale", "missing"] as const).find((flag) => flags[flag] !== undefined);
  if (needsGradebook && flags.gradebook === undefined) throw new InputError(`--${needsGradebook} needs --gradebook`);
  const rubric = await chooseRubric(flags.rubric, ".");
  const roll = await readClass(path, rubric, flags);
  const outcome = await withSandbox(flags, async (sandbox) => {
    const progress = startProgress("Grading", roll.download.students.length);
    return gradeClass(roll, rubric, { ...flags, sandbox, onGraded: progress.advance }).finally(progress.stop);
  });
  for (const warning of [...outcome.warnings, publicMazesWarning(rubric)]) if (warning) warn(warning);
  process.stdout.write(classSummary(outcome));
  return outcome.results.submissions.some(({ status }) => status === "error") ? EXIT.ourFault : EXIT.ok;
}
