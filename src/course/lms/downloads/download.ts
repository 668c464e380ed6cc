import type { Entry } from "../../../disk/entries.js";
import type { Timing } from "../../../grader/deadline.js";
import { languageOfFile } from "../../../languages/languages.js";
import { isArchiveName } from "../../../text/paths.js";
import type { Item } from "./item.js";

export const LMS_NAMES = {
  canvas: "Canvas",
  moodle: "Moodle",
  blackboard: "Blackboard",
  brightspace: "Brightspace",
  gradescope: "Gradescope",
} as const;

export interface Attempt {
  readonly timing: Timing;
  /** What the download calls it. Members of a group share one, and Canvas and Brightspace take feedback back under it. */
  readonly origin: string;
  /** Its files, under the names that the student gave them. */
  entries(): Iterable<Entry>;
}

/** As a download has it, this may be a whole group. `placeStudents` then makes one of each member. */
export interface Student {
  readonly id: string;
  readonly name: string;
  readonly email?: string;
  /** The id that stands for the whole of the student's group. */
  readonly group?: string;
  /** What the download calls the work of the student's group. Only in Moodle is that not the group's id. */
  readonly workId?: string;
  /** Why the gradebook has nobody for this work, where more is known than that. */
  readonly whyNoRow?: string;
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
  readonly kind: keyof typeof LMS_NAMES | "folders";
  readonly students: readonly Student[];
  /** The ids were made up for this assignment, and no gradebook has them. */
  readonly isAnonymous?: boolean;
  /** Whatever belongs to no student. Nothing is dropped in silence. */
  readonly unplaced: readonly Unplaced[];
}

export function hasGroups({ students }: Pick<Download, "students">): boolean {
  return students.some(({ group }) => group !== undefined);
}

export interface Expectations {
  /** The rubric's required files, without their endings. */
  readonly files: readonly string[];
  /** The ids in the gradebook, if there is one. */
  readonly ids: ReadonlySet<string>;
  /** The rubric's, in which a download's times are read. */
  readonly timeZone: string;
}

/** How one LMS lays out the top of its download. */
export interface DownloadFormat {
  /** Whether a file or folder is named as this LMS names them. */
  fits(item: Item): boolean;
  read(items: readonly Item[], expected: Expectations): Promise<Download>;
}

/**
 * One student's attempts, the oldest first. Students use a further attempt to add a comment or a report, so one that
 * holds no program does not take the place of one that does.
 */
export function timedAttempts(all: readonly Attempt[]): Required<Pick<Student, "attempts" | "remarks">> {
  const sorted = oldestFirst(all);
  const withProgram = sorted.length > 1 ? sorted.filter(mayHoldProgram) : sorted;
  const attempts = withProgram.length > 0 ? withProgram : sorted;
  const remarks = sorted
    .filter((attempt) => !attempts.includes(attempt))
    .map(({ origin }) => `${origin} holds no program, so it was passed over.`);
  return { attempts, remarks };
}

export function oldestFirst(attempts: readonly Attempt[]): Attempt[] {
  return attempts.toSorted((first, second) => (first.timing.submittedMs ?? 0) - (second.timing.submittedMs ?? 0));
}

function mayHoldProgram({ entries }: Attempt): boolean {
  try {
    return [...entries()].some(({ path }) => languageOfFile(path) || isArchiveName(path));
  } catch {
    // If this is the attempt that counts, the student's report says why it could not be read.
    return true;
  }
}
