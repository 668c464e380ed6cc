import { groupedBy } from "../text/grouped-by.js";
import { printableLine } from "../text/printable.js";

/** The kinds of thing that need a person, the most pressing first. */
const TITLES = {
  error: "Not graded, through no fault of the students",
  "our-limit":
    "Held by a limit of the grader, so not marked yet (look at the work, and give marks in the adjustments file)",
  review: "For you to decide, in the adjustments file",
  unplaced: "Belongs to no student, so not graded",
  "no-roster": "Brightspace's download does not say whose work is whose, so it needs a roster",
  "no-student": "Work with no student in the gradebook, so left out of it",
  misnamed: "Not run, because of a file's name (misnamedPenaltyPercent in the rubric would grade it)",
  forbidden: "Stopped at a call that the sandbox does not allow (if it was harmless, adjust the marks)",
  candidates: "Handed in several programs, of which the grader had to choose one (check that it is the right one)",
  "step-failed": "The mark stands, but the grader failed at another step",
  replaced: "The gradebook already has another mark, which the upload replaces",
  "left-out": "Left out of the gradebook",
  "stale-adjustment":
    "Adjusted, but the work has changed since (still applied; put the new fingerprint in the row to confirm it)",
  "unused-adjustment": "Adjustments that were not used",
  "unused-roster": "Rows of the roster that were not used",
  "group-differs": "Members of one group with different marks",
  draft: "Never handed in: Moodle has only a draft, which was graded",
  "no-feedback": "Left out of feedback.zip, so send their file from the feedback folder",
  "no-work": "No work, so left out of the gradebook (--missing zero gives them 0)",
  zeroed: "No work, so given 0 in the gradebook",
  "other-due": "The LMS and the rubric have different due dates",
  "too-late": "Too late to count, so given 0 (an extension in the adjustments file lifts that)",
  "late-flag": "Marked late by the LMS, with no time or no due date to go by",
  "no-time": "Lateness is unknown, so taken as on time",
  "same-name": "Students with one name, kept apart by id",
  note: "Notes",
} as const;

export interface Concern {
  readonly kind: keyof typeof TITLES;
  readonly id?: string;
  readonly name?: string;
  readonly detail?: string;
}

export interface ConcernSection {
  readonly kind: Concern["kind"];
  readonly title: string;
  /** Students with the same detail share a line, so that a missing JDK is said once. */
  readonly lines: readonly { readonly detail: string; readonly students: readonly { id: string; name: string }[] }[];
}

export function inSections(concerns: readonly Concern[]): ConcernSection[] {
  const byKind = groupedBy(concerns, ({ kind }) => kind);
  return (Object.keys(TITLES) as Concern["kind"][]).flatMap((kind) => {
    const lines = [...groupedBy(byKind.get(kind) ?? [], ({ detail }) => detail ?? "")].map(([detail, group]) => ({
      detail: printableLine(detail),
      students: group.flatMap(({ id, name }) => (id === undefined ? [] : [{ id, name: printableLine(name ?? id) }])),
    }));
    return lines.length === 0 ? [] : [{ kind, title: TITLES[kind], lines }];
  });
}
