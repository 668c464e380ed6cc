import { gradeSubmission } from "../../grader/grade-submission.js";
import { submissionAt } from "../../grader/submission/submission.js";
import { InputError } from "../../io/input-error.js";
import { FORMATS } from "../../reports/formats.js";
import { chooseRubric } from "../choose-rubric.js";
import { type ExitCode, exitCodeFor } from "../exit-codes.js";
import { paintOut } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

interface Flags extends JailFlags {
  readonly rubric?: string;
  readonly final?: boolean;
  readonly format: string;
}

export async function test(path: string, flags: Flags): Promise<ExitCode> {
  const submission = submissionAt(path);
  const rubric = await chooseRubric(flags.rubric, path);
  const final = flags.final ?? false;
  if (!final && rubric.tests.every(({ stage }) => stage === "final")) {
    throw new InputError("this rubric has no preliminary tests. Add --final to run the final ones.", {
      file: rubric.file,
    });
  }
  const graded = await withSandbox(flags, (sandbox) => gradeSubmission(submission, rubric, { sandbox, final }));
  process.stdout.write((await FORMATS[flags.format]?.(graded, { rubric, paint: paintOut })) ?? "");
  return exitCodeFor(graded.report.tests);
}
