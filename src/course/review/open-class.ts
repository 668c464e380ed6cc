import { existsSync } from "node:fs";
import { join } from "node:path";
import { finalReport, type NotedDecision } from "../../grader/final-report.js";
import type { Report } from "../../grader/report.js";
import { digestOf } from "../../io/digest.js";
import { stampOf } from "../../io/files.js";
import type { PageData } from "../../reports/page-data.js";
import { explainError, InputError } from "../../text/errors.js";
import { asArgument } from "../../text/shell.js";
import { compareNaturally } from "../../text/words.js";
import { lastInputs } from "../class-inputs.js";
import { type MarkerEntry, markerFileReader } from "../decisions/marker-file.js";
import { markerFilesOf, readMarkerLog } from "../decisions/marker-folder.js";
import { MarkerLog } from "../decisions/marker-log.js";
import { type Merged, mergeDecisions } from "../decisions/merge.js";
import { digestOfDecisions, readSheets, type Sheets, sheetsOf } from "../decisions/sheets.js";
import { type ClassRecord, RECORD_VERSION, type StudentRecord, type WorkRecord } from "../export/marking-records.js";
import { CLASS_RECORD, GRADEBOOK_CSV, RESULTS_JSON, STATE, WITHDRAWN } from "../export/results-folder.js";
import { readState, type StoredInputs } from "../export/state.js";
import { runTermsOf } from "../grade-work.js";
import { ResultsReader } from "./results-reader.js";

/** A student with every decision applied, also those that the results folder does not hold yet. */
export interface Marked extends Merged {
  readonly record: StudentRecord;
  readonly report: Report;
  /** For a person: the marks are not final, or decisions were made on other work. */
  readonly isWaiting: boolean;
  /** A decision has changed what is run, and that run has not been made. So the report is out of date. */
  readonly needsRun: boolean;
  readonly rerun?: Rerun;
}

/** What the app ran for one student, until `grade` has caught up. */
export interface Rerun {
  readonly record: Pick<StudentRecord, "raw" | "isMisnamed" | "terms" | "sources" | "handedIn">;
  readonly work: WorkRecord;
  readonly page: PageData;
}

/** A results folder with the markers' files. All truth is on the disk, so several apps and a `grade` can share it. */
export class OpenClass {
  readonly reader: ResultsReader;
  record: ClassRecord;
  log = new MarkerLog([]);
  inputs: StoredInputs;
  /** In the order of their ids. */
  students: readonly Marked[] = [];
  /** It goes up whenever anything that a page shows may have changed. */
  revision = 0;
  /** The folder has no records, so it can be looked at but not marked. */
  isReadOnly: boolean;
  /** A file that cannot be read. The class stays as it was last seen. */
  fault: string | undefined;
  #stamps = { record: "", log: "", sheets: "" };
  #sheets: Sheets | undefined;
  #decisions = { stamp: "", digest: "" };
  readonly #linesIn = markerFileReader();
  readonly #reruns = new Map<string, Rerun>();
  readonly #marked = new WeakMap<StudentRecord, { readonly madeFrom: readonly unknown[]; readonly marked: Marked }>();

  constructor(out: string) {
    this.reader = new ResultsReader(out);
    // The stamp is taken first, so that a regrade which ends during the reading is seen as a change.
    this.#stamps.record = recordStamp(out);
    const record = this.reader.classRecord();
    this.isReadOnly = !record;
    this.record = inOrder(record ?? finishedRecord(this.reader));
    this.inputs = lastInputs(out, readState(out));
    this.#readChanges();
  }

  get out(): string {
    return this.reader.root;
  }

  /** It changes with each regrade that changes anything. */
  get gradedStamp(): string {
    return this.#stamps.record;
  }

  /** Looks at the disk again. It is cheap while nothing has changed. */
  refresh(): void {
    try {
      this.#readChanges();
      this.fault = undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fault = explainError(error);
    }
  }

  student(id: string): Marked {
    const found = this.students.find(({ record }) => record.id === id);
    if (!found) throw new InputError(`Nobody in these results has the id "${id}".`);
    return found;
  }

  entriesIn(file: string): MarkerEntry[] {
    return existsSync(file) ? this.#linesIn(file).map(({ entry }) => entry) : [];
  }

  keepRerun(id: string, rerun: Rerun): void {
    this.#reruns.set(id, rerun);
    this.#markAll();
  }

  reportOf(record: StudentRecord, decisions: readonly NotedDecision[]): Report {
    const extension = decisions.find((one) => one.kind === "extension") ?? record.timing.extension;
    return finalReport(record.raw, record, this.record.scheme, { decisions, timing: { ...record.timing, extension } });
  }

  /** A digest of the decisions, where the sheets and the feedback do not hold them all yet. */
  unwritten(): string | undefined {
    if (this.isReadOnly) return undefined;
    const sources = { ...this.inputs, out: this.out };
    const stamp = stampOf([...sheetsOf(sources), join(this.out, CLASS_RECORD)]);
    try {
      if (stamp !== this.#stamps.sheets || !this.#sheets) this.#sheets = readSheets(sources, this.record.scheme);
      this.#stamps.sheets = stamp;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The regrade meets the same fault, and says what it is.
      return digestOf([stamp, this.#stamps.log]);
    }
    const both = stamp + this.#stamps.log;
    if (both !== this.#decisions.stamp)
      this.#decisions = { stamp: both, digest: digestOfDecisions(this.#sheets, this.log) };
    const { digest } = this.#decisions;
    // A run that is under way, or was killed, has taken files away.
    const isWhole = existsSync(join(this.out, RESULTS_JSON)) && !existsSync(join(this.out, WITHDRAWN));
    return digest === this.record.decisions && isWhole ? undefined : digest;
  }

  /** Tells the marker how to make a read-only folder fit for marking. */
  get regradeAdvice(): string {
    const out = `--out ${asArgument(this.out)}`;
    const why = "These results can be looked at, but need one regrade before they can be marked.";
    const after = "Your adjustments stay in force, and this page follows by itself.";
    if (this.inputs.download) return `${why} ${after} Run:\nmazegrade grade ${out}`;
    const gradebook = existsSync(join(this.out, GRADEBOOK_CSV)) ? " --gradebook <gradebook>" : "";
    const whole =
      "An earlier mazegrade made them, and kept no note of the download and the rubric, so give the whole command again.";
    return `${why} ${whole} ${after}\nmazegrade grade <download> --rubric <rubric>${gradebook} ${out}`;
  }

  #readChanges(): void {
    const before = { ...this.#stamps };
    const record = recordStamp(this.out);
    if (record !== before.record) {
      this.inputs = lastInputs(this.out, readState(this.out));
      const read = this.reader.classRecord();
      // Most regrades change nothing that marks follow from, and then no student has to be marked afresh.
      const { students } = read?.digest === this.record.digest ? this.record : inOrder(read ?? this.record);
      if (read) [this.record, this.isReadOnly] = [{ ...read, students }, false];
    }
    const adjustments = this.inputs.adjustments?.filter((file) => existsSync(file));
    const log = stampOf(markerFilesOf({ out: this.out, adjustments }));
    if (log !== before.log) this.log = readMarkerLog({ out: this.out, adjustments }, this.#linesIn);
    this.#stamps = { ...before, record, log };
    if (record !== before.record || log !== before.log) this.#markAll();
  }

  /** Only those are marked afresh on whom something has changed, since a marker is waiting. */
  #markAll(): void {
    const { log } = this;
    const items = JSON.stringify([...log.items]);
    this.students = this.record.students.map((record) => {
      const entries = (log.byStudent.get(record.id) ?? []).map(({ entry }) => entry);
      const madeFrom = [
        ...entries.flatMap((entry) => [entry, ...log.removalsAgainst(entry.id)]),
        ...record.rows.map(({ key }) => log.replacementOf(key)),
        this.#reruns.get(record.id),
        entries.length > 0 && items,
      ];
      const known = this.#marked.get(record);
      const isSame =
        known?.madeFrom.length === madeFrom.length && known.madeFrom.every((one, at) => one === madeFrom[at]);
      const marked = isSame ? known.marked : this.#mark(record);
      this.#marked.set(record, { madeFrom, marked });
      return marked;
    });
    this.revision++;
  }

  #mark(stored: StudentRecord): Marked {
    if (this.isReadOnly) {
      const isWaiting = stored.raw.status === "review";
      return {
        record: stored,
        report: stored.raw,
        isWaiting,
        needsRun: false,
        decisions: [],
        standings: [],
        concerns: [],
      };
    }
    const from = (record: StudentRecord): Marked => {
      const merged = mergeDecisions(record, this.log, this.record.scheme);
      const needsRun = digestOf(runTermsOf(merged.decisions)) !== record.terms;
      const report = this.reportOf(record, merged.decisions);
      const isWaiting = report.status === "review" || merged.standings.some(({ decision }) => decision.isStale);
      return { record, report, isWaiting, needsRun, ...merged };
    };
    const [marked, rerun] = [from(stored), this.#reruns.get(stored.id)];
    if (marked.needsRun && rerun && rerun.record.handedIn?.digest === stored.handedIn?.digest) {
      return { ...from({ ...stored, ...rerun.record }), rerun };
    }
    this.#reruns.delete(stored.id);
    return marked;
  }
}

function recordStamp(out: string): string {
  return stampOf([join(out, CLASS_RECORD), join(out, STATE)]);
}

function inOrder(record: ClassRecord): ClassRecord {
  return { ...record, students: record.students.toSorted((first, second) => compareNaturally(first.id, second.id)) };
}

function finishedRecord(reader: ResultsReader): ClassRecord {
  const { scheme, reports } = reader.finishedClass();
  const students = reports.map((raw) => ({
    id: raw.id,
    name: raw.name,
    raw,
    rows: [],
    isMisnamed: false,
    timing: {},
    terms: "",
  }));
  const concerns = [
    { kind: "note", detail: "Until the regrade, only index.html in the results lists everything." } as const,
  ];
  return { version: RECORD_VERSION, scheme, digest: "", decisions: "", languages: [], students, concerns };
}
