import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { LOCAL_RUBRIC, locateRubric, nearestRubric } from "../disk/rubrics.js";
import { NO_DEADLINE } from "../grader/deadline.js";
import { totalPointsOf } from "../grader/marks.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { realPlace } from "../io/files.js";
import { InputError } from "../text/errors.js";
import { asArgument } from "../text/shell.js";
import { allOf } from "../text/words.js";
import {
  type ClassInputs,
  type GivenInputs,
  GRADEBOOK_OPTIONS,
  lastInputs,
  type Recalled,
  recallInputs,
} from "./class-inputs.js";
import { readEarlierResults } from "./export/moved-marks.js";
import { checkResultsFolder, RESULTS_JSON } from "./export/results-folder.js";
import { isResultsFolder, readState } from "./export/state.js";
import { takeIn } from "./lms/downloads/intake.js";
import { readGradebook } from "./lms/gradebooks/read-gradebook.js";
import { type ClassList, OtherClassError, placeStudents } from "./lms/roster/place-students.js";
import { readRoster } from "./lms/roster/read-roster.js";

const SHEETS = ["gradebook", "roster"] as const;

export interface ReadClass extends Recalled {
  readonly rubric: Rubric;
  readonly classList: ClassList;
}

/**
 * Reads and checks the instructor's files, both those that are given and those that the results folder remembers. It
 * writes nothing. A command that names its download is whole in itself, and one folder may serve one assignment after
 * another. So what is remembered must neither stop such a command nor pass to the next assignment.
 */
export async function readClass(
  typed: GivenInputs,
  rubricCalled: (name: string | undefined) => Promise<Rubric>,
): Promise<ReadClass> {
  refuseResultsAsClass(typed);
  const state = readState(typed.out);
  const last = lastInputs(typed.out, state);
  const local = typed.download !== undefined && typed.rubric === undefined ? rubricInPlaceOf(last.rubric) : undefined;
  const picksColumn = typed.column !== undefined && !typed.gradebook;
  if (local && picksColumn) {
    throw new InputError(`the last run had the rubric ${last.rubric}, and ${local} is here. Name one with --rubric.`);
  }
  const given = { ...typed, rubric: typed.rubric ?? local };
  const { out, download, adjustments } = given;
  // The rubric says which assignment this is, so it is read before any remembered sheet is looked for.
  const bare = recallInputs(
    { out, download, adjustments, rubric: given.rubric, gradebook: false, roster: false },
    last,
  );
  const rubric = await rubricCalled(bare.inputs.rubric);
  const rubricChange = local
    ? [`The last run had the rubric ${last.rubric}. This one has ${local}, as none is named.`]
    : [];
  const read = async (flags: GivenInputs, ...said: string[]): Promise<ReadClass> => {
    const { inputs, reused, warnings } = recallInputs(flags, last);
    const classList = await readClassList(inputs, rubric);
    const all = [...rubricChange, ...said, ...warnings];
    return { inputs: { ...inputs, rubric: inputs.rubric ?? rubric.file }, reused, warnings: all, rubric, classList };
  };
  const sheets = SHEETS.filter((key) => given[key] === undefined && last[key] !== undefined);
  if (download === undefined || picksColumn || sheets.length === 0) return read(given);

  const without = (cause: string): Promise<ReadClass> => {
    const flags = sheets.map((key) => `--${key} ${last[key]}`);
    const warning = `This run goes without the last one's ${allOf(flags)}, since ${cause} Name a sheet again to use it.`;
    return read({ ...given, ...Object.fromEntries(sheets.map((key) => [key, false])) }, warning);
  };
  const earlier = readEarlierResults(join(out, RESULTS_JSON));
  const title = (typeof earlier === "string" ? undefined : earlier.rubric) ?? rubric.title;
  if (title !== rubric.title) return without(`that was for "${title}".`);
  const isOtherDownload = realPlace(download) !== realPlace(last.download ?? download);
  if (local || (isOtherDownload && !isSameRubric(bare.inputs.rubric, last.rubric)))
    return without("that had another rubric.");
  // Groups and a roster get their ids from the gradebook, and an option asks for it, so then its fault must be mended.
  const needsSheet =
    state.hasGroups ||
    Boolean(given.roster ?? last.roster) ||
    GRADEBOOK_OPTIONS.some((option) => given[option] !== undefined);
  return read(given).catch((error: unknown) => {
    if (error instanceof OtherClassError && !given.gradebook) return without("this download is of another class.");
    if (!(error instanceof InputError)) throw error;
    if (sheets.includes("roster") && error.message.startsWith(`${last.roster}:`)) {
      throw new InputError(`${error.message} This roster is the last run's, and --no-roster goes without it.`);
    }
    if (needsSheet) throw error;
    return without(existsSync(last.gradebook ?? "") ? `it cannot be used: ${error.message}` : "the file is gone.");
  });
}

/** The current folder's rubric, where the last run had another folder's, or one that is gone. */
function rubricInPlaceOf(last: string | undefined): string | undefined {
  const local = nearestRubric(".");
  if (local === undefined || last === undefined) return undefined;
  const file = locateRubric(last);
  return file === undefined || (basename(file) === LOCAL_RUBRIC && !isSameRubric(last, local)) ? local : undefined;
}

function isSameRubric(...names: (string | undefined)[]): boolean {
  return new Set(names.map((name) => realPlace(locateRubric(name ?? "") ?? ""))).size === 1;
}

async function readClassList(inputs: ClassInputs, rubric: Rubric): Promise<ClassList> {
  checkResultsFolder(inputs);
  const { files, deadline } = rubric;
  const maxScore = totalPointsOf(rubric.tests);
  const gradebook =
    inputs.gradebook === undefined ? undefined : readGradebook(inputs.gradebook, { ...inputs, maxScore, deadline });
  const roster = inputs.roster === undefined ? undefined : readRoster(inputs.roster);
  const ids = new Set([...(gradebook?.rows.map(({ id }) => id) ?? []), ...(roster?.map(({ work }) => work) ?? [])]);
  const { timeZone } = deadline ?? NO_DEADLINE;
  return placeStudents(await takeIn(inputs.download, inputs.out, { files, ids, timeZone }), gradebook, roster);
}

/** With its two paths swapped, the command would grade the feedback, and write its results among the students' work. */
function refuseResultsAsClass({ download, out }: GivenInputs): void {
  if (download === undefined || !isResultsFolder(download) || realPlace(download) === realPlace(out)) return;
  const again = `mazegrade grade --out ${asArgument(download)}`;
  throw new InputError(`this folder holds results, not students' work. To grade that class again, use: ${again}`, {
    file: download,
  });
}
