import { NO_DEADLINE } from "../grader/deadline/deadline.js";
import { sumOfMarks } from "../grader/marks.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { ClassInputs } from "./class-inputs.js";
import { readGradebook } from "./gradebook/read-gradebook.js";
import { takeIn } from "./intake/intake.js";
import { checkResultsFolder } from "./output/results-folder.js";
import { placeStudents, type Roll } from "./roster/place-students.js";
import { readRoster } from "./roster/read-roster.js";

/** Reads and checks the instructor's files. It writes nothing. */
export async function readClass(inputs: ClassInputs, rubric: Rubric): Promise<Roll> {
  checkResultsFolder(inputs);
  const { files, deadline } = rubric;
  const maxScore = sumOfMarks(rubric.tests.map(({ points }) => points));
  const gradebook =
    inputs.gradebook === undefined ? undefined : readGradebook(inputs.gradebook, { ...inputs, maxScore, deadline });
  const roster = inputs.roster === undefined ? undefined : readRoster(inputs.roster);
  const ids = new Set([...(gradebook?.rows.map(({ id }) => id) ?? []), ...(roster?.map(({ work }) => work) ?? [])]);
  const { timeZone } = deadline ?? NO_DEADLINE;
  return placeStudents(await takeIn(inputs.download, inputs.out, { files, ids, timeZone }), gradebook, roster);
}
