import { type ShownStatus, shownStatus } from "../../grader/findings/finding.js";
import { roundMarks, type Scheme } from "../../grader/marks.js";
import type { Finding, Report } from "../../grader/report.js";
import { safeFileName } from "../../io/digest.js";
import { htmlPage } from "../../io/page.js";
import type { Membership } from "../../reports/grades-csv.js";
import { groupedBy } from "../../text/maps.js";
import { printableLine } from "../../text/printable.js";
import { compareText } from "../../text/words.js";
import { type ConcernSection, firstCause } from "../concerns.js";
import type { SimilarPair } from "../similarity/similar-pairs.js";

export interface StudentRow extends Pick<Report, "id" | "name" | "status" | "score" | "late" | "language">, Membership {
  /** The name of the student's pages, without an ending. */
  readonly file: string;
  readonly cause?: string;
  /** Indexes of the tests that did not pass, or are not marked yet. */
  readonly missed: readonly number[];
}

export interface TestRow {
  readonly id: string;
  readonly title: string;
  readonly isFinal: boolean;
  readonly isManual?: boolean;
  readonly counts: Partial<Record<ShownStatus, number>>;
}

export interface CauseGroup {
  readonly code: string;
  readonly count: number;
  readonly example: { readonly id: string; readonly test: string; readonly finding: Finding };
}

export interface DashboardData {
  readonly title: string;
  readonly maxScore: number;
  readonly students: readonly StudentRow[];
  readonly tests: readonly TestRow[];
  readonly causes: readonly CauseGroup[];
  readonly concerns: readonly ConcernSection[];
  /** Absent when the comparison was switched off. */
  readonly pairs?: readonly SimilarPair[];
}

/** It holds a line a student and one example a cause; the rest is behind links, which keeps it quick. */
export function dashboardPage(reports: readonly Report[], rubric: Scheme, about: AboutClass): string {
  return htmlPage("dashboard", `${rubric.title}: the class`, dashboardData(reports, rubric, about));
}

type AboutClass = Pick<DashboardData, "concerns" | "pairs"> & {
  readonly memberships?: ReadonlyMap<string, Membership>;
};

export function dashboardData(
  reports: readonly Report[],
  rubric: Scheme,
  { concerns, pairs, memberships }: AboutClass,
): DashboardData {
  const tests = rubric.tests.map(({ id, title, stage, manual }, index): TestRow => {
    const byStatus = groupedBy(reports, ({ tests: { [index]: test } }) =>
      test?.manual ? shownStatus(test) : (test?.status ?? "error"),
    );
    const counts = Object.fromEntries([...byStatus].map(([status, { length }]) => [status, length]));
    return { id, title, isFinal: stage === "final", isManual: manual ? true : undefined, counts };
  });
  return {
    title: rubric.title,
    maxScore: roundMarks(reports[0]?.maxScore ?? 0),
    students: reports.map((report) => ({ ...studentRow(report), ...memberships?.get(report.id) })),
    tests,
    causes: causeGroups(reports),
    concerns,
    pairs,
  };
}

function studentRow(report: Report): StudentRow {
  const { id, name, status, score, late, language, tests } = report;
  const missed = tests.flatMap((test, index) =>
    test.status === "passed" || (test.manual && test.marked) ? [] : [index],
  );
  const cause = firstCause(report)?.finding.code;
  return { id, name: printableLine(name), status, score, late, language, file: safeFileName(id), cause, missed };
}

function causeGroups(reports: readonly Report[]): CauseGroup[] {
  const examples = reports.flatMap((report) => {
    const cause = firstCause(report);
    return cause ? [{ id: report.id, ...cause }] : [];
  });
  const largestFirst = <Item>(groups: Map<string, Item[]>): [string, Item[]][] =>
    [...groups].sort(([a, first], [b, second]) => second.length - first.length || compareText(a, b));
  return largestFirst(groupedBy(examples, ({ finding }) => finding.code)).flatMap(([code, group]) => {
    // The example is of the group's most usual form.
    const example = largestFirst(groupedBy(group, ({ finding }) => finding.message))[0]?.[1][0];
    return example ? [{ code, count: group.length, example }] : [];
  });
}
