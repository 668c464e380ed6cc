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
