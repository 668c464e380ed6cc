import type { SourceFile } from "../sandbox/program.js";
import { printable, printableLine } from "../text/printable.js";
import { compareText, counted, shortened } from "../text/words.js";
import { timeText } from "../text/written-time.js";
import { type Deadline, latenessOf, NO_DEADLINE, type Timing } from "./deadline.js";
import { CODES, withoutReviewRequest } from "./findings/finding.js";
import { pointsOf, resultAt, roundMarks, type Scheme, signed, sumOfMarks, totalsOf } from "./marks.js";
import type { AdjustmentShown, Finding, Item, LineComment, PartResult, Report, Status, TestResult } from "./report.js";
import type { Work } from "./submission/work.js";

/** What an instructor can decide about one student. */
export type Decision =
  /** The items are already counted in the marks. */
  | {
      readonly kind: "marks";
      readonly test: string;
      readonly part?: string;
      readonly marks: number;
      readonly items?: readonly Item[];
    }
  /** Added to the total. */
  | { readonly kind: "change"; readonly marks: number }
  | { readonly kind: "submitted"; readonly ms: number }
  | { readonly kind: "extension"; readonly dueMs?: number }
  | { readonly kind: "input"; readonly text: string }
  /** A row that has a note and decides nothing else. */
  | { readonly kind: "note"; readonly test: string }
  /** The note is its text. */
  | ({ readonly kind: "comment" } & Omit<LineComment, "text">)
  /** A wrong file name costs nothing. */
  | { readonly kind: "waiver" }
  | { readonly kind: "file"; readonly required: string; readonly path: string }
  | { readonly kind: "fix"; readonly cost: number; readonly files: readonly SourceFile[] }
  /** Stands for decisions that cannot be applied until a person has looked again. `about` follows "a decision on". */
  | { readonly kind: "held"; readonly about: string };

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
 * The one step from what the checks gave to what counts. It takes the instructor's marks, the cost of a fix, the price of
 * a wrong file name, lateness and changes to the total, in that order. It changes nothing that it is given, so it can be
 * done again when a decision changes.
 */
export function finalReport(raw: Report, work: Pick<Work, "isMisnamed">, rubric: Scheme, terms: Terms = {}): Report {
  const { decisions = [], timing = {}, deadline = rubric.deadline } = terms;
  const tests = raw.tests.map((test) => withDecisions(test, decisions, rubric));
  const totals = totalsOf(tests);
  const has = (kind: Decision["kind"]): boolean => decisions.some((decision) => decision.kind === kind);
  const stated = decisions.filter((one) => one.kind !== "comment");
  const shown = stated.map((decision): AdjustmentShown => {
    const text = `${decision.kind === "held" ? "The instructor has yet to" : "The instructor"} ${describeDecision(decision, raw, rubric)}`;
    return { kind: decision.kind, text: withNote(text, decision.note, "."), stale: decision.isStale ?? false };
  });
  const comments = commentsIn(decisions);
  const lateness = latenessOf(deadline, timing);
  const report: Report = {
    ...raw,
    ...totals,
    status: totals.status === "graded" && has("held") ? "review" : totals.status,
    late: lateness.isLate,
    rawScore:
      totals.score === null ? null : (raw.fix?.scoreBefore ?? sumOfMarks(raw.tests.map(({ score }) => score ?? 0))),
    notes: [...raw.notes, ...shown.filter((_, index) => !isDeduction(stated[index])).map(({ text }) => text)],
    tests,
    ...(shown.length > 0 && { adjustments: shown }),
    ...(comments.length > 0 && { comments }),
  };
  const namePercent = work.isMisnamed && !has("waiver") ? (rubric.misnamedPenaltyPercent ?? 0) : 0;
  // What is added comes first, so that the floor of 0 never swallows a deduction that it would have covered.
  const changes = decisions
    .filter((one) => one.kind === "change")
    .sort((a, b) => Number(a.marks < 0) - Number(b.marks < 0));
  const costs: Cost[] = [
    ...decisions.flatMap((one) => (one.kind === "fix" ? { reason: "the instructor's fix", marks: one.cost } : [])),
    { reason: `wrong file name (${namePercent}%)`, percent: namePercent },
    { reason: lateness.reason, percent: lateness.penaltyPercent },
    ...changes.map(({ marks, note }) => ({
      reason: oneLine(note).replace(/\.$/, "") || "the instructor's change",
      marks: -marks,
    })),
  ];
  return costs.reduce(withDeduction, report);
}

/** A deduction has a line of its own above the score, and so needs no note. */
function isDeduction(decision: Decision | undefined): boolean {
  return decision?.kind === "change" && decision.marks !== 0;
}

type Cost = { readonly reason: string; readonly marks?: number; readonly percent?: number };

function withDeduction(report: Report, { reason, marks: fixed = 0, percent = 0 }: Cost): Report {
  if (report.score === null || (percent === 0 && fixed === 0)) return report;
  const marks = Math.min(report.score, roundMarks(fixed + (report.score * percent) / 100));
  return {
    ...report,
    score: sumOfMarks([report.score, -marks]),
    deductions: [...report.deductions, { reason, marks }],
  };
}

function oneLine(note: string): string {
  return printableLine(note.replace(/\s+/g, " "));
}

export function withNote(text: string, note: string, ending = ""): string {
  return `${printableLine(text)}${note ? `: ${oneLine(note)}` : ending}`;
}

function commentsIn(decisions: readonly NotedDecision[]): LineComment[] {
  return decisions
    .filter((decision) => decision.kind === "comment")
    .map(({ file, line, source, note }) => ({
      file: printableLine(file),
      line,
      source: printable(source).replaceAll("\n", " "),
      text: printable(note),
    }))
    .sort((first, second) => compareText(first.file, second.file) || first.line - second.line);
}

function withDecisions(raw: TestResult, decisions: readonly Decision[], rubric: Scheme): TestResult {
  let test = raw;
  for (const decision of decisions) {
    if (decision.kind !== "marks" || decision.test !== test.id) continue;
    const { part, marks, items = [] } = decision;
    test = part === undefined ? withMarks(test, marks) : withPartMarks(test, rubric, part, marks);
    if (items.length > 0)
      test = { ...test, items: items.map((item) => ({ text: oneLine(item.text), marks: item.marks })) };
  }
  if (test === raw || test.status === "review" || test.status === "error") return test;
  if (raw.status === "passed") return test.status === "passed" ? test : { ...test, findings: [LOWERED], marked: true };
  const findings = test.findings.filter(({ code }) => code !== CODES.manual).map(asDecided);
  return { ...test, findings, marked: true };
}

/** Once a person has given the marks, a finding keeps what was found, and loses its request for them and its hint. */
function asDecided(finding: Finding): Finding {
  if (finding.reviewOf === undefined) return finding;
  const message = `${withoutReviewRequest(finding.message)}\nSo your instructor decided the mark.`;
  return { ...finding, message, hint: undefined };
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

function withPartMarks(test: TestResult, rubric: Scheme, id: string, marks: number): TestResult {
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
    part.id === id ? { ...part, score: marks, status: statusFor(marks, part.maxScore), marked: true } : part,
  );
  const has = (status: Status): boolean => parts.some((part) => part.status === status);
  const status = has("review") ? "review" : parts.every((part) => part.status === "passed") ? "passed" : "failed";
  const sum = sumOfMarks(parts.map((part) => (part.status === "passed" && exact.get(part.id)) || part.score));
  const isConfirmed = before.some((part) => part.id === id && part.score === marks);
  const score = status === "passed" ? test.maxScore : isConfirmed ? test.score : Math.min(test.maxScore, sum);
  return { ...test, status, score, parts };
}

/** What was done, in words that follow the name of whoever did it. */
export function describeDecision(decision: Decision, raw: Report, rubric: Scheme): string {
  const { timeZone } = rubric.deadline ?? NO_DEADLINE;
  const when = (ms: number): string => `${timeText(ms, timeZone)} ${timeZone}`;
  switch (decision.kind) {
    case "marks": {
      const { test: id, part, marks } = decision;
      const old = resultAt(raw, decision);
      const was = old?.status === "review" || old?.score === null ? "" : ` in place of ${old?.score ?? 0}`;
      return `gave ${marks}${was} for ${part === undefined ? id : `${part} in ${id}`}`;
    }
    case "change":
      return `changed the total by ${signed(decision.marks)}`;
    case "submitted":
      return `gave the time of submission as ${when(decision.ms)}`;
    case "extension":
      return `gave an extension${decision.dueMs === undefined ? "" : ` until ${when(decision.dueMs)}`}`;
    case "note":
      return `wrote${decision.test ? ` about ${decision.test}` : ""}`;
    case "comment":
      return `wrote at ${decision.file}:${decision.line}`;
    case "input":
      return `gave the program the input ${JSON.stringify(shortened(decision.text.trimEnd(), 80))}`;
    case "waiver":
      return "waived the wrong file name";
    case "file":
      return `picked ${decision.path} as the file that counts`;
    case "fix":
      return `graded a fixed copy of the code, at ${decision.cost > 0 ? `a cost of ${counted(decision.cost, "mark")}` : "no cost"}`;
    case "held":
      return `settle a decision on ${decision.about}`;
  }
}
