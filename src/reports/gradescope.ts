import { isOurLimit } from "../grader/findings/finding.js";
import type { Report, Status, TestResult } from "../grader/report.js";
import { jsonText, printableLine } from "../text/printable.js";
import { detailsText, sweepText, totalLines } from "./text.js";

const STATUSES: Partial<Record<Status, string>> = { passed: "passed", failed: "failed", skipped: "failed" };

/**
 * Gradescope's results.json. Students see the final tests once the grades are published, and then all that this
 * report holds of them: give it `studentView`'s. Under `error` there is no score, so that none is taken for a 0.
 */
export function gradescopeReport(report: Report): string {
  // The size of a deduction would tell the marks of the final tests before their time.
  const lines = [...report.notes, ...report.deductions.map(({ reason }) => `Adjusted: ${printableLine(reason)}`)];
  if (report.status === "error") lines.push(...totalLines(report));
  // Gradescope cannot leave a mark open, and lists nothing for the instructor.
  else if (report.tests.some(({ status, findings }) => status === "review" && findings.some(isOurLimit)))
    lines.push("A limit of the grader holds some marks, which count 0 for now. Ask your instructor to decide them.");
  return jsonText({
    score: report.score ?? undefined,
    output: lines.join("\n"),
    output_format: "text",
    visibility: "visible",
    stdout_visibility: "hidden",
    tests: report.tests.map((test, index) => entryFor(test, index, report)),
  });
}

function entryFor(test: TestResult, index: number, report: Report): object {
  const pending = test.status === "review" && !test.manual ? "A person will decide these marks." : "";
  return {
    name: printableLine(`${test.id}: ${test.title}`),
    number: String(index + 1),
    score: test.score ?? undefined,
    max_score: test.maxScore,
    status: STATUSES[test.status],
    output: [pending, detailsText(test), sweepText(report, test)].filter(Boolean).join("\n\n"),
    output_format: "text",
    visibility: test.stage === "final" ? "after_published" : "visible",
  };
}
