import { posix } from "node:path";
import type { Report, TestResult } from "../grader/report.js";
import { printable, printableLine } from "../text/printable.js";
import { detailsText, marksText, sweepText } from "./text.js";

/** What a person must still decide is no failure, and JUnit has no nearer word for it than "skipped". */
const ELEMENTS = { passed: undefined, failed: "failure", skipped: "skipped", review: "skipped", error: "error" };

/** JUnit XML. GitLab shows an element's body and Jenkins its message, so both are given. */
export function junitReport(report: Report, title: string, folder = ""): string {
  const count = (element: string): number => report.tests.filter(({ status }) => ELEMENTS[status] === element).length;
  const totals = { name: title, tests: report.tests.length, failures: count("failure"), errors: count("error") };
  const properties = Object.entries({ score: report.score ?? "none", maxScore: report.maxScore });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, skipped: count("skipped") })}>`,
    "    <properties>",
    ...properties.map(([name, value]) => `      <property${attributes({ name, value })}/>`),
    "    </properties>",
    ...report.tests.map((test) => testCase(test, report, title, folder)),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function testCase(test: TestResult, report: Report, title: string, folder: string): string {
  const [first] = test.findings;
  // Of equal names GitLab keeps only the first, and only ids are sure to differ.
  const name = `${test.id}: ${test.title}`;
  const file = first?.file && posix.join(folder, first.file);
  const opening = `    <testcase${attributes({ classname: title, name, file, line: first?.line })}`;
  const element = ELEMENTS[test.status];
  if (!element) return `${opening}/>`;
  const marks = `Marks: ${marksText(test)}${test.status === "review" ? ", until a person has decided" : ""}`;
  const body = [detailsText(test), sweepText(report, test), marks].filter(Boolean).join("\n\n");
  const about = { message: first?.message.split("\n")[0], type: element === "skipped" ? undefined : first?.code };
  return `${opening}>\n      <${element}${attributes(about)}>${escaped(printable(body))}</${element}>\n    </testcase>`;
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${escaped(printableLine(String(value)))}"`))
    .join("");
}

/** Beside XML's own characters, this covers what GitLab obeys in a report, and GitHub in a log. */
function escaped(text: string): string {
  return text
    .replaceAll("[[ATTACHMENT", "[\\x5bATTACHMENT")
    .replace(/[&<>"]|:(?=:)|#(?=\[)/g, (character) => `&#${character.charCodeAt(0)};`);
}
