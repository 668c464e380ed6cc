import { isOurLimit, ourLimit } from "./findings/our-limit.js";
import type { Graded } from "./grade-submission.js";
import type { Finding, TestResult } from "./report.js";

/** These say nothing of any run. */
const HARMLESS = new Set(["needs-test", "missing-file", "compile-error"]);

/**
 * The student's view. Of a final test it keeps the marks alone: a position, a move, a line, the program's output and
 * even the kind of mistake could each give the maze away. Every report for students is made from this.
 */
export function redact(graded: Graded): Graded {
  const { report, traces } = graded;
  const visible = new Set(report.tests.filter(({ stage }) => stage === "preliminary").map(({ id }) => id));
  return {
    ...graded,
    report: { ...report, tests: report.tests.map((test) => (visible.has(test.id) ? test : hide(test))) },
    traces: new Map([...traces].filter(([id]) => visible.has(id))),
  };
}

function hide({ id, title, stage, status, score, maxScore, findings }: TestResult): TestResult {
  const message =
    status === "error"
      ? "The grader failed, through no fault of this program."
      : "This test is hidden, so its details are not shown.";
  const hidden: Finding = { code: "hidden", message };
  const notice =
    status === "passed" ? [] : [status === "review" && findings.some(isOurLimit) ? ourLimit(hidden) : hidden];
  const isHarmless = findings.length > 0 && findings.every(({ code }) => HARMLESS.has(code));
  return { id, title, stage, status, score, maxScore, findings: isHarmless ? findings : notice };
}
