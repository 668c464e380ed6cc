import { readContents } from "../disk/contents.js";
import { type Deadline, latenessOf, type Timing } from "../grader/deadline.js";
import { type Decision, finalReport } from "../grader/final-report.js";
import type { GradingTools } from "../grader/program-runner.js";
import type { Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { studentView } from "../grader/student-view.js";
import { type Choices, selectWork, type Work } from "../grader/submission/work.js";
import { digestOf } from "../io/digest.js";
import type { SourceFile } from "../sandbox/program.js";
import { cached } from "../text/maps.js";
import { printableLine } from "../text/printable.js";
import { type Concern, timeConcerns, transientConcerns, whyUnused, workConcerns } from "./concerns.js";
import { type Adjustment, decisionOf, placeOf } from "./decisions/adjustment.js";
import type { MarkerLog } from "./decisions/marker-log.js";
import { mergeDecisions } from "./decisions/merge.js";
import type { AdjustmentRow, Subject } from "./decisions/standing.js";
import { type StudentRecord, writeWorkRecord } from "./export/marking-records.js";
import type { ResultsFolder } from "./export/results-folder.js";
import { endsTheBatch, StudentGuard, writeStudentFiles } from "./export/student-files.js";
import { choicesOf, handedInOf, runTermsOf, sourceDigestsOf, WorkGrader } from "./grade-work.js";
import type { Attempt, Student } from "./lms/downloads/download.js";
import { writtenFilesOf } from "./similarity/identical.js";
import { ownSources } from "./similarity/own-sources.js";
import type { Compared } from "./similarity/similar-pairs.js";

export interface StudentContext extends GradingTools {
  readonly rubric: Rubric;
  readonly folder: ResultsFolder;
  readonly log: MarkerLog;
  readonly reveal: boolean;
  readonly similarity: boolean;
  /** As in the folder's state. New adjustments are added to it. */
  readonly firstSeen: Record<string, string>;
}

/** All that is kept of a student until the class is done: no traces, sources or pages. */
export interface StudentResult extends Compared {
  readonly report: Report;
  /** Where the instructor has changed a test's marks, or fixed the code. */
  readonly rawReport?: Report;
  readonly fingerprint: string;
  /** The language of the program, if there was a whole one. */
  readonly ran?: string;
  readonly isReused: boolean;
  readonly concerns: readonly Concern[];
  readonly transientConcerns: readonly Concern[];
  readonly record: StudentRecord;
}

interface StudentToGrade extends Student {
  readonly inGradebook: Timing;
  readonly adjustments: readonly Adjustment[];
}

/**
 * Grades the members of one group, or a lone student, and writes their files. The work is run once, and each member has
 * their own adjustments and lateness. Whatever goes wrong on the way is a student's `error`, and the class goes on.
 */
export async function gradeMembers(
  members: readonly StudentToGrade[],
  context: StudentContext,
): Promise<StudentResult[]> {
  const works = new Map<Attempt, WorkGrader>();
  const results: StudentResult[] = [];
  for (const student of members) {
    try {
      results.push(await gradeStudent(student, works, context));
    } catch (error) {
      if (endsTheBatch(error)) throw error;
      const entries = (): never => {
        throw error;
      };
      const attempts = student.attempts.map((one) => ({ ...one, entries }));
      results.push(await gradeStudent({ ...student, attempts }, new Map(), context));
    }
  }
  return results;
}

async function gradeStudent(
  student: StudentToGrade,
  works: Map<Attempt, WorkGrader>,
  context: StudentContext,
): Promise<StudentResult> {
  const { rubric, sandbox, store, log } = context;
  const { id, name, group, inGradebook, adjustments } = student;
  // Decisions choose the attempt and its files, and are in turn held against those. So each step merges them afresh.
  const decisionsOn = (known: Partial<Subject>): readonly Decision[] =>
    mergeDecisions({ id, name, rows: adjustments.map((one) => rowOf(one)), ...known }, log, rubric).decisions;
  const workIn = (attempt: Attempt): WorkGrader =>
    cached(works, attempt, () => new WorkGrader(() => readContents(attempt.entries()), rubric, context));
  const { attempt, note } = await chooseAttempt(student, rubric.deadline, async (candidate) => {
    const contents = await workIn(candidate).contents();
    return decisionsOn({ handedIn: contents && handedInOf(contents) });
  });
  const timingWith = (decisions: readonly Decision[]): Timing => timingOf(student, attempt, decisions);
  const work = workIn(attempt);
  const contents = await work.contents();
  const handedIn = contents && handedInOf(contents);
  const forThisWork = decisionsOn({ handedIn });
  const { original } = await work.graded({ ...runTermsOf(forThisWork), fixed: undefined });
  const fingerprint = fingerprintOf(original.work);
  // Work that could not be read says nothing of whether it has changed.
  const { rows, concerns: rowConcerns } = rowsFor(student, timingWith(forThisWork), contents && fingerprint, context);
  const subject: Subject = { id, name, rows, handedIn, sources: contents && sourceDigestsOf(original.work) };
  const terms = runTermsOf(decisionsOn(subject));
  const raw = await work.graded(terms);
  const { decisions, concerns: markerConcerns } = mergeDecisions({ ...subject, raw: raw.rawReport }, log, rubric);
  const timing = timingWith(decisions);

  const notes = [...(note ? [printableLine(note)] : []), ...raw.report.notes];
  const rawReport = { ...raw.rawReport, id, name, notes };
  const report = finalReport(rawReport, raw.work, rubric, { decisions, timing });
  const graded = { ...raw, rawReport, report };
  const view = context.reveal ? graded : await studentView(graded, rubric, { sandbox, store });
  const guard = new StudentGuard();
  const sources = ownSources(original.work, rubric);
  const hashes = await writeStudentFiles({ graded, view, input: terms.input, sources }, context, guard);
  writeWorkRecord(context.folder, id, contents, original.work, rubric);

  // A copy is no less a copy under a wrong name.
  const isWhole = original.work.program !== undefined;
  const choices = choicesOf({ ...terms, fixed: undefined, forgivesName: terms.forgivesName || !isWhole });
  const compared = isWhole || !contents ? sources : ownSources(selectWork(contents, rubric, choices), rubric);
  const { guesses = [] } = raw.work;
  const concerns: Concern[] = [
    ...workConcerns(raw.work, contents, report, rubric),
    ...guard.concerns,
    ...timeConcerns(rubric, timing),
    ...rowConcerns,
    ...[...(student.remarks ?? []), ...notes]
      .filter((note) => !guesses.some((guess) => note.startsWith(printableLine(guess))))
      .map((detail): Concern => ({ kind: "note", detail })),
  ];
  const isChanged = decisions.some(({ kind }) => kind === "marks" || kind === "fix");
  return {
    id,
    report,
    rawReport: isChanged ? { ...(original.rawReport ?? original.report), id, name, notes } : undefined,
    fingerprint,
    origin: attempt.origin,
    group,
    ran: raw.work.program?.language,
    isReused: raw.work.program !== undefined && !view.usedSandbox && raw.report.status !== "error",
    concerns: concerns.map((concern) => ({ id, name, ...concern })),
    transientConcerns: transientConcerns(report, markerConcerns),
    record: {
      ...subject,
      raw: rawReport,
      isMisnamed: raw.work.isMisnamed,
      timing: { ...timing, extension: inGradebook.extension },
      terms: digestOf(terms),
    },
    hashes,
    written: writtenFilesOf(compared, rubric),
    files: rereader(attempt, rubric, choices),
  };
}

function rowOf(adjustment: Adjustment, isStale = false): AdjustmentRow {
  const decision = { ...decisionOf(adjustment), note: adjustment.note };
  return {
    key: `row-${digestOf([adjustment.id, decision]).slice(0, 12)}`,
    place: placeOf(adjustment),
    decision: { ...decision, isStale },
  };
}

/** The adjustments that can be used, each with whether the work has changed since. */
function rowsFor(
  { id, adjustments }: StudentToGrade,
  timing: Timing,
  fingerprint: string | undefined,
  { rubric, firstSeen, log }: StudentContext,
): { rows: AdjustmentRow[]; concerns: Concern[] } {
  const concerns: Concern[] = [];
  const rows = adjustments.flatMap((adjustment) => {
    const place = placeOf(adjustment);
    const reason = whyUnused(adjustment, rubric, timing);
    if (reason) concerns.push({ kind: "unused-adjustment", detail: `${place}: ${reason}` });
    if (reason || fingerprint === undefined) return reason ? [] : [rowOf(adjustment)];
    const key = digestOf([id, decisionOf(adjustment)]);
    firstSeen[key] ??= fingerprint;
    const row = rowOf(adjustment, (adjustment.fingerprint ?? firstSeen[key]) !== fingerprint);
    if (row.decision.isStale && !log.replacementOf(row.key)) {
      concerns.push({ kind: "stale-adjustment", detail: `${place}, fingerprint ${fingerprint}` });
    }
    return [row];
  });
  return { rows, concerns };
}

/** Made apart from `gradeStudent`, whose traces a closure there would keep alive. */
function rereader(attempt: Attempt, rubric: Rubric, choices: Choices): () => Promise<SourceFile[]> {
  return async (): Promise<SourceFile[]> =>
    ownSources(selectWork(await readContents(attempt.entries()), rubric, choices), rubric);
}

/** It starts with a letter, so that a spreadsheet never takes it for a number. */
function fingerprintOf({ sources, missing }: Work): string {
  return `w${digestOf([sources.map(({ text }) => text), missing.map(({ message }) => message)]).slice(0, 10)}`;
}

/** The latest attempt that the deadline allows, or else the latest. Of several, `note` says which it is. */
async function chooseAttempt(
  student: StudentToGrade,
  deadline: Deadline | undefined,
  decisionsFor: (attempt: Attempt) => Promise<readonly Decision[]>,
): Promise<{ attempt: Attempt; note?: string }> {
  const { attempts } = student;
  const latest = attempts.at(-1);
  if (!latest) throw new Error("A student has no attempt");
  if (attempts.length === 1) return { attempt: latest };
  let attempt = latest;
  for (const candidate of attempts.toReversed()) {
    // An extension can count for one attempt and not for another, since it may have been given for other work.
    if (latenessOf(deadline, timingOf(student, candidate, await decisionsFor(candidate))).isRejected) continue;
    attempt = candidate;
    break;
  }
  const which = attempt === latest ? "the latest" : "the latest that the deadline allows";
  return { attempt, note: `Of ${attempts.length} attempts, ${which} was graded (${attempt.origin}).` };
}

/** An attempt's time is the download's, else the gradebook's, else the one in the adjustments. */
function timingOf({ attempts, inGradebook }: StudentToGrade, attempt: Attempt, decisions: readonly Decision[]): Timing {
  const given = decisions.find((one) => one.kind === "submitted");
  const extension = decisions.find((one) => one.kind === "extension") ?? inGradebook.extension;
  // One time for a student can only be that of the last attempt.
  const elsewhere = attempt === attempts.at(-1) ? (inGradebook.submittedMs ?? given?.ms) : undefined;
  const { submittedMs = elsewhere, flaggedLate = inGradebook.flaggedLate } = attempt.timing;
  return { submittedMs, flaggedLate, extension };
}
