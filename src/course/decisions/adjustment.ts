import type { Decision, NotedDecision } from "../../grader/final-report.js";
import type { Place } from "../../text/errors.js";

export const ADJUSTMENTS_VERSION = 1;

/**
 * The columns in the template's order. A new one goes last, so that the others keep their places.
 * `name`, `outOf` and `question` are there for the person who fills it in, and are never read.
 */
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
  "change",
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
}: Adjustment): Decision {
  return decision;
}

/** Whether two decisions about one student are on the same question. Changes add up, unless one repeats the other. */
export function overlap(first: NotedDecision, second: NotedDecision): boolean {
  if (first.kind === "marks" && second.kind === "marks") {
    return first.test === second.test && (!first.part || !second.part || first.part === second.part);
  }
  if (first.kind === "file" && second.kind === "file") return first.required === second.required;
  if (["change", "comment", "note"].includes(first.kind))
    return inPlainWords(first.note) === inPlainWords(second.note) && sameOutcome(first, second);
  return first.kind === second.kind;
}

function inPlainWords(note: string): string {
  return note.toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
}

/** Whether they decide the same, whoever made them. Other items at an equal sum may both have been meant. */
export function sameOutcome(first: Decision, second: Decision): boolean {
  const reasons = [first, second].flatMap((one) =>
    one.kind === "marks" && one.items ? JSON.stringify(one.items.map(({ text }) => text).sort()) : [],
  );
  if (new Set(reasons).size > 1) return false;
  const deciding = ["kind", "test", "part", "marks", "ms", "dueMs", "text", "file", "line", "path", "cost", "files"];
  return JSON.stringify(first, deciding) === JSON.stringify(second, deciding);
}
