import { roundMarks, sumOfMarks } from "./marks.js";
import type { Deduction, Report, TestResult } from "./report.js";

export type Totals = Pick<Report, "status" | "rawScore" | "score" | "maxScore" | "deductions">;

/** What a set of test results comes to, before lateness. */
export function totalsOf(tests: readonly TestResult[], misnamedPenaltyPercent: number): Totals {
  const status = (["error", "review"] as const).find((open) => tests.some((test) => test.status === open)) ?? "graded";
  const maxScore = sumOfMarks(tests.map((test) => test.maxScore));
  if (status === "error") return { status, rawScore: null, score: null, maxScore, deductions: [] };
  const earned = sumOfMarks(tests.map(({ score }) => score ?? 0));
  const marks = roundMarks((earned * misnamedPenaltyPercent) / 100);
  const deductions: Deduction[] =
    misnamedPenaltyPercent > 0 ? [{ reason: `wrong file name (${misnamedPenaltyPercent}%)`, marks }] : [];
  return { status, rawScore: earned, score: sumOfMarks([earned, -marks]), maxScore, deductions };
}
