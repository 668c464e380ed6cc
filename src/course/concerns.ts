import { latenessOf, type Timing } from "../grader/deadline.js";
import { isMistake, isOurLimit, OUR_LIMIT, traitsOf } from "../grader/findings/finding.js";
import type { Finding, Report, TestResult } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { Contents } from "../grader/submission/submission.js";
import { selectWork, type Work } from "../grader/submission/work.js";
import { groupedBy } from "../text/maps.js";
import { printableLine } from "../text/printable.js";
import { allOf } from "../text/words.js";
import type { Adjustment } from "./decisions/adjustment.js";

/** The kinds of thing that need a person, the most pressing first. */
const TITLES = {
  error: "Not graded, through no fault of the students",
  "our-limit": "Held by a limit of the grader, so not marked yet (look at the work, and give marks)",
  held: "Decisions that need another look, so none of them counts and the mark is not final (settle them in the marking app)",
  review: "For you to decide, in the adjustments file or the marking app",
  unmarked: "Not marked by a person yet",
  unplaced: "Belongs to no student, so not graded",
  "no-roster": "Brightspace's download does not say whose work is whose, so it needs a roster",
  "no-student": "Work with no student in the gradebook, so left out of it (a --roster can say whose it is)",
  misnamed:
    "Not run, because of a file's name (waive that in the marking app, or set misnamedPenaltyPercent in the rubric)",
  forbidden: "Stopped at a call that the sandbox does not allow (if it was harmless, adjust the marks)",
  candidates: "Handed in several programs, of which the grader had to choose one (check that it is the right one)",
  "step-failed": "The mark stands, but the grader failed at another step",
  replaced: "The gradebook already has another mark, which the upload replaces",
  "left-out": "Left out of the gradebook",
  "stale-adjustment":
    "Adjusted, but the work has changed since (still applied; put the new fingerprint in the row to confirm it)",
  "stale-decision": "Marked, but the work has changed since (still applied; confirm it in the marking app)",
  "several-changes": "Several changes to one total, which add up",
  "above-maximum": "More than full marks, which an LMS may refuse",
  "unused-adjustment": "Adjustments that were not used",
  "unused-roster": "Rows of the roster that were not used",
  "group-differs": "Members of one group with different marks",
  draft: "Never handed in: Moodle has only a draft, which was graded",
  "no-feedback": "Left out of feedback.zip, so send their file from the feedback folder",
  "no-work": "No work, so left out of the gradebook (--missing zero gives them 0)",
  zeroed: "No work, so given 0 in the gradebook",
  "other-due": "The LMS and the rubric have different due dates",
  "too-late": "Too late to count, so given 0 (an extension lifts that)",
  "late-flag": "Marked late by the LMS, with no time or no due date to go by",
  "no-time": "Lateness is unknown, so taken as on time",
  "same-name": "Students with one name, kept apart by id",
  note: "Notes",
} as const;

export interface Concern {
  readonly kind: keyof typeof TITLES;
  readonly id?: string;
  readonly name?: string;
  readonly detail?: string;
}

export interface ConcernSection {
  readonly kind: Concern["kind"];
  readonly title: string;
  /** Students with the same detail share a line, so that a missing JDK is said once. */
  readonly lines: readonly { readonly detail: string; readonly students: readonly { id: string; name: string }[] }[];
}

export function inSections(concerns: readonly Concern[]): ConcernSection[] {
  const byKind = groupedBy(concerns, ({ kind }) => kind);
  return (Object.keys(TITLES) as Concern["kind"][]).flatMap((kind) => {
    const lines = [...groupedBy(byKind.get(kind) ?? [], ({ detail }) => detail ?? "")].map(([detail, group]) => ({
      detail: printableLine(detail),
      students: group.flatMap(({ id, name }) => (id === undefined ? [] : [{ id, name: printableLine(name ?? id) }])),
    }));
    return lines.length === 0 ? [] : [{ kind, title: TITLES[kind], lines }];
  });
}

/** The concerns that a decision may end, and that the marking app therefore works out afresh. */
export function transientConcerns(report: Report, aboutDecisions: readonly Concern[]): Concern[] {
  return [...reportConcerns(report), ...aboutDecisions].map((concern) => ({
    id: report.id,
    name: report.name,
    ...concern,
  }));
}

/** What keeps a report's marks from being final, or from being fit for a gradebook. */
export function reportConcerns({ tests, score, maxScore }: Report): Concern[] {
  const fault = tests.find(({ status }) => status === "error");
  const open = tests.filter(({ status, manual }) => status === "review" && !manual);
  const unmarked = tests.filter(({ status, manual }) => status === "review" && manual);
  const limitOf = (test: TestResult): string | undefined => {
    const findings = test.findings.filter(isOurLimit);
    return findings.length > 0 ? questionOf({ ...test, findings }) : undefined;
  };
  // One limit usually holds every test, and is said once.
  const limits = new Set(open.flatMap((test) => limitOf(test) ?? []));
  return [
    ...(fault ? [{ kind: "error", detail: questionOf(fault) } as const] : []),
    ...[...limits].map((detail): Concern => ({ kind: "our-limit", detail })),
    ...open
      .filter((test) => limitOf(test) === undefined)
      .map((test): Concern => ({ kind: "review", detail: `${test.id}: ${questionOf(test)}` })),
    ...(unmarked.length > 0 ? [{ kind: "unmarked", detail: allOf(unmarked.map(({ id }) => id)) } as const] : []),
    ...((score ?? 0) > maxScore ? [{ kind: "above-maximum", detail: `${score} of ${maxScore}` } as const] : []),
  ];
}

/** What a person is asked about a test, or about one part of it. Parts that wait for one reason share its finding. */
export function questionOf({ findings, title, manual, status }: TestResult, part?: string): string {
  if (manual && status === "review") return manual;
  const questions = findings.filter(({ reviewOf }) => reviewOf !== undefined);
  const finding = questions.find(({ reviewOf }) => reviewOf === part) ?? questions[0] ?? findings[0];
  return finding?.message.replace(`\n${OUR_LIMIT}`, "").replace(/\s+/g, " ") ?? title;
}

/** What a person may want to decide about the files, or about how the run was stopped. */
export function workConcerns(work: Work, contents: Contents | undefined, report: Report, rubric: Rubric): Concern[] {
  return [
    ...(contents ? nameConcerns(work, contents, rubric) : []),
    ...forbiddenConcerns(report),
    ...(work.guesses ?? []).map((detail): Concern => ({ kind: "candidates", detail })),
  ];
}

/** The sandbox cannot tell a harmless `new FileWriter("debug.txt")` from prying, and either costs every maze. */
function forbiddenConcerns({ tests }: Report): Concern[] {
  const failed = tests.filter(({ status }) => status === "failed");
  const found = failed.flatMap(({ findings }) => findings).find(({ code }) => code === "forbidden");
  return found ? [{ kind: "forbidden", detail: found.message.split("\n").at(-1) }] : [];
}

/** Work that only its file's name keeps from being graded. */
function nameConcerns({ missing: [first] }: Work, contents: Contents, rubric: Rubric): Concern[] {
  const isForgivable = first && selectWork(contents, rubric, { forgivesName: true }).program;
  return isForgivable ? [{ kind: "misnamed", detail: first.message.split("\n")[0] }] : [];
}

export function timeConcerns({ deadline }: Rubric, timing: Timing): Concern[] {
  const { decidedBy, penaltyPercent, isRejected } = latenessOf(deadline, timing);
  if (decidedBy === "time" && isRejected) return [{ kind: "too-late" }];
  if (decidedBy === "flag" && timing.flaggedLate) {
    const free = timing.extension ? "no penalty, because of an extension" : "the rubric sets no penalty";
    return [{ kind: "late-flag", detail: penaltyPercent > 0 ? `${penaltyPercent}% off` : free }];
  }
  if (decidedBy !== "nothing" || !deadline) return [];
  if (deadline.dueMs !== undefined)
    return [{ kind: "no-time", detail: "neither the LMS nor the adjustments give a time" }];
  // That is true of the whole class, so it is said without names.
  return [
    { kind: "no-time", id: undefined, detail: 'The rubric has no "due", and the download does not flag late work.' },
  ];
}

export function whyUnused(
  adjustment: Adjustment,
  { deadline, world, tests }: Rubric,
  timing: Timing,
): string | undefined {
  if (
    adjustment.kind === "input" &&
    !tests.some(({ parts }) => parts.some(({ check }) => check.looksAt === "output"))
  ) {
    return world && !tests.some(({ input }) => input)
      ? "a maze solver gets no standard input."
      : "each test of this rubric gives its own input.";
  }
  if (adjustment.kind !== "submitted") return undefined;
  if (adjustment.ms !== timing.submittedMs) return "the LMS has its own time. Give an extension instead.";
  const hasDue = (timing.extension?.dueMs ?? deadline?.dueMs) !== undefined;
  return hasDue ? undefined : 'the rubric has no "due" to compare the time with. An extension lifts a late flag.';
}

/** The first mistake of the student's own. An open review or a fault of ours is none. */
export function firstCause({ tests }: Report): { test: string; finding: Finding } | undefined {
  for (const { id, status, parts, findings, marked } of tests) {
    // Marks that a person gave do not undo the mistake.
    const hasFailed = marked || status === "failed" || parts?.some((part) => part.status === "failed");
    const finding = hasFailed ? findings.find(isCause) : undefined;
    if (finding) return { test: id, finding };
  }
  return undefined;
}

/** A wasted move says less of a class than the failure that follows it. */
function isCause(finding: Finding): boolean {
  return isMistake(finding) && !traitsOf(finding).leadsOn && !traitsOf(finding).isNotice;
}
