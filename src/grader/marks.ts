import type { Report, TestResult } from "./report.js";
import type { Part, Test } from "./rubric/rubric.js";

/** To two decimals, with a half rounded up even where binary fractions would put it just below. */
export function roundMarks(marks: number): number {
  return Math.round(Number((marks * 100).toPrecision(12))) / 100;
}

export function sumOfMarks(marks: readonly number[]): number {
  return roundMarks(marks.reduce((sum, mark) => sum + mark, 0));
}

/** What a part is worth, not rounded: a test's marks are rounded only once, after its parts are added up. */
export function pointsOf({ weight }: Part, { parts, points }: Test): number {
  return (points * weight) / parts.reduce((sum, part) => sum + part.weight, 0);
}

/** A test that is all or nothing has no part that could be marked alone. */
export function hasScoredParts({ parts, partialCredit }: Test): boolean {
  return partialCredit !== "none" && parts.length > 1;
}

export function totalsOf(tests: readonly TestResult[]): Pick<Report, "status" | "score" | "maxScore"> {
  const status = (["error", "review"] as const).find((open) => tests.some((test) => test.status === open)) ?? "graded";
  const score = status === "error" ? null : sumOfMarks(tests.map((test) => test.score ?? 0));
  return { status, score, maxScore: sumOfMarks(tests.map((test) => test.maxScore)) };
}

export function meanOf(marks: readonly number[]): number {
  return roundMarks(marks.reduce((sum, mark) => sum + mark, 0) / marks.length);
}

export function fullMarksOf(tests: readonly { readonly points: number }[]): number {
  return sumOfMarks(tests.map(({ points }) => points));
}
