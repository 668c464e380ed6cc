import { readSheet, titleKey } from "../../io/csv.js";
import { InputError } from "../../io/input-error.js";
import { canvasGradebook, isCanvasHeader } from "./canvas-gradebook.js";
import type { Gradebook, GradebookOptions } from "./gradebook.js";
import { isMoodleHeader, moodleWorksheet } from "./moodle-worksheet.js";

/** Any fault in the sheet is an `InputError`, before anyone is graded. */
export function readGradebook(file: string, options: GradebookOptions): Gradebook {
  const sheet = readSheet(file, {
    isHeader: (titles: readonly string[]): boolean => isCanvasHeader(titles) || isMoodleHeader(titles),
    expected:
      'this is neither a Canvas gradebook export, which has the columns "Student", "ID" and "Section", ' +
      'nor a Moodle grading worksheet, which has "Identifier", "Grade" and "Last modified (grade)"',
  });
  const read = isCanvasHeader(sheet.header.cells.map(titleKey)) ? canvasGradebook : moodleWorksheet;
  const gradebook = read(sheet, options);
  const { column, points, pointsLine: line } = gradebook;
  if (points !== options.maxScore && !(options.scale && points > 0 && options.maxScore > 0)) {
    const remedy = points > 0 ? "Add --scale to scale the marks, or change one of the two." : "Give it its points.";
    throw new InputError(`"${column}" is worth ${points}, but the rubric gives ${options.maxScore}. ${remedy}`, {
      file,
      line,
    });
  }
  return gradebook;
}
