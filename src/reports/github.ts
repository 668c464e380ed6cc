import { posix } from "node:path";
import { CODES } from "../grader/findings/finding.js";
import type { Finding, Report, TestResult } from "../grader/report.js";
import { cached } from "../text/maps.js";
import { printable, printableLine, withoutWorkflowCommands } from "../text/printable.js";
import { allOf, shortened } from "../text/words.js";
import { findingsToShow, textReport } from "./text.js";

const MAX_OF_A_KIND = 10;
const MAX_MESSAGE_LENGTH = 4000;

interface Annotation {
  readonly level: "error" | "warning";
  readonly finding: Finding;
  readonly testIds: string[];
}

/** For a GitHub Actions log: the text report, then an annotation on the student's line for each different mistake. */
export function githubReport(report: Report, folder = ""): string {
  const annotations = annotationsOf(report.tests);
  const shown = (["error", "warning"] as const).flatMap((level) =>
    annotations.filter((annotation) => annotation.level === level).slice(0, MAX_OF_A_KIND),
  );
  return textReport(report) + shown.map((annotation) => `${commandFor(annotation, folder)}\n`).join("");
}

function annotationsOf(tests: readonly TestResult[]): Annotation[] {
  const byMistake = new Map<string, Annotation>();
  for (const test of tests.filter(({ status, manual }) => status !== "passed" && status !== "skipped" && !manual)) {
    for (const finding of findingsToShow(test)) {
      const { code, file, line, message } = finding;
      const key = JSON.stringify([
        code,
        file,
        line,
        line === undefined || code === CODES["compile-error"] ? message : "",
      ]);
      const level = test.status === "review" ? "warning" : "error";
      const annotation = cached(byMistake, key, (): Annotation => ({ level, finding, testIds: [] }));
      if (!annotation.testIds.includes(test.id)) annotation.testIds.push(test.id);
    }
  }
  return [...byMistake.values()];
}

function commandFor({ level, finding, testIds }: Annotation, folder: string): string {
  const { code, file, line, column, message, hint } = finding;
  const title = shortened(`${allOf(testIds)}: ${code}`, 200);
  const properties = Object.entries({ file: file && posix.join(folder, file), line, col: column, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(printableLine(String(value)), /[%:,]/g)}`);
  const text = shortened(printable(hint ? `${message}\nHint: ${hint}` : message), MAX_MESSAGE_LENGTH);
  return `::${level} ${properties.join(",")}::${escaped(text, /[%\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return withoutWorkflowCommands(text).replace(special, (character) => encodeURIComponent(character));
}
