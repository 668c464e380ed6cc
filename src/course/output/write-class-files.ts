import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { groupedBy } from "../../maze-api/grouped-by.js";
import { counted } from "../../maze-api/words.js";
import { gradesCsv } from "../../reports/grades-csv.js";
import type { Assigned } from "../adjustments/assign-adjustments.js";
import { readAdjustments } from "../adjustments/read-adjustments.js";
import type { Sheets } from "../adjustments/sheets.js";
import { templateCsv, templateRows } from "../adjustments/template.js";
import { type Concern, type ConcernSection, inSections } from "../concerns.js";
import type { StudentResult } from "../grade-student.js";
import { fillGradebook } from "../gradebook/fill-gradebook.js";
import type { Roll } from "../read-class.js";
import type { SimilarPair } from "../similarity/similar-pairs.js";
import { dashboardPage } from "./dashboard.js";
import { FEEDBACK_ZIP, writeFeedbackZip } from "./feedback-zip.js";
import type { ResultsFolder } from "./results-folder.js";

interface GradedClass {
  readonly roll: Roll;
  readonly rubric: Rubric;
  readonly students: readonly StudentResult[];
  readonly pairs?: readonly SimilarPair[];
  readonly sheets: Sheets;
  readonly assigned: Assigned;
  readonly missing: "skip" | "zero";
}

export interface ClassFilesWritten {
  readonly concerns: readonly ConcernSection[];
  /** What the instructor may want to open next. */
  readonly files: readonly (readonly [label: string, where: string])[];
}

/** Writes the sheets, the dashboard and the zip. */
export async function writeClassFiles(folder: ResultsFolder, graded: GradedClass): Promise<ClassFilesWritten> {
  const { roll, rubric, students, pairs, sheets } = graded;
  const at = (name: string): string => join(folder.root, name);
  const reports = students.map(({ report }) => report);
  const filled = roll.gradebook && fillGradebook(roll.gradebook, roll.rows, reports, graded.missing);
  const concerns = inSections([
    ...students.flatMap((student) => student.concerns),
    ...roll.download.unplaced.map(({ name, reason }): Concern => ({ kind: "unplaced", detail: `${name}: ${reason}` })),
    ...graded.assigned.concerns,
    ...(filled?.concerns ?? []),
    ...namesakes(roll),
  ]);
  const testIds = rubric.tests.map(({ id }) => id);
  folder.write("grades.csv", gradesCsv(reports, testIds));
  folder.write("index.html", dashboardPage(reports, rubric, { concerns, pairs }));
  const files: [string, string][] = [
    ["Dashboard", at("index.html")],
    ["Marks", at("grades.csv")],
    ["Details", at("results.json")],
    ["Feedback", at("feedback")],
  ];
  for (const { file, adjustments } of sheets.edited) {
    files.push(["Adjusted by", `${file} (${counted(adjustments.length, "adjustment")})`]);
  }
  files.push(...writeTemplate(folder, graded));
  if (filled) {
    folder.write("gradebook.csv", filled.text, { durable: true });
    files.push([
      "To upload",
      `${at("gradebook.csv")} (${counted(filled.marked, "mark")} for "${roll.gradebook?.column}")`,
    ]);
  }
  if (await writeFeedbackZip(folder, roll.download.kind, students)) files.push(["To upload", at(FEEDBACK_ZIP)]);
  return { concerns, files };
}

function writeTemplate(folder: ResultsFolder, { students, sheets, rubric }: GradedClass): [string, string][] {
  const { edited, templateName } = sheets;
  const file = join(folder.root, templateName);
  // The instructor may have filled the template in while the class was being graded.
  if (existsSync(file) && !isUntouched(file, rubric)) return [];
  const rows = templateRows(
    students,
    edited.flatMap(({ open }) => open),
  );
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

function namesakes({ download }: Roll): Concern[] {
  return [...groupedBy(download.students, ({ name }) => name.toLowerCase()).values()]
    .flatMap((group) => (group.length > 1 ? group : []))
    .map(({ id, name }) => ({ kind: "same-name", id, name }));
}
