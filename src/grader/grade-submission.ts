import { printableLine } from "../io/printable.js";
import type { Trace } from "../maze-api/trace.js";
import { Examination, type GradingTools } from "./examination.js";
import { errorResult, judgeTest, resultOf } from "./judge-test.js";
import { REPORT_VERSION, type Report, type TestResult } from "./report.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import type { Submission } from "./submission/submission.js";
import { selectWork, type Work } from "./submission/work.js";
import { totalsOf } from "./totals.js";

export interface GradeOptions extends GradingTools {
  /** Includes the final tests. */
  readonly final: boolean;
}

/** A report with the evidence behind it. */
export interface Graded {
  readonly report: Report;
  readonly work: Work;
  /** By test id. */
  readonly traces: ReadonlyMap<string, Trace>;
  /** False when every run came from the store. */
  readonly usedSandbox: boolean;
}

/** Grades one submission. Whatever is wrong with it, or goes wrong with us, ends up in its report alone. */
export async function gradeSubmission(submission: Submission, rubric: Rubric, options: GradeOptions): Promise<Graded> {
  const tests = rubric.tests.filter(({ stage }) => options.final || stage === "preliminary");
  let work: Work;
  try {
    work = selectWork(await submission.read(), rubric);
  } catch (error) {
    work = selectWork({ files: [] }, rubric);
    const results = tests.map((test) => errorResult(test, error));
    return { report: reportOf(submission, rubric, work, results), work, traces: new Map(), usedSandbox: false };
  }
  const examination = new Examination(rubric, work, options, submission.input);
  const results = new Map<string, TestResult>();
  try {
    // Visible mazes run first, so that nothing kept from a hidden one could show in their output.
    for (const test of tests.toSorted((a, b) => Number(a.stage === "final") - Number(b.stage === "final"))) {
      results.set(test.id, blockedResult(test, results) ?? (await judgeTest(test, examination)));
    }
  } finally {
    examination.close();
  }
  const report = reportOf(
    submission,
    rubric,
    work,
    tests.flatMap(({ id }) => results.get(id) ?? []),
  );
  return { report, work, traces: examination.traces, usedSandbox: examination.usedSandbox };
}

function blockedResult(test: Test, results: ReadonlyMap<string, TestResult>): TestResult | undefined {
  const needed = test.needs.flatMap((id) => results.get(id) ?? []);
  const failure = needed.find(({ status }) => status === "failed" || status === "skipped");
  if (failure) {
    return resultOf(test, "skipped", 0, [
      { code: "needs-test", message: `Not run, because ${failure.id} did not pass.` },
    ]);
  }
  const fault = needed.find(({ status }) => status === "error");
  return fault && resultOf(test, "error", null, fault.findings);
}

function reportOf({ id, name }: Submission, rubric: Rubric, work: Work, tests: readonly TestResult[]): Report {
  const { status, ...marks } = totalsOf(tests, work.isMisnamed ? (rubric.misnamedPenaltyPercent ?? 0) : 0);
  return {
    version: REPORT_VERSION,
    id,
    name,
    status,
    language: work.language,
    late: false,
    ...marks,
    notes: work.notes.map(printableLine),
    tests,
  };
}
