import { sumOfMarks } from "../grader/marks.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { DateOrder } from "../io/written-date.js";
import type { Gradebook, GradebookRow } from "./gradebook/gradebook.js";
import { matchRows } from "./gradebook/match-rows.js";
import { readGradebook } from "./gradebook/read-gradebook.js";
import { takeIn } from "./intake/intake.js";
import type { Download } from "./intake/layout.js";
import { checkResultsFolder } from "./output/results-folder.js";

export interface ClassFiles {
  readonly out: string;
  readonly gradebook?: string;
  readonly adjustments?: string;
  readonly column?: string;
  readonly scale?: boolean;
  readonly dateOrder?: DateOrder;
}

/** Who is in a class, from its download and its gradebook. */
export interface Roll {
  readonly download: Download;
  readonly gradebook?: Gradebook;
  /** Each student's row in the gradebook, by the student's id. */
  readonly rows: ReadonlyMap<string, GradebookRow>;
}

/** Reads and checks the instructor's files. It writes nothing. */
export async function readClass(path: string, rubric: Rubric, files: ClassFiles): Promise<Roll> {
  checkResultsFolder(files.out, { ...files, download: path });
  const maxScore = sumOfMarks(rubric.tests.map(({ points }) => points));
  const gradebook =
    files.gradebook === undefined
      ? undefined
      : readGradebook(files.gradebook, { ...files, maxScore, deadline: rubric.deadline });
  const ids = new Set(gradebook?.rows.map(({ id }) => id));
  const download = await takeIn(path, files.out, { files: rubric.files, ids });
  const rows = gradebook ? matchRows(download, gradebook) : new Map<string, GradebookRow>();
  // A file's name holds a squeezed form of the student's, or none.
  const students = download.students.map((student) => ({
    ...student,
    name: rows.get(student.id)?.name || student.name,
  }));
  return { download: { ...download, students }, gradebook, rows };
}
