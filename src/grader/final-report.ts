import { printableLine } from "../text/printable.js";
import { shortened } from "../text/words.js";
import { timeText } from "../text/written-time.js";
import { type Deadline, latenessOf, NO_DEADLINE, type Timing } from "./deadline.js";
import { CODES } from "./findings/finding.js";
import { pointsOf, roundMarks, sumOfMarks, totalsOf } from "./marks.js";
import type { AdjustmentShown, Finding, PartResult, Report, Status, TestResult } from "./report.js";
import type { Rubric } from "./rubric/rubric.js";
import type { Work } from "./submission/work.js";

/** What an instructor can decide about one student. */
export type Decision =
  | { readonly kind: "marks"; readonly test: string; readonly part?: string; readonly marks: number }
  | { readonly kind: "submitted"; readonly ms: number }
  | { readonly kind: "extension"; readonly dueMs?: number }
  | { readonly kind: "input"; readonly text: string }
  /** A row that has a note and decides nothing else. */
  | { readonly kind: "note"; readonly test: string };

export type NotedDecision = Decision & {
  readonly note: string;
  /** The work has changed since. The decision still applies. */
  readonly isStale?: boolean;
};

/** All that bears on a mark, apart from the work. */
export interface Terms {
  readonly decisions?: readonly NotedDecision[];
  readonly timing?: Timing;
  /** In place of the rubric's. */
  readonly deadline?: Deadline;
}

/**
 * The one step from what the checks gave to what counts: first the instructor's marks, then the price of a wrong file
 * name, and last lateness. It changes nothing that it is given, so it can be done again when a decision changes.
 */
export function finalReport(raw: Report, work: Pick<Work, "isMisnamed">, rubric: Rubric, terms: Terms = {}): Report {
  const { decisions = [], timing = {}, deadline = rubric.deadline } = terms;
  const tests = raw.tests.map((test) => withDecisions(test, decisions, rubric));
  const totals = totalsOf(tests);
  const shown = decisions.map((decision): AdjustmentShown => {
    const note = decision.note.replace(/\s+/g, " ");
    const text = printableLine(`${describe(decision, raw, rubric)}${note ? `: ${note}` : "."}`);
    return { kind: decision.kind, text, stale: decision.isStale ?? false };
  });
  const lateness = latenessOf(deadline, timing);
  const report: Report = {
    ...raw,
    ...totals,
    late: lateness.isLate,
    rawScore: totals.score === null ? null : sumOfMarks(raw.tests.map(({ score }) => score ?? 0)),
    notes: [...raw.notes, ...shown.map(({ text }) => text)],
    tests,
    ...(shown.length > 0 && { adjustments: shown }),
  };
  const namePercent = work.isMisnamed ? (rubric.misnamedPenaltyPercent ?? 0) : 0;
  return less(less(report, namePercent, `wrong file name (${namePercent}%)`), lateness.penaltyPercent, lateness.reason);
}

function less(report: Report, percent: number, reason: string): Report {
  if (report.score === null || percent === 0) return report;
  const marks = roundMarks((report.score * percent) / 100);
  return {
    ...report,
    score: sumOfMarks([report.score, -marks]),
    deductions: [...report.deductions, { reason, marks }],
  };
}

function withDecisions(raw: TestResult, decisions: readonly Decision[], rubric: Rubric): TestResult {
  let test = raw;
  for (const decision of decisions) {
    if (decision.kind !== "marks" || decision.test !== test.id) continue;
    const { part, marks } = decision;
    test = part === undefined ? withMarks(test, marks) : withPartMarks(test, rubric, part, marks);
  }
  if (test === raw || test.status === "review" || test.status === "error") return test;
  if (raw.status === "passed" && test.status === "failed") return { ...test, findings: [LOWERED] };
  const mistakes = test.findings.filter(({ reviewOf, code }) => reviewOf === undefined && code !== "grader-error");
  return { ...test, findings: test.status === "passed" ? [] : mistakes };
}

/** Without it, a student would look for a mistake that the program does not have. */
const LOWERED: Finding = {
  code: CODES["mark-lowered"],
  message: "Your program passed this test. Your instructor lowered its mark, as the note at the top says.",
};

function statusFor(marks: number, maxScore: number): Status {
  return marks >= roundMarks(maxScore) ? "passed" : "failed";
}

function withMarks(test: TestResult, score: number): TestResult {
  return { ...test, status: statusFor(score, test.maxScore), score, parts: undefined };
}

function withPartMarks(test: TestResult, rubric: Rubric, id: string, marks: number): TestResult {
  // The other parts of a test that we failed to grade are still unknown.
  if (test.score === null) return test;
  const own = rubric.tests.find((one) => one.id === test.id);
  const exact = new Map(own?.parts.map((part) => [part.id, pointsOf(part, own)]));
  // A test that was skipped has no results for its parts.
  const before =
    test.parts ??
    [...exact].map(
      ([part, points]): PartResult => ({ id: part, status: "skipped", score: 0, maxScore: roundMarks(points) }),
    );
  const parts = before.map((part) =>
    part.id === id ? { ...part, score: marks, status: statusFor(marks, part.maxScore) } : part,
  );
  const has = (status: Status): boolean => parts.some((part) => part.status === status);
  const status = has("review") ? "review" : parts.every((part) => part.status === "passed") ? "passed" : "failed";
  const sum = sumOfMarks(parts.map((part) => (part.status === "passed" && exact.get(part.id)) || part.score));
  const isConfirmed = before.some((part) => part.id === id && part.score === marks);
  const score = status === "passed" ? test.maxScore : isConfirmed ? test.score : Math.min(test.maxScore, sum);
  return { ...test, status, score, parts };
}

function describe(decision: Decision, { tests }: Report, rubric: Rubric): string {
  const { timeZone } = rubric.deadline ?? NO_DEADLINE;
  const when = (ms: number): string => `${timeText(ms, timeZone)} ${timeZone}`;
  switch (decision.kind) {
    case "marks": {
      const { test: id, part, marks } = decision;
      const test = tests.find((result) => result.id === id);
      const old = part === undefined ? test : test?.parts?.find((result) => result.id === part);
      const was = old?.status === "review" || old?.score === null ? "" : ` in place of ${old?.score ?? 0}`;
      return `The instructor gave ${marks}${was} for ${part === undefined ? id : `${part} in ${id}`}`;
    }
    case "submitted":
      return `The instructor gave the time of submission as ${when(decision.ms)}`;
    case "extension":
      return `The instructor gave an extension${decision.dueMs === undefined ? "" : ` until ${when(decision.dueMs)}`}`;
    case "note":
      return `The instructor wrote${decision.test ? ` about ${decision.test}` : ""}`;
    case "input":
      return `The instructor gave the program the input ${JSON.stringify(shortened(decision.text.trimEnd(), 80))}`;
  }
}
