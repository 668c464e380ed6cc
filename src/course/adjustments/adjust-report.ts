import { NO_DEADLINE } from "../../grader/deadline/deadline.js";
import type { Graded } from "../../grader/grade-submission.js";
import { roundMarks, sumOfMarks } from "../../grader/marks.js";
import type { AdjustmentShown, PartResult, Report, Status, TestResult } from "../../grader/report.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { totalsOf } from "../../grader/totals.js";
import { printableLine } from "../../io/printable.js";
import { timeText } from "../../io/written-time.js";
import { shortened } from "../../maze-api/words.js";
import type { Adjustment } from "./adjustment.js";
import { exactPointsByPart, pointsByPart } from "./decisions.js";

/** Sets the marks that the instructor gave, and puts each adjustment on the record. `rawScore` stays the checks' own. */
export function adjustReport(
  { report, work }: Graded,
  rubric: Rubric,
  adjustments: readonly Adjustment[],
  stale: readonly Adjustment[],
): Report {
  if (adjustments.length === 0) return report;
  const tests = report.tests.map((before) => {
    let test = before;
    for (const adjustment of adjustments) {
      if (adjustment.kind !== "marks" || adjustment.test !== test.id) continue;
      const { part, marks } = adjustment;
      test = part === undefined ? withMarks(test, marks) : withPartMarks(test, rubric, part, marks);
    }
    if (test === before || test.status === "review" || test.status === "error") return test;
    const mistakes = test.findings.filter(({ reviewOf, code }) => reviewOf === undefined && code !== "grader-error");
    return { ...test, findings: test.status === "passed" ? [] : mistakes };
  });
  const totals = totalsOf(tests, work.isMisnamed ? (rubric.misnamedPenaltyPercent ?? 0) : 0);
  const shown = adjustments.map((adjustment): AdjustmentShown => {
    const note = adjustment.note.replace(/\s+/g, " ");
    const text = printableLine(`${describe(adjustment, report, rubric)}${note ? `: ${note}` : "."}`);
    return { kind: adjustment.kind, text, stale: stale.includes(adjustment) };
  });
  const notes = [...report.notes, ...shown.map(({ text }) => text)];
  const rawScore = totals.score === null ? null : sumOfMarks(report.tests.map(({ score }) => score ?? 0));
  return { ...report, ...totals, rawScore, notes, tests, adjustments: shown };
}

function statusFor(marks: number, maxScore: number): Status {
  return marks >= roundMarks(maxScore) ? "passed" : "failed";
}

function withMarks(test: TestResult, score: number): TestResult {
  return { ...test, status: statusFor(score, test.maxScore), score, parts: undefined };
}

function withPartMarks(test: TestResult, rubric: Rubric, id: string, marks: number): TestResult {
  // The other parts of a test that we failed to grade are still unknown.
  if (test.score === null) return test;
  const before = partsOf(test, rubric);
  const parts = before.map((part) =>
    part.id === id ? { ...part, score: marks, status: statusFor(marks, part.maxScore) } : part,
  );
  const has = (status: Status): boolean => parts.some((part) => part.status === status);
  const status = has("review") ? "review" : parts.every((part) => part.status === "passed") ? "passed" : "failed";
  // A part's marks are shown rounded, but a test's are rounded only once, after the parts are added up.
  const exact = new Map(rubric.tests.filter((own) => own.id === test.id).flatMap((own) => [...exactPointsByPart(own)]));
  const sum = sumOfMarks(parts.map((part) => (part.status === "passed" && exact.get(part.id)) || part.score));
  const isConfirmed = before.some((part) => part.id === id && part.score === marks);
  const score = status === "passed" ? test.maxScore : isConfirmed ? test.score : Math.min(test.maxScore, sum);
  return { ...test, status, score, parts };
}

/** A test that was skipped has no results for its parts. */
function partsOf({ id, parts }: TestResult, rubric: Rubric): readonly PartResult[] {
  const points = rubric.tests.filter((test) => test.id === id).flatMap((test) => [...pointsByPart(test)]);
  return parts ?? points.map(([part, maxScore]) => ({ id: part, status: "skipped", score: 0, maxScore }));
}

function describe(adjustment: Adjustment, { tests }: Report, rubric: Rubric): string {
  const { timeZone } = rubric.deadline ?? NO_DEADLINE;
  const when = (ms: number): string => `${timeText(ms, timeZone)} ${timeZone}`;
  switch (adjustment.kind) {
    case "marks": {
      const { test: id, part, marks } = adjustment;
      const test = tests.find((result) => result.id === id);
      const old = part === undefined ? test : test?.parts?.find((result) => result.id === part);
      const was = old?.status === "review" || old?.score === null ? "" : ` in place of ${old?.score ?? 0}`;
      return `The instructor gave ${marks}${was} for ${part === undefined ? id : `${part} in ${id}`}`;
    }
    case "submitted":
      return `The instructor gave the time of submission as ${when(adjustment.ms)}`;
    case "extension":
      return `The instructor gave an extension${adjustment.dueMs === undefined ? "" : ` until ${when(adjustment.dueMs)}`}`;
    case "note":
      return `The instructor wrote${adjustment.test ? ` about ${adjustment.test}` : ""}`;
    case "input":
      return `The instructor gave the program the input ${JSON.stringify(shortened(adjustment.text.trimEnd(), 80))}`;
  }
}
