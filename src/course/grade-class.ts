import { join } from "node:path";
import pLimit from "p-limit";
import { RunFolder } from "../disk/run-folder.js";
import { REPORT_VERSION, type Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { digestOf, safeFileName } from "../io/digest.js";
import { type FolderLock, waitForFolder } from "../io/folder-lock.js";
import type { Isolation } from "../sandbox/runtime.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { groupedBy } from "../text/maps.js";
import { jsonText } from "../text/printable.js";
import { compareText, counted } from "../text/words.js";
import { type ClassInputs, storedInputs } from "./class-inputs.js";
import { firstCause } from "./concerns.js";
import { type Assigned, assignAdjustments } from "./decisions/assign-adjustments.js";
import { readMarkerLog } from "./decisions/marker-folder.js";
import { readSheets } from "./decisions/sheets.js";
import { type EarlierResults, type MovedMark, movedMarks, readEarlierResults } from "./export/moved-marks.js";
import { FEEDBACK_ZIP, GRADEBOOK_CSV, RESULTS_JSON, ResultsFolder, RUNS } from "./export/results-folder.js";
import { readState, type State, writeState } from "./export/state.js";
import { type ClassFilesWritten, writeClassFiles } from "./export/write-class-files.js";
import { gradeMembers, type StudentContext, type StudentResult } from "./grade-student.js";
import { type Download, hasGroups } from "./lms/downloads/download.js";
import type { ClassList } from "./lms/roster/place-students.js";
import { apiOf } from "./similarity/passages.js";
import { pairsOfIds, similarPairs } from "./similarity/similar-pairs.js";

const GRADEBOOK_DROPPED =
  "The last run had --gradebook and this one has none, so gradebook.csv was removed, and no time or extension from that sheet counts.";

export interface ClassOptions {
  readonly inputs: ClassInputs;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  /** Shows students the details of the final tests too. */
  readonly reveal?: boolean;
  readonly similarity?: boolean;
  /** Where the caller has claimed the results folder already. */
  readonly lock?: FolderLock;
  onGraded?(report: Report): void;
}

export interface ClassResults {
  readonly version: typeof REPORT_VERSION;
  readonly rubric: string;
  readonly download: Download["kind"];
  /** Which layers held, for each language that was handed in. */
  readonly isolation: Record<string, Isolation>;
  readonly unplaced: readonly string[];
  /** By the student's id. One changes when the graded source does. */
  readonly fingerprints: Readonly<Record<string, string>>;
  /** The closest pairs first. Absent when the comparison was switched off. */
  readonly similar?: readonly {
    readonly ids: readonly string[];
    readonly percent: number;
    readonly identical?: readonly string[];
  }[];
  readonly submissions: readonly Report[];
  /** What the checks gave those whose marks the instructor has changed, with every finding. */
  readonly rawReports?: readonly Report[];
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
export async function gradeClass(classList: ClassList, rubric: Rubric, options: ClassOptions): Promise<ClassOutcome> {
  const { out } = options.inputs;
  const lock = options.lock ?? (await waitForFolder(out));
  try {
    const before = readBefore(out, classList);
    const folder = new ResultsFolder(out, before.stems, lock);
    try {
      return await gradeInto(folder, before, classList, rubric, options);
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
  /** Absent on a first run, and where results.json is unreadable. */
  readonly earlier?: EarlierResults;
  readonly isUnreadable: boolean;
  /** What the files of each student are named, for the students of those runs and of this one. */
  readonly stems: readonly string[];
}

function readBefore(out: string, { download }: ClassList): Before {
  const old = readState(out);
  const found = readEarlierResults(join(out, RESULTS_JSON));
  const earlier = typeof found === "string" ? undefined : found;
  const students = [...(earlier?.submissions ?? []), ...download.students];
  const stems = [...old.stems, ...students.map(({ id }) => safeFileName(id))];
  return { old, earlier, isUnreadable: found === "unreadable", stems };
}

async function gradeInto(
  folder: ResultsFolder,
  { old, earlier, isUnreadable }: Before,
  classList: ClassList,
  rubric: Rubric,
  options: ClassOptions,
): Promise<ClassOutcome> {
  const { inputs, sandbox, reveal = false, similarity = true } = options;
  const sheets = readSheets(inputs, rubric);
  const log = readMarkerLog(inputs);
  const adjustments = sheets.edited.flatMap(({ adjustments }) => adjustments);
  const assigned = assignAdjustments(adjustments, classList, earlier?.submissions ?? [], old.hasGroups);
  folder.withdraw(FEEDBACK_ZIP);
  if (old.hasGradebook) folder.withdraw(GRADEBOOK_CSV);
  if (old.revealed && !reveal) folder.removeFeedback();
  const state = {
    ...old,
    revealed: reveal,
    inputs: storedInputs(inputs),
    hasGroups: hasGroups(classList.download),
    worksheet:
      classList.gradebook?.kind === "moodle" ? digestOf(classList.gradebook.rows.map(({ cells }) => cells)) : undefined,
    stems: classList.download.students.map(({ id }) => safeFileName(id)),
  };

  const store = new RunFolder(join(inputs.out, RUNS));
  const context: StudentContext = {
    rubric,
    sandbox,
    store,
    folder,
    log,
    reveal,
    similarity,
    firstSeen: state.firstSeen,
  };
  const students = await gradeEveryone(classList, assigned, context, options);

  const pairs = similarity
    ? await similarPairs(students, [...rubric.starters, ...rubric.provided], apiOf(rubric))
    : undefined;
  const results: ClassResults = {
    version: REPORT_VERSION,
    rubric: rubric.title,
    download: classList.download.kind,
    isolation: await isolationOf(students, sandbox),
    unplaced: classList.download.unplaced.map(({ name }) => name),
    fingerprints: Object.fromEntries(students.map(({ id, fingerprint }) => [id, fingerprint])),
    similar: pairs?.flatMap(pairsOfIds),
    submissions: students.map(({ report }) => report),
    rawReports: students.some(({ rawReport }) => rawReport)
      ? students.flatMap(({ rawReport }) => rawReport ?? [])
      : undefined,
  };
  const graded = { classList, rubric, students, pairs, sheets, log, assigned, inputs, state };
  const written = await writeClassFiles(folder, graded);
  writeState(folder, { ...state, hasGradebook: folder.fileOf(GRADEBOOK_CSV) !== undefined });
  // Last, since the next run tells whose marks moved by it.
  folder.write(RESULTS_JSON, jsonText(results), { durable: true });
  folder.commit();

  const warnings = Object.values(results.isolation).flatMap(({ warning }) => warning ?? []);
  if (store.failure) {
    warnings.push(`${store.failure.message} The marks stand, but those programs will run again next time.`);
  }
  if (old.hasGradebook && !classList.gradebook) warnings.push(GRADEBOOK_DROPPED);
  if (
    classList.works.length > 1 &&
    students.every(({ report }) => firstCause(report)?.finding.code === "missing-file")
  ) {
    warnings.push(`Nobody has handed in what "${rubric.title}" asks for. Is this the right rubric?`);
  }
  if (isUnreadable) warnings.push("The earlier results.json could not be read, so changes are not listed.");
  if (earlier && rubric.deadline && state.worksheet && state.worksheet === old.worksheet) {
    warnings.push(...staleWorksheet(earlier, students, rubric.title));
  }
  const mayBeRegrouped = old.inputs.roster !== undefined || old.hasGroups || state.hasGroups;
  const moves = earlier && movedMarks(earlier, students, rubric.title, mayBeRegrouped);
  return { ...written, results, reused: students.filter(({ isReused }) => isReused).length, moves, warnings };
}

/** Work that is handed in again changes its time in Moodle's worksheet. */
function staleWorksheet(earlier: EarlierResults, students: readonly StudentResult[], title: string): string[] {
  const changed = students.filter(({ id, fingerprint }) => earlier.fingerprints[id] !== fingerprint);
  if (changed.length === 0 || earlier.rubric !== title) return [];
  const cause = `The worksheet is as in the last run, but ${counted(changed.length, "submission")} changed or came in since`;
  return [`${cause}, so its times may be out of date. Download it again, and name it with --gradebook.`];
}

async function gradeEveryone(
  { download, rows }: ClassList,
  { byStudent }: Assigned,
  context: StudentContext,
  { jobs, onGraded }: ClassOptions,
): Promise<StudentResult[]> {
  const students = download.students.map((student) => ({
    ...student,
    inGradebook: rows.get(student.id)?.timing ?? {},
    adjustments: byStudent.get(student.id) ?? [],
  }));
  const groups = groupedBy(students, ({ group, attempts }) => group ?? attempts.at(-1));
  const limit = pLimit(jobs);
  const results = await limit.map(groups.values(), async (members) => {
    try {
      context.folder.checkLock();
      const graded = await gradeMembers(members, context);
      for (const { report } of graded) onGraded?.(report);
      return graded;
    } catch (error) {
      limit.clearQueue();
      throw error;
    }
  });
  return results.flat().sort((first, second) => compareText(first.id, second.id));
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
