import type { Graded } from "../grader/grade-submission.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { Paint } from "./finding-text.js";

export interface FormatContext {
  readonly rubric: Rubric;
  readonly paint: Paint;
  /** The submission's folder, from the root of its repository, with forward slashes. */
  readonly folder?: string;
}

export type Format = (graded: Graded, context: FormatContext) => Promise<string>;

/** The formats of `test`. Each is loaded only when it is asked for. */
export const FORMATS: Readonly<Record<string, Format>> = {
  text: async ({ report }, { paint, rubric }) => (await import("./text.js")).textReport(report, paint, rubric),
  json: async ({ report }) => (await import("../text/printable.js")).jsonText(report),
  junit: async ({ report }, { rubric, folder }) =>
    (await import("./junit.js")).junitReport(report, rubric.title, folder),
  github: async ({ report }, { folder }) => (await import("./github.js")).githubReport(report, folder),
  markdown: async ({ report }, { rubric }) => (await import("./markdown.js")).markdownReport(report, rubric.title),
  gradescope: async ({ report }) => (await import("./gradescope.js")).gradescopeReport(report),
  html: async (graded, { rubric }) => (await import("./html.js")).htmlReport(graded, rubric),
};
