import { readFileSync } from "node:fs";
import { afterAll } from "vitest";
import { loadRubric as loadWith } from "../../src/disk/rubrics.js";
import { submissionAt } from "../../src/disk/submissions.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import type { Report } from "../../src/grader/report.js";
import { shippedRubrics } from "../../src/io/package-paths.js";
import { LANGUAGES } from "../../src/languages/languages.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { cached } from "../../src/text/maps.js";
import { type Files, scratch } from "./scratch.js";

/** One for each test file, so that its compile server stays warm. */
export const sandbox = new Sandbox(LANGUAGES);
afterAll(() => sandbox.close());

const shipped = new Map();
/** A shipped rubric is loaded once, since that of the apples solves each of its levels. */
export const loadRubric = (name: string) =>
  shippedRubrics().includes(name) ? cached(shipped, name, () => loadWith(name, sandbox)) : loadWith(name, sandbox);

export const CORRECT = {
  java: readFileSync("fixtures/chihiro/correct-java/P6.java", "utf8"),
  ts: readFileSync("fixtures/chihiro/correct-ts/P6.ts", "utf8"),
  js: readFileSync("fixtures/chihiro/correct-js/P6.js", "utf8"),
};

export const SAMPLE_MAZE = "6\n--Y---\n-Y----\n----C-\n----Y-\n-H-Y--\n------\n";

/** Grades a path, or a folder made of these files, on all tests. */
export async function grade(work: string | Files, rubric = "chihiro") {
  const submission = submissionAt(typeof work === "string" ? work : scratch(work));
  return (await gradeSubmission(submission, await loadRubric(rubric), { sandbox, final: true })).report;
}

export function firstFinding(report: Report) {
  return report.tests.flatMap(({ findings }) => findings)[0];
}

/** The form of a fixture's expected.json: the score, and each test's first cause. */
export function outline({ score, tests }: Report) {
  const lines = tests.map(({ id, status, score, findings: [first] }) => {
    const place = first?.file && `${first.file}${first.line ? `:${first.line}` : ""}`;
    return [
      id,
      [status, score, first?.code, first?.move && `move ${first.move}`, place]
        .filter((part) => part !== undefined)
        .join(" "),
    ];
  });
  return { score, tests: Object.fromEntries(lines) };
}
