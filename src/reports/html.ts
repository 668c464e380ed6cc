import type { Rubric } from "../grader/rubric/rubric.js";
import type { SavedRun } from "../grader/saved-run.js";
import type { StudentView } from "../grader/student-view.js";
import { htmlPage } from "../io/page.js";
import { type PageData, pageData, runData } from "./page-data.js";

/**
 * One offline page with the whole report and its replays; `#<testId>` opens a test. It shows all that it is given,
 * so for a student give it `studentView`'s result. From the rubric it takes the title, and the routes of those replays.
 */
export function htmlReport(graded: StudentView, rubric: Rubric): string {
  return reportPage(pageData(graded, rubric));
}

/** @internal */
export function reportPage(data: PageData): string {
  return htmlPage("replay", `${data.title}: ${data.name}`, data, { isServed: data.liveVersion !== undefined });
}

/** The page of one saved run. */
export function runPage(run: SavedRun, name: string): string {
  return htmlPage("replay", `Replay: ${name}`, runData(run, name));
}
