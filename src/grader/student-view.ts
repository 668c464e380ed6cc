import { type Cause, CODES, isMistake, isOurLimit, ourLimit, traitsOf } from "./findings/finding.js";
import type { Graded } from "./grade-submission.js";
import type { GradingTools } from "./program-runner.js";
import type { Report, TestResult } from "./report.js";
import type { Rubric } from "./rubric/rubric.js";
import { type FailedRun, type Sweep, type SweepLimits, sweepIfPossible } from "./sweep.js";

export interface StudentView extends Graded {
  /** The run behind `report.sweep`'s counterexample. */
  readonly failedRun?: FailedRun;
}

/** Counted, not timed, so that every machine finds the same maze. */
export const FEEDBACK_SWEEP_LIMITS: SweepLimits = { mazes: 600, calls: 200_000, slowRuns: 10 };
const FEEDBACK_RANGE = { maxSize: 4, large: true };

/**
 * What a student may see: the redacted report and, where only hidden mazes failed, the smallest other maze found on
 * which the program fails too. The program is started afresh for that, so it can remember nothing of a hidden maze.
 * The raw report must call for that sweep too, so that an instructor's marks never start one.
 */
export async function studentView(graded: Graded, rubric: Rubric, tools: GradingTools): Promise<StudentView> {
  const view = redact(graded);
  if (![view.report, view.rawReport ?? view.report].every((report) => needsSweep(report, rubric))) return view;
  let sweep: Sweep | { whyNot: string };
  try {
    sweep = await sweepIfPossible(view.work, rubric, {
      ...tools,
      ...FEEDBACK_RANGE,
      giveUpAfter: FEEDBACK_SWEEP_LIMITS,
    });
  } catch {
    // The marks stand without the sweep, and saying that nothing was found would not be true.
    const notes = [...view.report.notes, "The grader could not search for a maze that shows the mistake."];
    return { ...view, report: { ...view.report, notes } };
  }
  if ("whyNot" in sweep || sweep.result.mazes === 0) return view;
  const report = { ...view.report, sweep: sweep.result };
  return { ...view, report, failedRun: sweep.failedRun, usedSandbox: view.usedSandbox || sweep.usedSandbox };
}

function needsSweep({ tests }: Report, rubric: Rubric): boolean {
  const failed = tests.filter(({ status }) => status === "failed");
  const hasMaze = (id: string): boolean => rubric.tests.some((test) => test.id === id && test.maze);
  return (
    rubric.counterexamples &&
    // A visible failure of another kind, such as a missing comment, shows nothing of a wrong move.
    !failed.some(({ id, stage }) => stage === "preliminary" && hasMaze(id)) &&
    failed.some(({ id, findings }) => hasMaze(id) && findings[0]?.code === CODES.hidden)
  );
}

/**
 * The student's view. Of a final test it keeps the marks alone: a position, a move, a line, the program's output and
 * even the kind of mistake could each give the maze away. Every report for students is made from this.
 */
function redact(graded: Graded): Graded {
  const { report, rawReport, traces } = graded;
  const visible = new Set(report.tests.filter(({ stage }) => stage === "preliminary").map(({ id }) => id));
  const hiding = (whole: Report): Report => ({
    ...whole,
    tests: whole.tests.map((test) => (visible.has(test.id) ? test : hide(test))),
  });
  const shown = new Map([...traces].filter(([id]) => visible.has(id)));
  return { ...graded, report: hiding(report), rawReport: rawReport && hiding(rawReport), traces: shown };
}

function hide(test: TestResult): TestResult {
  const { id, title, stage, status, score, maxScore, findings, marked } = test;
  // No maze is behind a manual test.
  if (test.manual && status !== "error") return test;
  const message =
    status === "error"
      ? "The grader failed, through no fault of this program."
      : "This test is hidden, so its details are not shown.";
  const hidden: Cause = { code: CODES.hidden, message };
  const notice =
    status === "passed" ? [] : [status === "review" && findings.some(isOurLimit) ? ourLimit(hidden) : hidden];
  const isHarmless = findings.length > 0 && findings.every((finding) => traitsOf(finding).isPublic);
  const outline = { id, title, stage, status, score, maxScore };
  if (!marked) return { ...outline, findings: isHarmless ? findings : notice };
  const behind = findings.some(isMistake)
    ? "Your program did not pass this test"
    : "The grader could not decide this test";
  const given = {
    code: CODES.hidden,
    message: `${behind}, and your instructor gave the marks. Its details are hidden.`,
  };
  return { ...outline, findings: isHarmless ? findings : [given], marked };
}
