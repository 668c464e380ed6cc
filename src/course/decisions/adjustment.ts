import type { Decision } from "../../grader/final-report.js";
import type { Place } from "../../text/errors.js";

export const ADJUSTMENTS_VERSION = 1;

/** In the template's order. `name`, `outOf` and `question` are there for the reader, and are never used. */
export const COLUMNS = [
  "id",
  "name",
  "test",
  "part",
  "marks",
  "outOf",
  "note",
  "submitted",
  "extension",
  "input",
  "question",
  "fingerprint",
  "version",
] as const;

export type Column = (typeof COLUMNS)[number];

export type Adjustment = Decision & {
  readonly id: string;
  readonly note: string;
  /** Of the work that the instructor looked at, where the row gives it. */
  readonly fingerprint?: string;
  readonly place: Required<Place>;
};

/** A test or part that a row names without deciding it yet. */
export interface OpenRow {
  readonly id: string;
  readonly test: string;
  readonly part: string;
}

export interface AdjustmentsFile {
  readonly file: string;
  readonly adjustments: readonly Adjustment[];
  readonly open: readonly OpenRow[];
  /** The titles of the instructor's own columns, which are not read. */
  readonly ownColumns: readonly string[];
  /** Whether a person has written anything in it. */
  readonly isEdited: boolean;
}

export function placeOf({ place }: Adjustment): string {
  return `${place.file}:${place.line}`;
}

export function decisionOf({
  id: _id,
  note: _note,
  fingerprint: _work,
  place: _place,
  ...decision
}: Adjustment): object {
  return decision;
}
