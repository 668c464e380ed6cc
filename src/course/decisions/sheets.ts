import { basename, dirname, join } from "node:path";
import type { Scheme } from "../../grader/marks.js";
import { digestOf } from "../../io/digest.js";
import { pathsIn, realFolder, realPlace } from "../../io/files.js";
import type { DateOrder } from "../../text/written-date.js";
import type { Concern } from "../concerns.js";
import type { AdjustmentsFile } from "./adjustment.js";
import { MARKER_FILE } from "./marker-folder.js";
import type { MarkerLog } from "./marker-log.js";
import { readAdjustments } from "./read-adjustments.js";

const SHEET_NAME = /^adjustments.*\.(csv|tsv)$/i;
/** Excel's lock files start with `~`. */
const LIKE_A_SHEET = /^(?![.~]).*adjustment.*\.(csv|tsv|xlsx?|ods|numbers)$/i;

export interface SheetSources {
  readonly out: string;
  readonly adjustments?: readonly string[];
  readonly dateOrder?: DateOrder;
}

export interface Sheets {
  /** Those with something of the instructor's in them. They are never written to. */
  readonly edited: readonly AdjustmentsFile[];
  /** The name in the results folder that is free for a template. */
  readonly templateName: string;
  readonly concerns: readonly Concern[];
}

/** Whether every run into `out` reads this file, without being told to. */
export function isSheetIn(out: string, file: string): boolean {
  return SHEET_NAME.test(basename(file)) && realFolder(dirname(file)) === realFolder(out);
}

export function sheetsOf({ out, adjustments = [] }: SheetSources): string[] {
  return [
    ...adjustments.filter((file) => !MARKER_FILE.test(file)),
    ...pathsIn(out).filter((file) => isSheetIn(out, file)),
  ];
}

/** It changes when any decision does, which tells the marking app that the results are behind. */
export function digestOfDecisions({ edited }: Sheets, { lines }: MarkerLog): string {
  const rows = edited.flatMap(({ adjustments }) => adjustments).map(({ place: _, ...row }) => row);
  return digestOf([rows, lines.map(({ entry }) => entry)]);
}

/** Reads the instructor's own files and every sheet in the results folder, so that no regrade can lose a decision. */
export function readSheets({ out, adjustments = [], dateOrder }: SheetSources, rubric: Scheme): Sheets {
  const inside = pathsIn(out);
  const read = new Map(sheetsOf({ out, adjustments }).map((file) => [realPlace(file), file]));
  const edited = [...read.values()]
    .map((file) => readAdjustments(file, rubric, dateOrder))
    .filter(({ isEdited }) => isEdited);
  const concerns = inside
    .filter((file) => LIKE_A_SHEET.test(basename(file)) && !read.has(realPlace(file)))
    .map((file): Concern => {
      const remedy = /sv$/i.test(file)
        ? 'Start its name with "adjustments", or give it to --adjustments'
        : "Save it as CSV";
      return { kind: "unused-adjustment", detail: `${file} is not read. ${remedy}.` };
    });
  // On Windows and macOS, Adjustments.csv is the same file as adjustments.csv.
  const taken = new Set(edited.map(({ file }) => realPlace(file).toLowerCase()));
  for (let number = 1; ; number++) {
    const templateName = number === 1 ? "adjustments.csv" : `adjustments-${number}.csv`;
    if (!taken.has(realPlace(join(out, templateName)).toLowerCase())) return { edited, templateName, concerns };
  }
}
