import { existsSync } from "node:fs";
import { join } from "node:path";
import { schemeOf } from "../../grader/marks.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { gradesCsv, type Membership } from "../../reports/grades-csv.js";
import { groupedBy } from "../../text/maps.js";
import { asArgument } from "../../text/shell.js";
import { allOf, counted } from "../../text/words.js";
import type { ClassInputs } from "../class-inputs.js";
import { type Concern, type ConcernSection, inSections } from "../concerns.js";
import type { AdjustmentsFile } from "../decisions/adjustment.js";
import { type Assigned, studentFinder } from "../decisions/assign-adjustments.js";
import { markerFileText } from "../decisions/marker-file.js";
import { BACKUP, markerFilesOf, unreadMarkerFiles } from "../decisions/marker-folder.js";
import type { MarkerLog } from "../decisions/marker-log.js";
import { readAdjustments } from "../decisions/read-adjustments.js";
import { digestOfDecisions, type Sheets } from "../decisions/sheets.js";
import { templateCsv, templateRows } from "../decisions/template.js";
import type { StudentResult } from "../grade-student.js";
import { fillGradebook } from "../lms/gradebooks/fill-gradebook.js";
import type { ClassList } from "../lms/roster/place-students.js";
import type { SimilarPair } from "../similarity/similar-pairs.js";
import { dashboardPage } from "./dashboard.js";
import { writeFeedbackZip } from "./feedback-zip.js";
import { writeClassRecord } from "./marking-records.js";
import {
  DASHBOARD,
  FEEDBACK_ZIP,
  GRADEBOOK_CSV,
  GRADES_CSV,
  RESULTS_JSON,
  type ResultsFolder,
} from "./results-folder.js";
import { writeRosterToConfirm } from "./roster-to-confirm.js";
import type { State } from "./state.js";

interface GradedClass {
  readonly classList: ClassList;
  readonly rubric: Rubric;
  readonly students: readonly StudentResult[];
  readonly pairs?: readonly SimilarPair[];
  readonly sheets: Sheets;
  readonly log: MarkerLog;
  readonly assigned: Assigned;
  readonly inputs: ClassInputs;
  readonly state: State;
}

export interface ClassFilesWritten {
  readonly concerns: readonly ConcernSection[];
  /** What the instructor may want to open next. */
  readonly files: readonly (readonly [label: string, where: string])[];
}

/** Writes the sheets, the dashboard and the zip. */
export async function writeClassFiles(folder: ResultsFolder, graded: GradedClass): Promise<ClassFilesWritten> {
  const { classList, rubric, students, pairs, sheets, log, inputs, state } = graded;
  const at = (name: string): string => join(folder.root, name);
  const reports = students.map(({ report }) => report);
  const roster = writeRosterToConfirm(folder, classList, inputs.roster, state.suggestedRosters);
  const awaitsRoster = roster !== undefined && classList.owners.size === 0;
  const gradebook = awaitsRoster ? undefined : classList.gradebook;
  const filled = gradebook && fillGradebook(gradebook, classList, reports, inputs.missing ?? "skip");
  const zip = await writeFeedbackZip(folder, classList, students);
  const lasting: Concern[] = [
    ...students.flatMap((student) => student.concerns),
    ...classList.download.unplaced.map(
      ({ name, reason }): Concern => ({ kind: "unplaced", detail: `${name}: ${reason}` }),
    ),
    ...(roster === undefined ? unreadRoster(inputs) : [rosterConcern(roster, classList)]),
    ...[classList, sheets, graded.assigned, filled, zip].flatMap((step) => step?.concerns ?? []),
    ...unreadMarkerFiles(inputs),
    ...strayDecisions(log, classList),
    ...groupsThatDiffer(students, classList),
    ...namesakes(classList),
  ];
  const concerns = inSections([...students.flatMap(({ transientConcerns }) => transientConcerns), ...lasting]);
  const testIds = rubric.tests.map(({ id }) => id);
  const memberships = new Map<string, Membership>(
    students.map(({ id, group }) => [id, { group, section: classList.rows.get(id)?.section || undefined }]),
  );
  folder.write(GRADES_CSV, gradesCsv(reports, testIds, memberships));
  folder.write(DASHBOARD, dashboardPage(reports, rubric, { concerns, pairs, memberships }));
  if (log.lines.length > 0) folder.write(BACKUP, markerFileText(log.lines), { durable: true });
  writeClassRecord(folder, {
    scheme: schemeOf(rubric),
    decisions: digestOfDecisions(sheets, log),
    languages: [...new Set(students.flatMap(({ ran }) => ran ?? []))],
    students: students.map(({ id, record }) => ({ ...record, ...memberships.get(id) })),
    concerns: lasting,
    pairs,
  });
  const files: [string, string][] = [
    ["Dashboard", at(DASHBOARD)],
    ["Marks", at(GRADES_CSV)],
    ["Details", at(RESULTS_JSON)],
    ["Feedback", at("feedback")],
    ...sheets.edited.map((sheet): [string, string] => [
      sheet.adjustments.length > 0 ? "Adjusted by" : "No effect",
      describeSheet(sheet),
    ]),
    ...markerFilesOf(inputs).map((file): [string, string] => ["Marked in", file]),
    ...writeTemplate(folder, graded),
    ["To mark", `mazegrade review ${asArgument(folder.root)}`],
  ];
  if (roster !== undefined) files.push(["To confirm", roster]);
  if (filled) {
    folder.write(GRADEBOOK_CSV, filled.text, { durable: true });
    files.push(["To upload", `${at(GRADEBOOK_CSV)} (${counted(filled.marked, "mark")} for "${gradebook.column}")`]);
  }
  if (zip.isWritten) files.push(["To upload", at(FEEDBACK_ZIP) + zipCaution(classList)]);
  return { concerns, files };
}

function describeSheet({ file, adjustments, ownColumns }: AdjustmentsFile): string {
  const titles = ownColumns.map((title) => `"${title}"`);
  const own = titles.length > 0 ? `; ignored ${titles.length > 1 ? "columns" : "column"}: ${allOf(titles)}` : "";
  return `${file} (${counted(adjustments.length, "adjustment")}${own})`;
}

function zipCaution({ download, gradebook }: ClassList): string {
  if (download.kind !== "moodle") return "";
  return gradebook?.kind === "moodle"
    ? " (after the worksheet, or Moodle skips its rows)"
    : " (not if this is group work: that needs the worksheet as --gradebook)";
}

function writeTemplate(
  folder: ResultsFolder,
  { students, sheets, rubric, classList }: GradedClass,
): [string, string][] {
  const { edited, templateName } = sheets;
  const file = join(folder.root, templateName);
  // The instructor may have filled the template in while the class was being graded.
  if (existsSync(file) && !isUntouched(file, rubric)) return [];
  const waiting = edited.flatMap(({ open }) => open);
  const rows = templateRows(students, waiting, studentFinder(classList));
  if (rows.length === 0 && edited.length > 0 && !existsSync(file)) return [];
  folder.write(templateName, templateCsv(rows));
  return [["To adjust", `${file}${rows.length > 0 ? ` (${counted(rows.length, "open review")})` : ""}`]];
}

function isUntouched(file: string, rubric: Rubric): boolean {
  try {
    return !readAdjustments(file, rubric).isEdited;
  } catch {
    return false;
  }
}

function rosterConcern(file: string, { works, owners, gradebook }: ClassList): Concern {
  const open = counted(works.filter((work) => !owners.has(work)).length, "submission");
  const detail = gradebook
    ? `No mark goes to the gradebook for ${open}. Check and complete the column "student" in ${file}, then grade again with --roster ${file}`
    : `To fill in a gradebook, grade again with --gradebook. ${file} then suggests whose each work is.`;
  return { kind: "no-roster", detail };
}

/** A roster in the results folder is not read as the adjustments there are, since it may be only our suggestion. */
function unreadRoster({ out, roster }: ClassInputs): Concern[] {
  const file = join(out, "roster.csv");
  if (roster !== undefined || !existsSync(file)) return [];
  return [{ kind: "unused-roster", detail: `${file} is not read until you give it to --roster` }];
}

function strayDecisions({ byStudent }: MarkerLog, { download }: ClassList): Concern[] {
  const ids = new Set(download.students.map(({ id }) => id));
  return [...byStudent].flatMap(([id, [first]]): Concern[] => {
    const detail = `${first?.file}:${first?.line}: no work in the download has the id "${id}"`;
    return ids.has(id) ? [] : [{ kind: "unused-adjustment", detail }];
  });
}

/** An extension or a mark that names one member may have been meant for them all. */
function groupsThatDiffer(students: readonly StudentResult[], { gradebook }: ClassList): Concern[] {
  const inCanvas =
    gradebook?.kind === "canvas" ? ". Canvas gives all of them the last, unless it grades each alone" : "";
  return [...groupedBy(students, ({ group }) => group)].flatMap(([group, members]) => {
    const marks = members.map(({ report }) => report.score);
    if (group === undefined || new Set(marks).size === 1) return [];
    const detail = `${marks.join(", ")}. An adjustment with the id "${group}" is for the whole group${inCanvas}.`;
    return members.map(({ id, report: { name } }): Concern => ({ kind: "group-differs", id, name, detail }));
  });
}

function namesakes({ download }: ClassList): Concern[] {
  return [...groupedBy(download.students, ({ name }) => name.toLowerCase()).values()]
    .flatMap((alike) => (alike.length > 1 ? alike : []))
    .map(({ id, name }) => ({ kind: "same-name", id, name }));
}
