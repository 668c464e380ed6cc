import { readContents } from "../disk/contents.js";
import { type Deadline, latenessOf, type Timing } from "../grader/deadline.js";
import { finalReport } from "../grader/final-report.js";
import { type Graded, gradeSubmission } from "../grader/grade-submission.js";
import type { GradingTools } from "../grader/program-runner.js";
import type { Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { studentView } from "../grader/student-view.js";
import type { Contents } from "../grader/submission/submission.js";
import { selectWork, type Work } from "../grader/submission/work.js";
import { digestOf } from "../io/digest.js";
import type { SourceFile } from "../sandbox/program.js";
import { printableLine } from "../text/printable.js";
import { type Concern, forbiddenConcerns, nameConcerns, openTests, timeConcerns, whyUnused } from "./concerns.js";
import { type Adjustment, decisionOf, placeOf } from "./decisions/adjustment.js";
import type { ResultsFolder } from "./export/results-folder.js";
import { endsTheBatch, StudentGuard, writeStudentFiles } from "./export/student-files.js";
import type { Attempt, Student } from "./lms/downloads/download.js";
import { ownSources } from "./similarity/own-sources.js";
import type { Compared } from "./similarity/similar-pairs.js";

export interface StudentContext extends GradingTools {
  readonly rubric: Rubric;
  readonly folder: ResultsFolder;
  readonly reveal: boolean;
  readonly similarity: boolean;
  /** As in the folder's state. New adjustments are added to it. */
  readonly firstSeen: Record<string, string>;
}

/** All that is kept of a student until the class is done: no traces, sources or pages. */
export interface StudentResult extends Compared {
  readonly report: Report;
  /** Where the instructor has changed a test's marks. */
  readonly rawReport?: Report;
  readonly fingerprint: string;
  /** The language of the program, if there was a whole one. */
  readonly ran?: string;
  readonly isReused: boolean;
  readonly concerns: readonly Concern[];
}

interface Known {
  readonly inGradebook: Timing;
  readonly adjustments: readonly Adjustment[];
}

/** What a program did, before any decision about one student. */
interface GradedAttempt {
  readonly attempt: Attempt;
  readonly input?: string;
  readonly graded: Graded;
  readonly contents?: Contents;
}

/**
 * Grades the members of one group, or a lone student, and writes their files. The work is run once, and each member has
 * their own adjustments and lateness. Whatever goes wrong on the way is a student's `error`, and the class goes on.
 */
export async function gradeMembers(
  members: readonly (Student & Known)[],
  context: StudentContext,
): Promise<StudentResult[]> {
  const done: GradedAttempt[] = [];
  const results: StudentResult[] = [];
  for (const student of members) {
    try {
      results.push(await gradeStudent(student, done, context));
    } catch (error) {
      if (endsTheBatch(error)) throw error;
      const entries = (): never => {
        throw error;
      };
      const attempts = student.attempts.map((one) => ({ ...one, entries }));
      results.push(await gradeStudent({ ...student, attempts }, [], context));
    }
  }
  return results;
}

async function gradeOnce(
  { id, name }: Student,
  { attempt, input }: Pick<GradedAttempt, "attempt" | "input">,
  done: GradedAttempt[],
  { rubric, sandbox, store }: StudentContext,
): Promise<GradedAttempt> {
  const shared = done.find((earlier) => earlier.attempt === attempt && earlier.input === input);
  if (shared) return shared;
  let contents: Contents | undefined;
  const read = async (): Promise<Contents> => {
    contents = await readContents(attempt.entries());
    return contents;
  };
  const graded = await gradeSubmission({ id, name, input, read }, rubric, { sandbox, store, final: true });
  done.push({ attempt, input, graded, contents });
  return { attempt, input, graded, contents };
}

async function gradeStudent(
  student: Student & Known,
  done: GradedAttempt[],
  context: StudentContext,
): Promise<StudentResult> {
  const { rubric, sandbox, store, firstSeen } = context;
  const { id, name, group, inGradebook, adjustments } = student;
  const { attempt, timing, note } = chooseAttempt(student, rubric.deadline, inGradebook, adjustments);
  const input = adjustments.find((adjustment) => adjustment.kind === "input")?.text;
  const { graded: raw, contents } = await gradeOnce(student, { attempt, input }, done, context);
  const notes = [...(note ? [printableLine(note)] : []), ...raw.report.notes];
  const fingerprint = fingerprintOf(raw.work);
  const used = adjustments.filter((one) => !whyUnused(one, rubric, timing));
  // Work that could not be read says nothing of whether it has changed.
  const isUnread = raw.report.status === "error" && raw.work.sources.length === 0;
  const stale = (isUnread ? [] : used).filter((adjustment) => {
    const key = digestOf([id, decisionOf(adjustment)]);
    firstSeen[key] ??= fingerprint;
    return (adjustment.fingerprint ?? firstSeen[key]) !== fingerprint;
  });
  const decisions = used.map((one) => ({ ...one, isStale: stale.includes(one) }));
  const rawReport = { ...(raw.rawReport ?? raw.report), id, name, notes };
  const report = finalReport(rawReport, raw.work, rubric, { decisions, timing });
  const graded = { ...raw, rawReport, report };
  const view = context.reveal ? graded : await studentView(graded, rubric, { sandbox, store });
  const guard = new StudentGuard();
  const hashes = await writeStudentFiles({ graded, view, input }, context, guard);
  const { guesses = [] } = raw.work;
  const concerns: Concern[] = [
    ...openTests(report),
    ...(contents ? nameConcerns(raw.work, contents, rubric) : []),
    ...forbiddenConcerns(report),
    ...guesses.map((detail): Concern => ({ kind: "candidates", detail })),
    ...guard.concerns,
    ...timeConcerns(rubric, timing),
    ...stale.map(
      (one): Concern => ({ kind: "stale-adjustment", detail: `${placeOf(one)}, fingerprint ${fingerprint}` }),
    ),
    ...adjustments.flatMap((one): Concern[] => {
      const reason = whyUnused(one, rubric, timing);
      return reason ? [{ kind: "unused-adjustment", detail: `${placeOf(one)}: ${reason}` }] : [];
    }),
    ...[...(student.remarks ?? []), ...notes]
      .filter((note) => !guesses.some((guess) => note.startsWith(printableLine(guess))))
      .map((detail): Concern => ({ kind: "note", detail })),
  ];
  return {
    id,
    report,
    rawReport: used.some(({ kind }) => kind === "marks") ? rawReport : undefined,
    fingerprint,
    origin: attempt.origin,
    group,
    ran: raw.work.program?.language,
    isReused: raw.work.program !== undefined && !view.usedSandbox && raw.report.status !== "error",
    concerns: concerns.map((concern) => ({ id, name, ...concern })),
    hashes,
    files: rereader(attempt, rubric),
  };
}

/** Made apart from `gradeStudent`, whose traces a closure there would keep alive. */
function rereader(attempt: Attempt, rubric: Rubric): () => Promise<SourceFile[]> {
  return async (): Promise<SourceFile[]> =>
    ownSources(selectWork(await readContents(attempt.entries()), rubric), rubric);
}

/** It starts with a letter, so that a spreadsheet never takes it for a number. */
function fingerprintOf({ sources, missing }: Work): string {
  return `w${digestOf([sources.map(({ text }) => text), missing.map(({ message }) => message)]).slice(0, 10)}`;
}

export interface ChosenAttempt {
  readonly attempt: Attempt;
  readonly timing: Timing;
  /** Says which of several it is. */
  readonly note?: string;
}

/**
 * The latest attempt that the deadline allows, or else the latest. Its time is the download's, else the gradebook's,
 * else the one in the adjustments.
 */
function chooseAttempt(
  { attempts }: Student,
  deadline: Deadline | undefined,
  inGradebook: Timing,
  adjustments: readonly Adjustment[],
): ChosenAttempt {
  const given = adjustments.find((adjustment) => adjustment.kind === "submitted");
  const extension = adjustments.find((adjustment) => adjustment.kind === "extension") ?? inGradebook.extension;
  const candidates = attempts.map((attempt, index) => {
    // One time for a student can only be that of the last attempt.
    const elsewhere = index === attempts.length - 1 ? (inGradebook.submittedMs ?? given?.ms) : undefined;
    const submittedMs = attempt.timing.submittedMs ?? elsewhere;
    return {
      attempt,
      timing: { submittedMs, flaggedLate: attempt.timing.flaggedLate ?? inGradebook.flaggedLate, extension },
    };
  });
  const chosen = candidates.findLast(({ timing }) => !latenessOf(deadline, timing).isRejected) ?? candidates.at(-1);
  if (!chosen) throw new Error("A student has no attempt");
  if (attempts.length === 1) return chosen;
  const which = chosen === candidates.at(-1) ? "the latest" : "the latest that the deadline allows";
  return { ...chosen, note: `Of ${attempts.length} attempts, ${which} was graded (${chosen.attempt.origin}).` };
}
