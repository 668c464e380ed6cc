import { join, relative, resolve } from "node:path";
import pLimit from "p-limit";
import { REPORT_VERSION, type Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { RunStore } from "../grader/run-store.js";
import { lockFolder } from "../io/folder-lock.js";
import { safeFileName } from "../io/safe-name.js";
import type { DateOrder } from "../io/written-date.js";
import { jsonText } from "../reports/json.js";
import type { LanguageName } from "../sandbox/program.js";
import type { Isolation } from "../sandbox/runtime.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { assignAdjustments } from "./adjustments/assign-adjustments.js";
import { readSheets } from "./adjustments/sheets.js";
import { firstCause } from "./first-cause.js";
import { gradeStudent, type StudentContext, type StudentResult } from "./grade-student.js";
import type { Download } from "./intake/layout.js";
import { FEEDBACK_ZIP } from "./output/feedback-zip.js";
import { type MovedMark, movedMarks, readEarlier } from "./output/moved-marks.js";
import { ResultsFolder, RUNS } from "./output/results-folder.js";
import { readState, type State, writeState } from "./output/state.js";
import { type ClassFilesWritten, writeClassFiles } from "./output/write-class-files.js";
import type { Roll } from "./read-class.js";
import { similarPairs } from "./similarity/similar-pairs.js";

const GRADEBOOK_DROPPED =
  "The last run had --gradebook and this one has none, so gradebook.csv was removed, and no time or extension from that sheet counts.";

export interface ClassOptions {
  readonly out: string;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  /** Shows students the details of the final tests too. */
  readonly reveal?: boolean;
  readonly adjustments?: string;
  readonly dateOrder?: DateOrder;
  readonly missing?: "skip" | "zero";
  readonly similarity?: boolean;
  onGraded?(report: Report): void;
}

export interface ClassResults {
  readonly version: typeof REPORT_VERSION;
  readonly rubric: string;
  readonly download: Download["kind"];
  /** Which layers held, for each language that was handed in. */
  readonly isolation: Partial<Record<LanguageName, Isolation>>;
  readonly unplaced: readonly string[];
  /** By the student's id. One changes when the graded source does. */
  readonly fingerprints: Readonly<Record<string, string>>;
  /** The closest pairs first. Absent when the comparison was switched off. */
  readonly similar?: readonly { readonly ids: readonly string[]; readonly percent: number }[];
  readonly submissions: readonly Report[];
}

export interface ClassOutcome extends ClassFilesWritten {
  readonly results: ClassResults;
  /** How many submissions needed no new run. */
  readonly reused: number;
  /** Absent on a first run. */
  readonly moves?: readonly MovedMark[];
  readonly warnings: readonly string[];
}

/** Grades a class on all tests, and writes the results folder. */
export async function gradeClass(roll: Roll, rubric: Rubric, options: ClassOptions): Promise<ClassOutcome> {
  const lock = lockFolder(options.out);
  try {
    const before = readBefore(options.out, roll);
    const folder = new ResultsFolder(options.out, before.stems, lock);
    try {
      return await gradeInto(folder, before, roll, rubric, options);
    } catch (error) {
      // Losing the lock also takes the new files away, and is the better reason to give.
      folder.checkLock();
      throw error;
    } finally {
      folder.close();
    }
  } finally {
    lock.release();
  }
}

/** What earlier runs left in the results folder. */
interface Before {
  readonly old: State;
  readonly earlier: ReturnType<typeof readEarlier>;
  /** Of the students of those runs and of this one. */
  readonly stems: readonly string[];
}

function readBefore(out: string, { download }: Roll): Before {
  const old = readState(out);
  const earlier = readEarlier(join(out, "results.json"));
  const students = [...(typeof earlier === "string" ? [] : earlier.submissions), ...download.students];
  return { old, earlier, stems: [...old.stems, ...students.map(({ id }) => safeFileName(id))] };
}

async function gradeInto(
  folder: ResultsFolder,
  { old, earlier }: Before,
  roll: Roll,
  rubric: Rubric,
  options: ClassOptions,
): Promise<ClassOutcome> {
  const { out, sandbox, dateOrder, reveal = false, similarity = true, missing = "skip", adjustments: given } = options;
  const remembered = old.adjustmentsFile && relative(".", resolve(out, old.adjustmentsFile));
  const sheets = readSheets({ out, given, remembered, dateOrder }, rubric);
  const assigned = assignAdjustments(
    sheets.edited.flatMap(({ adjustments }) => adjustments),
    roll.download.students,
  );
  folder.withdraw(FEEDBACK_ZIP);
  if (old.hasGradebook) folder.withdraw("gradebook.csv");
  if (old.revealed && !reveal) folder.removeFeedback();
  const state = {
    ...old,
    revealed: reveal,
    hasGradebook: roll.gradebook !== undefined,
    adjustmentsFile: given === undefined ? old.adjustmentsFile : relative(out, given),
    stems: roll.download.students.map(({ id }) => safeFileName(id)),
  };

  const store = new RunStore(join(out, RUNS));
  const context: StudentContext = { rubric, sandbox, store, folder, reveal, similarity, firstSeen: state.firstSeen };
  const limit = pLimit(options.jobs);
  const students = await limit.map(roll.download.students, async (student) => {
    try {
      folder.checkLock();
      const inGradebook = roll.rows.get(student.id)?.timing ?? {};
      const adjustments = assigned.byStudent.get(student.id) ?? [];
      const result = await gradeStudent(student, { inGradebook, adjustments }, context);
      options.onGraded?.(result.report);
      return result;
    } catch (error) {
      limit.clearQueue();
      throw error;
    }
  });

  const pairs = similarity ? await similarPairs(students, rubric.starters) : undefined;
  const results: ClassResults = {
    version: REPORT_VERSION,
    rubric: rubric.title,
    download: roll.download.kind,
    isolation: await isolationOf(students, sandbox),
    unplaced: roll.download.unplaced.map(({ name }) => name),
    fingerprints: Object.fromEntries(students.map(({ id, fingerprint }) => [id, fingerprint])),
    similar: pairs?.map(({ sides, percent }) => ({ ids: sides.map(({ id }) => id), percent })),
    submissions: students.map(({ report }) => report),
  };
  const written = await writeClassFiles(folder, { roll, rubric, students, pairs, sheets, assigned, missing });
  writeState(folder, state);
  // Last, since the next run tells whose marks moved by it.
  folder.write("results.json", jsonText(results), { durable: true });
  folder.commit();

  const warnings = Object.values(results.isolation).flatMap(({ warning }) => warning ?? []);
  if (store.failure) {
    warnings.push(`${store.failure.message} The marks stand, but those programs will run again next time.`);
  }
  if (old.hasGradebook && !roll.gradebook) warnings.push(GRADEBOOK_DROPPED);
  if (students.length > 1 && students.every(({ report }) => firstCause(report)?.finding.code === "missing-file")) {
    warnings.push(`Nobody has handed in what "${rubric.title}" asks for. Is this the right rubric?`);
  }
  if (earlier === "unreadable") warnings.push("The earlier results.json could not be read, so changes are not listed.");
  const moves = typeof earlier === "string" ? undefined : movedMarks(earlier, students, rubric.title);
  return { ...written, results, reused: students.filter(({ isReused }) => isReused).length, moves, warnings };
}

async function isolationOf(students: readonly StudentResult[], sandbox: Sandbox): Promise<ClassResults["isolation"]> {
  const isolation: ClassResults["isolation"] = {};
  for (const language of [...new Set(students.flatMap(({ ran }) => ran ?? []))].sort()) {
    // Where the runtime cannot start, nothing ran, and each report already says why.
    const found = await sandbox.isolation(language).catch(() => undefined);
    if (found) isolation[language] = found;
  }
  return isolation;
}
