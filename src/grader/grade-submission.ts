import type { Trace } from "../maze-api/trace.js";
import { printableLine } from "../text/printable.js";
import { finalReport, type Terms } from "./final-report.js";
import { CODES } from "./findings/finding.js";
import { GradingContext } from "./grading-context.js";
import { errorResult, judgeTest, resultOf } from "./judge-test.js";
import { totalsOf } from "./marks.js";
import type { GradingTools } from "./program-runner.js";
import { REPORT_VERSION, type Report, type TestResult } from "./report.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import type { Submission } from "./submission/submission.js";
import { selectWork, type Work } from "./submission/work.js";

export interface GradeOptions extends GradingTools {
  /** Includes the final tests. */
  readonly final: boolean;
  readonly terms?: Terms;
}

/** A report with the evidence behind it. */
export interface Graded {
  readonly report: Report;
  /** What the checks gave, before any decision or deduction. */
  readonly rawReport?: Report;
  readonly work: Work;
  /** By test id. */
  readonly traces: ReadonlyMap<string, Trace>;
  /** False when every run came from the store. */
  readonly usedSandbox: boolean;
}

/** Grades one submission. Whatever is wrong with it, or goes wrong with us, ends up in its report alone. */
export async function gradeSubmission(submission: Submission, rubric: Rubric, options: GradeOptions): Promise<Graded> {
  const tests = rubric.tests.filter(({ stage }) => options.final || stage === "preliminary");
  const results = new Map<string, TestResult>();
  let work: Work;
  try {
    work = selectWork(await submission.read(), rubric);
  } catch (error) {
    work = selectWork({ files: [] }, rubric);
    for (const test of tests) results.set(test.id, errorResult(test, error));
  }

  const context = new GradingContext(rubric, work, options, submission.input);
  try {
    // Visible mazes run first, so that nothing kept from a hidden one could show in their output.
    for (const test of tests.toSorted((a, b) => Number(a.stage === "final") - Number(b.stage === "final"))) {
      if (!results.has(test.id)) results.set(test.id, blockedResult(test, results) ?? (await judgeTest(test, context)));
    }
  } finally {
    context.close();
  }

  const rawReport = reportOf(
    submission,
    work,
    tests.flatMap(({ id }) => results.get(id) ?? []),
  );
  const report = finalReport(rawReport, work, rubric, options.terms);
  return { report, rawReport, work, traces: context.traces, usedSandbox: context.usedSandbox };
}

function blockedResult(test: Test, results: ReadonlyMap<string, TestResult>): TestResult | undefined {
  const needed = test.needs.flatMap((id) => results.get(id) ?? []);
  const failure = needed.find(({ status }) => status === "failed" || status === "skipped");
  if (failure) {
    return resultOf(test, "skipped", 0, [
      { code: CODES["needs-test"], message: `Not run, because ${failure.id} did not pass.` },
    ]);
  }
  const fault = needed.find(({ status }) => status === "error");
  return fault && resultOf(test, "error", null, fault.findings);
}

function reportOf({ id, name }: Submission, work: Work, tests: readonly TestResult[]): Report {
  const { status, score, maxScore } = totalsOf(tests);
  return {
    version: REPORT_VERSION,
    id,
    name,
    status,
    language: work.language,
    late: false,
    rawScore: score,
    score,
    maxScore,
    deductions: [],
    notes: work.notes.map(printableLine),
    tests,
  };
}
