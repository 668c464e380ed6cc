import type { ChalkInstance } from "chalk";
import type { Graded } from "../grader/grade-submission.js";
import type { Rubric } from "../grader/rubric/rubric.js";

export interface FormatContext {
  readonly rubric: Rubric;
  readonly paint: ChalkInstance;
}

export type Format = (graded: Graded, context: FormatContext) => Promise<string>;

/** The formats of `test`. Each is loaded only when it is asked for. */
export const FORMATS: Readonly<Record<string, Format>> = {
  text: async ({ report }, { paint }) => (await import("./text.js")).textReport(report, paint),
  json: async ({ report }) => (await import("./json.js")).jsonText(report),
  html: async (graded, { rubric }) => (await import("./html.js")).htmlReport(graded, rubric),
};
