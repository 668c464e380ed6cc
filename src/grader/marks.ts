import type { PartResult, Report, TestResult } from "./report.js";
import type { Part, Rubric, Test } from "./rubric/rubric.js";

export interface SchemeTest extends Pick<Test, "id" | "title" | "stage" | "points" | "partialCredit" | "manual"> {
  readonly parts: readonly Pick<Part, "id" | "weight">[];
}

/** As much of a rubric as turns results and decisions into marks. It is plain data, so a results folder can hold it. */
export interface Scheme extends Pick<Rubric, "title" | "files" | "deadline" | "misnamedPenaltyPercent"> {
  readonly tests: readonly SchemeTest[];
}

export function schemeOf({ title, files, deadline, misnamedPenaltyPercent, tests }: Rubric): Scheme {
  const plain = tests.map(({ id, title, stage, points, partialCredit, manual, parts }): SchemeTest => {
    return { id, title, stage, points, partialCredit, manual, parts: parts.map(({ id, weight }) => ({ id, weight })) };
  });
  return { title, files, deadline, misnamedPenaltyPercent, tests: plain };
}

/** To two decimals, with a half rounded up even where binary fractions would put it just below. */
export function roundMarks(marks: number): number {
  return Math.round(asDecimal(marks * 100)) / 100;
}

/** Gives the whole part, also where binary fractions would put a whole number just below itself, as in 45 * 1.4. */
export function roundDown(value: number): number {
  return Math.floor(asDecimal(value));
}

function asDecimal(value: number): number {
  return Number(value.toPrecision(12));
}

export function sumOfMarks(marks: readonly number[]): number {
  return roundMarks(marks.reduce((sum, mark) => sum + mark, 0));
}

/** What a part is worth, not rounded: a test's marks are rounded only once, after its parts are added up. */
export function pointsOf({ weight }: Pick<Part, "weight">, { parts, points }: SchemeTest): number {
  return (points * weight) / parts.reduce((sum, part) => sum + part.weight, 0);
}

/** A test that is all or nothing has no part that could be marked alone. */
export function hasScoredParts({ parts, partialCredit }: SchemeTest): boolean {
  return partialCredit !== "none" && parts.length > 1;
}

/** The most that a test or a part of one can get, if the rubric has it. */
export function mostFor({ test: id, part }: { test: string; part?: string }, { tests }: Scheme): number | undefined {
  const test = tests.find((one) => one.id === id);
  if (!test || part === undefined) return test?.points;
  const own = hasScoredParts(test) ? test.parts.find((one) => one.id === part) : undefined;
  return own && roundMarks(pointsOf(own, test));
}

/** The result of a test, or of one part of it. */
export function resultAt(
  { tests }: Report,
  { test, part }: { test: string; part?: string },
): TestResult | PartResult | undefined {
  const result = tests.find(({ id }) => id === test);
  return part === undefined ? result : result?.parts?.find(({ id }) => id === part);
}

/** What a person has to decide of a test under review. An empty part is the whole test. */
export function openParts({ parts, maxScore }: TestResult): { part: string; outOf: number }[] {
  const open = parts?.filter(({ status }) => status === "review");
  return open?.map(({ id, maxScore: outOf }) => ({ part: id, outOf })) ?? [{ part: "", outOf: maxScore }];
}

export function totalsOf(tests: readonly TestResult[]): Pick<Report, "status" | "score" | "maxScore"> {
  const status = (["error", "review"] as const).find((open) => tests.some((test) => test.status === open)) ?? "graded";
  const score = status === "error" ? null : sumOfMarks(tests.map((test) => test.score ?? 0));
  return { status, score, maxScore: sumOfMarks(tests.map((test) => test.maxScore)) };
}

export function meanOf(marks: readonly number[]): number {
  return roundMarks(marks.reduce((sum, mark) => sum + mark, 0) / marks.length);
}

export function totalPointsOf(tests: readonly Pick<Test, "points">[]): number {
  return sumOfMarks(tests.map(({ points }) => points));
}

/** The most that a program can earn before any person has looked at it. */
export function automaticMarksOf(tests: readonly Pick<Test, "points" | "manual">[]): number {
  return totalPointsOf(tests.filter(({ manual }) => !manual));
}

/** "-2", "+1.5" or "0". */
export function signed(marks: number): string {
  return marks > 0 ? `+${marks}` : String(marks);
}
