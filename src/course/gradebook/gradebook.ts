import type { Deadline } from "../../grader/deadline/deadline.js";
import type { Timing } from "../../grader/deadline/lateness.js";
import type { Report } from "../../grader/report.js";
import type { DateOrder } from "../../io/written-date.js";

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
  /** What the column holds now. */
  readonly grade: string;
  /** Why this row takes no mark of ours. */
  readonly closed?: "excused" | "not assigned" | "locked";
  readonly isTestStudent?: boolean;
  /** The LMS says that work came in. */
  readonly hasSubmitted?: boolean;
  readonly timing: Timing;
  /** The row as the LMS imports it. */
  filled(grade: string, report?: Report): string[];
}

/** An instructor's Canvas export or Moodle worksheet, with one assignment chosen. */
export interface Gradebook {
  readonly kind: "canvas" | "moodle";
  readonly file: string;
  readonly column: string;
  readonly points: number;
  /** The line that gives the points. */
  readonly pointsLine: number;
  /** The rows that the importer wants above the students. */
  readonly heading: readonly string[][];
  readonly rows: readonly GradebookRow[];
}
