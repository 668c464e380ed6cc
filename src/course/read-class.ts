import { join } from "node:path";
import { NO_DEADLINE } from "../grader/deadline/deadline.js";
import { sumOfMarks } from "../grader/marks.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { listed } from "../maze-api/words.js";
import { type ClassInputs, type GivenInputs, type Recalled, recallInputs } from "./class-inputs.js";
import { readGradebook } from "./gradebook/read-gradebook.js";
import { takeIn } from "./intake/intake.js";
import { readEarlier } from "./output/moved-marks.js";
import { checkResultsFolder } from "./output/results-folder.js";
import { OtherClassError, placeStudents, type Roll } from "./roster/place-students.js";
import { readRoster } from "./roster/read-roster.js";

export interface ReadClass extends Recalled {
  readonly rubric: Rubric;
  readonly roll: Roll;
}

/**
 * Reads and checks the instructor's files, both those that are given and those that the results folder remembers. It
 * writes nothing. One folder may serve one assignment after another, whose sheets must not pass to the next.
 */
export async function readClass(
  given: GivenInputs,
  rubricCalled: (name: string | undefined) => Promise<Rubric>,
): Promise<ReadClass> {
  const recalled = recallInputs(given);
  const rubric = await rubricCalled(recalled.inputs.rubric);
  const read = async ({ inputs, ...rest }: Recalled): Promise<ReadClass> => ({
    ...rest,
    inputs: { ...inputs, rubric: inputs.rubric ?? rubric.file },
    rubric,
    roll: await readRoll(inputs, rubric),
  });
  const sheets = (["gradebook", "roster"] as const).filter((key) => !given[key] && recalled.inputs[key] !== undefined);
  const isSameClass = given.download === undefined || (given.column !== undefined && !given.gradebook);
  if (isSameClass || sheets.length === 0) return read(recalled);

  const without = (cause: string): Promise<ReadClass> => {
    const fresh = recallInputs({ ...given, ...Object.fromEntries(sheets.map((key) => [key, false])) });
    const flags = sheets.map((key) => `--${key} ${recalled.inputs[key]}`);
    const warning = `This run goes without the last one's ${listed(flags, "and")}, since ${cause}.`;
    return read({ ...fresh, warnings: [warning, ...fresh.warnings] });
  };
  const earlier = readEarlier(join(given.out, "results.json"));
  const title = (typeof earlier === "string" ? undefined : earlier.rubric) ?? rubric.title;
  if (title !== rubric.title) return without(`that was for "${title}"`);
  return read(recalled).catch((error: unknown) => {
    if (error instanceof OtherClassError && !given.gradebook) return without("this download is of another class");
    throw error;
  });
}

async function readRoll(inputs: ClassInputs, rubric: Rubric): Promise<Roll> {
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
