import { readSheet, titleKey } from "../../../io/csv.js";
import { InputError } from "../../../text/errors.js";
import { blackboardGradebook, isBlackboardHeader } from "./blackboard-gradebook.js";
import { brightspaceGradebook, isBrightspaceHeader } from "./brightspace-gradebook.js";
import { canvasGradebook, isCanvasHeader } from "./canvas-gradebook.js";
import type { Gradebook, GradebookOptions } from "./gradebook.js";
import { isMoodleHeader, moodleWorksheet } from "./moodle-worksheet.js";

/** Those that fixed titles give away come first, since an assignment can be called anything. */
const FORMATS = [
  { isHeader: isCanvasHeader, read: canvasGradebook },
  { isHeader: isBrightspaceHeader, read: brightspaceGradebook },
  { isHeader: isMoodleHeader, read: moodleWorksheet },
  { isHeader: isBlackboardHeader, read: blackboardGradebook },
];

const EXPECTED = `this is neither a Canvas gradebook export nor a sheet of another LMS that can be read. They have these columns:
  Canvas       "Student", "ID" and "Section"
  Moodle       "Identifier", "Grade" and "Last modified (grade)"
  Blackboard   "Username", and one such as "P6 [Total Pts: 100 Score] |1344236"
  Brightspace  "OrgDefinedId" or "Username", and one such as "P6 Points Grade <Numeric MaxPoints:100>"`;

/** Any fault in the sheet is an `InputError`, before anyone is graded. */
export function readGradebook(file: string, options: GradebookOptions): Gradebook {
  const sheet = readSheet(file, {
    isHeader: (titles: readonly string[]): boolean => FORMATS.some(({ isHeader }) => isHeader(titles)),
    expected: EXPECTED,
  });
  const titles = sheet.header.cells.map(titleKey);
  const gradebook = FORMATS.find(({ isHeader }) => isHeader(titles))?.read(sheet, options);
  if (!gradebook) throw new InputError(EXPECTED, { file });
  const { column, points, pointsLine: line } = gradebook;
  if (points !== options.maxScore && !(options.scale && points > 0 && options.maxScore > 0)) {
    const remedy = points > 0 ? "Add --scale to scale the marks, or change one of the two." : "Give it its points.";
    const cause = `"${column}" is worth ${points}, but the rubric gives ${options.maxScore}. ${remedy}`;
    throw new InputError(cause, { file, line });
  }
  return gradebook;
}
