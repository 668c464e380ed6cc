import type { Timing } from "../../grader/deadline/lateness.js";
import type { Entry } from "../../grader/submission/entries.js";
import type { Item } from "./item.js";

export interface Attempt {
  readonly timing: Timing;
  /** What the download calls it. Members of a group share one, and Canvas takes feedback back under it. */
  readonly origin: string;
  /** Its files, under the names that the student gave them. */
  entries(): Iterable<Entry>;
}

export interface Student {
  readonly id: string;
  readonly name: string;
  readonly email?: string;
  /** The oldest first. */
  readonly attempts: readonly Attempt[];
  /** For the instructor alone. */
  readonly remarks?: readonly string[];
}

export interface Unplaced {
  readonly name: string;
  readonly reason: string;
}

export interface Download {
  readonly kind: "canvas" | "moodle" | "gradescope" | "folders";
  readonly students: readonly Student[];
  /** Whatever belongs to no student. Nothing is dropped in silence. */
  readonly unplaced: readonly Unplaced[];
}

export interface Expectations {
  /** The rubric's required files, without their endings. */
  readonly files: readonly string[];
  /** The ids in the gradebook, if there is one. */
  readonly ids: ReadonlySet<string>;
}

/** Reads the top of a download as one LMS lays it out, or gives nothing if it is not that LMS's. */
export type Layout = (items: readonly Item[], expected: Expectations) => Promise<Download | undefined>;
