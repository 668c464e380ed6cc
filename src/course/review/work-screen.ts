import { digestOf } from "../../io/digest.js";
import { type ColouredFile, coloured } from "../../reports/colour-code.js";
import type { PageRun } from "../../reports/page-data.js";
import type { SourceFile } from "../../sandbox/program.js";
import { printable, printableLine } from "../../text/printable.js";
import { type StudentRecord, sourcesIn, type WorkRecord } from "../export/marking-records.js";
import type { OpenClass } from "./open-class.js";

const MAX_COLOURED_FILES = 30;

export interface WorkScreen {
  readonly key: string;
  /** Those that count, with any fix, and then the others that were handed in. */
  readonly files: readonly ColouredFile[];
  /** What a fix starts from, letter for letter. */
  readonly originals: readonly SourceFile[];
  readonly fix?: { readonly files: readonly SourceFile[]; readonly cost: number; readonly note: string };
  readonly required: WorkRecord["required"];
  /** Files that were handed in and cannot be shown. */
  readonly unshown: readonly string[];
  /** By test id. */
  readonly runs: readonly (readonly [string, PageRun])[];
}

/** It changes when the code or the runs do. */
export function workKeyOf({ id, terms, handedIn, raw }: StudentRecord): string {
  return digestOf([id, terms, handedIn, raw]);
}

/** Nothing where a file of the student's is missing from the results. */
export function workScreenOf(open: OpenClass, id: string): WorkScreen | undefined {
  const { rerun, decisions, record } = open.student(id);
  const work = open.isReadOnly ? open.reader.finishedWork(id) : (rerun?.work ?? open.reader.workRecord(id));
  if (!work) return undefined;
  const page = open.isReadOnly ? undefined : (rerun?.page ?? open.reader.replays(id));
  const fix = record.raw.fix && decisions.find((one) => one.kind === "fix");
  const originals = sourcesIn(work);
  const counting = new Set([...originals, ...work.required].map(({ path }) => path));
  const rest = (work.contents?.files ?? []).filter(({ path }) => !counting.has(path));
  const files = [
    ...originals.map((file) => fix?.files.find(({ path }) => path === file.path) ?? file),
    ...rest.flatMap(({ path, text }) => (text === undefined ? [] : { path, text })),
  ].map(({ path, text }) => ({ path: printableLine(path), text: printable(text) }));
  return {
    key: workKeyOf(record),
    files: files.map((file, index) => (index < MAX_COLOURED_FILES ? coloured(file) : { ...file, colours: {} })),
    originals,
    fix,
    required: work.required,
    unshown: rest.flatMap(({ path, text }) => (text === undefined ? printableLine(path) : [])),
    runs: (page?.sections ?? []).flatMap(({ id, run }) => (run ? [[id, run] as const] : [])),
  };
}
