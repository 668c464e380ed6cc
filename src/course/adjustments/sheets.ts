import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { InputError } from "../../io/input-error.js";
import type { DateOrder } from "../../io/written-date.js";
import type { AdjustmentsFile } from "./adjustment.js";
import { readAdjustments } from "./read-adjustments.js";

const SHEET_NAME = /^adjustments(-\d+)?\.csv$/;

export interface SheetSources {
  readonly out: string;
  readonly given?: string;
  /** What an earlier run into this folder was given. */
  readonly remembered?: string;
  readonly dateOrder?: DateOrder;
}

export interface Sheets {
  /** Those with something of the instructor's in them. They are never written to. */
  readonly edited: readonly AdjustmentsFile[];
  /** The name in the results folder that is free for a template. */
  readonly templateName: string;
}

/** Reads the instructor's own file and every filled-in template, so that no regrade can lose a decision. */
export function readSheets({ out, given, remembered, dateOrder }: SheetSources, rubric: Rubric): Sheets {
  if (given === undefined && remembered !== undefined && !existsSync(remembered)) {
    const cause =
      "earlier runs used these adjustments, and the file is gone. Name it, or a new one, with --adjustments.";
    throw new InputError(cause, { file: remembered });
  }
  const inside = readdirSync(out).filter((name) => SHEET_NAME.test(name));
  const files = [given ?? remembered ?? [], inside.sort().map((name) => join(out, name))].flat();
  const edited = [...new Map(files.map((file) => [resolve(file), file])).values()]
    .map((file) => readAdjustments(file, rubric, dateOrder))
    .filter(({ isEdited }) => isEdited);
  const taken = new Set(edited.map(({ file }) => resolve(file)));
  for (let number = 1; ; number++) {
    const templateName = number === 1 ? "adjustments.csv" : `adjustments-${number}.csv`;
    if (!taken.has(resolve(out, templateName))) return { edited, templateName };
  }
}
