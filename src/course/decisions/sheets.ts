import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { realFolder, realPlace } from "../../io/files.js";
import type { DateOrder } from "../../text/written-date.js";
import type { Concern } from "../concerns.js";
import type { AdjustmentsFile } from "./adjustment.js";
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

/** Reads the instructor's own files and every sheet in the results folder, so that no regrade can lose a decision. */
export function readSheets({ out, adjustments = [], dateOrder }: SheetSources, rubric: Rubric): Sheets {
  const inside = readdirSync(out)
    .sort()
    .map((name) => join(out, name));
  const files = [...adjustments, ...inside.filter((file) => isSheetIn(out, file))];
  const read = new Map(files.map((file) => [realPlace(file), file]));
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
