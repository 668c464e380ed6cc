import { setFlagsFromString } from "node:v8";
import { SingleBar } from "cli-progress";
import type { GivenInputs } from "../../course/class-inputs.js";
import { type ClassOptions, gradeClass } from "../../course/grade-class.js";
import { readClass } from "../../course/read-class.js";
import { classSummary } from "../../course/summary.js";
import { publicMazesWarning } from "../../disk/rubrics.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { chooseRubric } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { warn } from "../terminal.js";
import type { JailFlags } from "../with-sandbox.js";

interface Flags extends JailFlags, GivenInputs, Pick<ClassOptions, "jobs" | "reveal" | "similarity"> {}

const LARGE_CLASS = 1_000;

export async function grade(download: string | undefined, flags: Flags, sandbox: Sandbox): Promise<ExitCode> {
  const rubricCalled = (name: string | undefined): Promise<Rubric> => chooseRubric(name, ".", sandbox);
  const { inputs, rubric, classList, reused, warnings } = await readClass({ ...flags, download }, rubricCalled);
  if (classList.download.students.length > LARGE_CLASS) collectGarbageSooner();
  const bar = startProgress(classList.download.students.length);
  const options = { ...flags, inputs, sandbox, onGraded: (): void => bar.increment() };
  const outcome = await gradeClass(classList, rubric, options).finally(() => bar.stop());
  for (const warning of [...warnings, ...outcome.warnings, publicMazesWarning(rubric)]) if (warning) warn(warning);
  process.stdout.write(classSummary(outcome, reused));
  return outcome.results.submissions.some(({ status }) => status === "error") ? EXIT.ourFault : EXIT.ok;
}

/** Where the machine has memory to spare, V8 lets a heap grow to four times what is in use. This costs a little time. */
function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=30");
}

/** A bar on standard error. In a log it is a line every few seconds. */
function startProgress(total: number): SingleBar {
  const bar = new SingleBar({
    format: "Grading [{bar}] {value}/{total}",
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    gracefulExit: false,
  });
  bar.start(total, 0);
  return bar;
}
