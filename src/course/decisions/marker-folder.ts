import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { safeFileName } from "../../io/digest.js";
import { pathsIn, realPlace } from "../../io/files.js";
import { InputError } from "../../text/errors.js";
import { allOf, counted } from "../../text/words.js";
import type { Concern } from "../concerns.js";
import { type MarkerLine, markerFileReader } from "./marker-file.js";
import { MarkerLog } from "./marker-log.js";

/** The folder of the markers' files, in the results folder. */
export const MARKING = "marking";
/** All decisions as the last run had them, in the results folder. */
export const BACKUP = "backup-of-marks.jsonl";
export const MARKER_FILE = /\.jsonl$/i;

/** A results folder, and the files that were named beside it. */
interface Sources {
  readonly out: string;
  readonly adjustments?: readonly string[];
}

export function markerFileOf(out: string, marker: string): string {
  return join(out, MARKING, `marks-${safeFileName(marker)}.jsonl`);
}

/** A file that another marker sent counts in either folder, and under the name that a mail program gave it. */
export function markerFilesOf({ out, adjustments = [] }: Sources): string[] {
  const inside = [...pathsIn(join(out, MARKING)), ...pathsIn(out).filter((file) => /^marks/i.test(basename(file)))];
  const files = [...adjustments, ...inside.filter(isVisible)].filter((file) => MARKER_FILE.test(file));
  return [...new Map(files.map((file) => [realPlace(file), file])).values()];
}

function isVisible(file: string): boolean {
  return !/^[.~]/.test(basename(file));
}

/** It refuses to go on without a decision that the last run had. */
export function readMarkerLog(
  sources: Sources,
  read: (file: string) => readonly MarkerLine[] = markerFileReader(),
): MarkerLog {
  const backup = join(sources.out, BACKUP);
  // It is read first, since a run beside this one may write a newer one at any moment.
  const earlier = existsSync(backup) ? read(backup) : [];
  const lines = markerFilesOf(sources).flatMap((file) => read(file));
  const ids = new Set(lines.map(({ entry }) => entry.id));
  const lost = earlier.map(({ entry }) => entry).filter(({ id }) => !ids.has(id));
  if (lost.length === 0) return new MarkerLog(lines);
  const what = `${counted(lost.length, "decision")} by ${allOf([...new Set(lost.map(({ by }) => by))])}`;
  const cause = `the last run had ${what} that no marker's file has now. An old copy may have been put over a newer file.`;
  const remedy = `To have them back, copy ${backup} into this folder. To go on without them, delete that file.`;
  throw new InputError(`${cause} ${remedy}`, { file: join(sources.out, MARKING) });
}

/** Whatever else lies with the markers' files may be one of them under a wrong name. */
export function unreadMarkerFiles(sources: Sources): Concern[] {
  const read = new Set([...markerFilesOf(sources), join(sources.out, BACKUP)].map(realPlace));
  return [...pathsIn(join(sources.out, MARKING)), ...pathsIn(sources.out).filter((file) => MARKER_FILE.test(file))]
    .filter((file) => isVisible(file) && !read.has(realPlace(file)))
    .map((file): Concern => {
      const remedy = `A marker's file belongs in ${MARKING}, with a name that ends in .jsonl`;
      return { kind: "unused-adjustment", detail: `${file} is not read. ${remedy}.` };
    });
}
