import { isOurLimit } from "../grader/findings/finding.js";
import { latenessOf, type Timing } from "../grader/lateness.js";
import type { Finding, Report, TestResult } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { Contents } from "../grader/submission/submission.js";
import { selectWork, type Work } from "../grader/submission/work.js";
import type { Concern } from "./concerns.js";
import type { Adjustment } from "./decisions/adjustment.js";
import { questionOf } from "./decisions/template.js";

export function openTests({ tests }: Report): Concern[] {
  const fault = tests.find(({ status }) => status === "error");
  const open = tests.filter(({ status }) => status === "review");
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
  ];
}

/** The sandbox cannot tell a harmless `new FileWriter("debug.txt")` from prying, and either costs every maze. */
export function forbiddenConcerns({ tests }: Report): Concern[] {
  const failed = tests.filter(({ status }) => status === "failed");
  const found = failed.flatMap(({ findings }) => findings).find(({ code }) => code === "forbidden");
  return found ? [{ kind: "forbidden", detail: found.message.split("\n").at(-1) }] : [];
}

/** Work that only its file's name keeps from being graded. */
export function nameConcerns({ missing: [first] }: Work, contents: Contents, rubric: Rubric): Concern[] {
  const isForgivable = first && selectWork(contents, { ...rubric, misnamedPenaltyPercent: 0 }).program;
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

export function whyUnused(adjustment: Adjustment, { deadline, world }: Rubric, timing: Timing): string | undefined {
  if (adjustment.kind === "input" && world) return "a maze solver gets no standard input.";
  if (adjustment.kind !== "submitted") return undefined;
  if (adjustment.ms !== timing.submittedMs) return "the LMS has its own time. Give an extension instead.";
  const hasDue = (timing.extension?.dueMs ?? deadline?.dueMs) !== undefined;
  return hasDue ? undefined : 'the rubric has no "due" to compare the time with. An extension lifts a late flag.';
}

/** The first mistake of the student's own. An open review or a fault of ours is none. */
export function firstCause({ tests }: Report): { test: string; finding: Finding } | undefined {
  for (const { id, status, parts, findings } of tests) {
    const hasFailed = status === "failed" || parts?.some((part) => part.status === "failed");
    const finding = hasFailed ? findings.find(({ reviewOf }) => reviewOf === undefined) : undefined;
    if (finding) return { test: id, finding };
  }
  return undefined;
}
