import { appendFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { statOf, submissionAt } from "../../disk/submissions.js";
import { gradeSubmission } from "../../grader/grade-submission.js";
import type { Report } from "../../grader/report.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { StudentView } from "../../grader/student-view.js";
import { writeAtomically } from "../../io/write-atomically.js";
import { FORMATS } from "../../reports/formats.js";
import { NO_COLOUR, textReport } from "../../reports/text.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { explainError, InputError } from "../../text/errors.js";
import { isArchiveName } from "../../text/paths.js";
import { chooseRubric } from "../choose-rubric.js";
import { type ExitCode, exitCodeFor } from "../exit-codes.js";
import { filesOfRubric, refuseToOverwrite } from "../output-file.js";
import { paintOut, warn } from "../terminal.js";

interface Flags {
  readonly rubric?: string;
  readonly final?: boolean;
  readonly asStudent?: boolean;
  readonly reveal?: boolean;
  readonly format: string;
  readonly out?: string;
  readonly watch?: boolean;
  readonly open?: boolean;
}

export async function test(path: string, flags: Flags, sandbox: Sandbox): Promise<ExitCode> {
  statOf(path);
  const rubric = await chooseRubric(flags.rubric, path, sandbox);
  if (rubric.tests.some(({ mazePath }) => mazePath && resolve(mazePath) === resolve(path))) {
    throw new InputError("this is a maze, not a program. To try one maze, use: run <solver> <maze>", { file: path });
  }
  if (!flags.final && rubric.tests.every(({ stage }) => stage === "final")) {
    const cause = "this rubric has no preliminary tests. Add --final to run the final ones.";
    throw new InputError(cause, { file: rubric.file });
  }
  if (flags.out) refuseToOverwrite(flags.out, [path, ...filesOfRubric(rubric)]);
  if (flags.watch && flags.format !== "text" && !flags.out) {
    throw new InputError(`--watch with --format ${flags.format} needs --out, a file to keep up to date.`);
  }
  const opener = flags.open ? new (await import("../page-opener.js")).PageOpener(rubric, flags) : undefined;
  const once = async (): Promise<ExitCode> => {
    const { shown, code } = await gradeAndReport(path, rubric, sandbox, flags);
    await opener?.show(shown);
    return code;
  };
  return flags.watch ? (await import("../watch.js")).watch(path, flags.out, once) : once();
}

async function gradeAndReport(
  path: string,
  rubric: Rubric,
  sandbox: Sandbox,
  flags: Flags,
): Promise<{ shown: StudentView; code: ExitCode }> {
  const { format, out, final = false } = flags;
  const graded = await gradeSubmission(submissionAt(path), rubric, { sandbox, final });
  const home = relative(".", dirname(rubric.file));
  if (path === "." && !flags.rubric && home !== "" && graded.work.required.size === 0) {
    warn(`only this folder was searched. If your program is in ${home}, run the command there.`);
  }
  const isForStudent = flags.asStudent || (format === "gradescope" && !flags.reveal);
  const shown = isForStudent
    ? await (await import("../../grader/student-view.js")).studentView(graded, rubric, { sandbox })
    : graded;
  const context = { rubric, paint: out ? NO_COLOUR : paintOut, folder: folderInRepository(path) };
  const text = (await FORMATS[format]?.(shown, context)) ?? "";
  if (out) writeAtomically(out, text);
  process.stdout.write(out ? textReport(shown.report, paintOut, rubric) : text);
  if (format === "github") await addStepSummary(shown.report, rubric);
  return { shown, code: exitCodeFor(graded.report.tests) };
}

/** CI systems find a file from the root of the repository, but a finding names it from the submission's folder. */
function folderInRepository(path: string): string {
  const root = process.env.GITHUB_WORKSPACE ?? process.env.CI_PROJECT_DIR ?? ".";
  const steps = relative(root, statOf(path).isDirectory() ? path : dirname(path)).split(sep);
  return steps[0] === ".." || isArchiveName(path) ? "" : steps.join("/");
}

async function addStepSummary(report: Report, rubric: Rubric): Promise<void> {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  const { markdownReport } = await import("../../reports/markdown.js");
  try {
    appendFileSync(file, markdownReport(report, rubric.title));
  } catch (error) {
    warn(`the step summary was not written: ${explainError(error)}.`);
  }
}
