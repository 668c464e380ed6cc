import type { Timing } from "../../grader/deadline.js";
import type { Scheme } from "../../grader/marks.js";
import type { Report } from "../../grader/report.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { Contents } from "../../grader/submission/submission.js";
import { pickableFiles, type Work } from "../../grader/submission/work.js";
import { digestOf, safeFileName } from "../../io/digest.js";
import type { Membership } from "../../reports/grades-csv.js";
import type { SourceFile } from "../../sandbox/program.js";
import type { Concern } from "../concerns.js";
import type { Subject } from "../decisions/standing.js";
import type { SimilarPair } from "../similarity/similar-pairs.js";
import { CLASS_RECORD, type ResultsFolder, WORK } from "./results-folder.js";

export const RECORD_VERSION = 1;

/** All that a student's marks follow from, apart from the markers' files. */
export interface StudentRecord extends Subject, Membership {
  readonly raw: Report;
  readonly isMisnamed: boolean;
  /** With the LMS's own extension, and no other. */
  readonly timing: Timing;
  /** A digest of the `RunTerms` under which `raw` was made. */
  readonly terms: string;
}

/** What `grade` leaves for the marking app, so that a marker needs the results folder and nothing else. */
export interface ClassRecord {
  readonly version: typeof RECORD_VERSION;
  readonly scheme: Scheme;
  /** A digest of the scheme and the students. */
  readonly digest: string;
  /** A digest of the decisions that the results hold. */
  readonly decisions: string;
  /** The languages in which programs ran. */
  readonly languages: readonly string[];
  readonly students: readonly StudentRecord[];
  /** The concerns that only `grade` can find. The app works out the others. */
  readonly concerns: readonly Concern[];
  readonly pairs?: readonly SimilarPair[];
}

export interface WorkRecord {
  readonly version: typeof RECORD_VERSION;
  /** Absent where the work could not be read. */
  readonly contents?: Contents;
  /** The files that count, before any fix. One that is as it was handed in is only named. */
  readonly sources: readonly (SourceFile | string)[];
  /** For each required file, the one that counts and those that could. */
  readonly required: readonly { readonly name: string; readonly path?: string; readonly pickable: readonly string[] }[];
}

export function writeClassRecord(folder: ResultsFolder, record: Omit<ClassRecord, "version" | "digest">): void {
  folder.write(
    CLASS_RECORD,
    JSON.stringify({ version: RECORD_VERSION, digest: digestOf([record.scheme, record.students]), ...record }),
  );
}

export function workRecordPath(id: string): string {
  return `${WORK}/${safeFileName(id)}.json`;
}

export function writeWorkRecord(
  folder: ResultsFolder,
  id: string,
  contents: Contents | undefined,
  work: Work,
  rubric: Rubric,
): void {
  folder.write(workRecordPath(id), JSON.stringify(workRecordOf(contents, work, rubric)));
}

export function workRecordOf(contents: Contents | undefined, work: Work, rubric: Rubric): WorkRecord {
  const { files = [] } = contents ?? {};
  const pickable = pickableFiles({ files }, rubric);
  return {
    version: RECORD_VERSION,
    contents,
    sources: work.sources.map(({ path, text }) =>
      files.some((file) => file.path === path && file.text === text) ? path : { path, text },
    ),
    required: rubric.files.map((name) => {
      const file = work.required.get(name);
      return { name, path: file?.misnamed ?? file?.path, pickable: pickable[name] ?? [] };
    }),
  };
}

export function sourcesIn({ sources, contents }: WorkRecord): SourceFile[] {
  const textAt = (path: string): string => contents?.files.find((file) => file.path === path)?.text ?? "";
  return sources.map((file) => (typeof file === "string" ? { path: file, text: textAt(file) } : file));
}
