import type { Deadline, Timing } from "../../../grader/deadline.js";
import type { Report } from "../../../grader/report.js";
import type { CsvRow, Sheet } from "../../../io/csv.js";
import { InputError } from "../../../text/errors.js";
import { inPlainLetters, oneOf } from "../../../text/words.js";
import type { DateOrder } from "../../../text/written-date.js";

export interface GradebookOptions {
  readonly column?: string;
  /** Scales the rubric's marks to the column's points. */
  readonly scale?: boolean;
  readonly dateOrder?: DateOrder;
  readonly deadline?: Deadline;
  readonly maxScore: number;
}

export interface GradebookRow {
  /** The LMS's own id. */
  readonly id: string;
  readonly name: string;
  /** The student's other ids, such as a login or an email, one for each such column. */
  readonly otherIds: readonly string[];
  readonly section?: string;
  /** What the column holds now. */
  readonly grade: string;
  /** Why this row takes no mark of ours. */
  readonly closed?: "excused" | "not assigned" | "locked";
  readonly isTestStudent?: boolean;
  /** The LMS says that work came in. */
  readonly hasSubmitted?: boolean;
  /** The student uploaded work, and never pressed Moodle's button that hands it in. */
  readonly isDraft?: boolean;
  readonly timing: Timing;
  /** The whole row of a Moodle worksheet, one of whose cells may name a group. */
  readonly cells?: readonly string[];
  /** The row as the LMS imports it. */
  filled(grade: string, report?: Report): string[];
}

/** The sheet that an instructor took from their LMS, with one assignment chosen. */
export interface Gradebook {
  readonly kind: "canvas" | "moodle" | "blackboard" | "brightspace";
  readonly file: string;
  readonly column: string;
  readonly points: number;
  /** The line that gives the points. */
  readonly pointsLine: number;
  /** The rows that the importer wants above the students. */
  readonly heading: readonly string[][];
  readonly rows: readonly GradebookRow[];
  /** Which of a Moodle row's cells names its group, where the title tells. */
  readonly groupColumn?: number;
  /** Where the sheet's due date for the class is not the rubric's. */
  readonly remarks?: readonly string[];
}

/** The words of a person's name, without case or accents, and sorted, since LMSs differ on which name comes first. */
export function nameWords(name: string): string[] {
  return (
    inPlainLetters(name)
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).toSorted();
}

/** Each row with its student's id. A row with a damaged or repeated id would send a mark astray, so it is refused. */
export function withUniqueIds(
  file: string,
  rows: readonly CsvRow[],
  column: { readonly index: number; readonly pattern: RegExp },
): (CsvRow & { readonly id: string })[] {
  const seen = new Map<string, CsvRow>();
  for (const row of rows) {
    const cell = row.cells[column.index] ?? "";
    // A total or a remark below the students.
    if (cell === "") continue;
    const id = column.pattern.exec(cell)?.[1];
    const place = { file, line: row.line };
    if (!id) throw new InputError(`"${cell}" is not an id as the LMS writes them. Export the sheet again.`, place);
    const earlier = seen.get(id);
    if (earlier && earlier.cells.join("\n") !== row.cells.join("\n")) {
      throw new InputError(`the id ${id} is also on line ${earlier.line}`, place);
    }
    seen.set(id, row);
  }
  return [...seen].map(([id, row]) => ({ ...row, id }));
}

export interface AssignmentTitles {
  /** Fits the title of an assignment. `--column` may be the whole title, or anything that this captures. */
  readonly pattern: RegExp;
  /** What to say when no title fits. */
  readonly none: string;
}

/** The index of the assignment that `--column` names, or of the only one. */
export function chooseColumn({ file, header }: Sheet, wanted: string | undefined, titles: AssignmentTitles): number {
  const assignments = header.cells.filter((title) => titles.pattern.test(title));
  const plain = (text = ""): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
  const chosen = assignments.filter(
    (title) => wanted === undefined || titles.pattern.exec(title)?.some((part) => plain(part) === plain(wanted)),
  );
  if (chosen.length === 1) return header.cells.indexOf(chosen[0] ?? "");
  const quoted = (some: readonly string[]): string => oneOf(some.map((title) => `"${title}"`));
  const cause =
    assignments.length === 0
      ? titles.none
      : chosen.length === 0
        ? `there is no assignment "${wanted}". --column can be ${quoted(assignments)}.`
        : `choose an assignment with --column: ${quoted(chosen)}.`;
  throw new InputError(cause, { file, line: header.line });
}
