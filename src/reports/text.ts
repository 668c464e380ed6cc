import { Chalk } from "chalk";
import { CODES, shownStatus, traitsOf } from "../grader/findings/finding.js";
import { signed, sumOfMarks, totalPointsOf } from "../grader/marks.js";
import type {
  Deduction,
  Finding,
  Fix,
  Item,
  LineComment,
  PartResult,
  Report,
  SweepResult,
  TestResult,
} from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { printableLine, withoutWorkflowCommands } from "../text/printable.js";
import { counted } from "../text/words.js";
import { findingLines, indented, type Paint, placeText, wrapped } from "./finding-text.js";

export const NO_COLOUR: Paint = new Chalk({ level: 0 });

const LABELS = {
  passed: ["PASS", "green"],
  failed: ["FAIL", "red"],
  skipped: ["SKIP", "gray"],
  review: ["REVIEW", "yellow"],
  error: ["ERROR", "magenta"],
  marked: ["MARKED", "cyan"],
  lowered: ["LOWERED", "yellow"],
} as const;
const MARKS_END_AT = 72;

export function textReport(report: Report, paint: Paint = NO_COLOUR, rubric?: Pick<Rubric, "tests">): string {
  const labelWidth = Math.max(...report.tests.map((test) => labelOf(test).length));
  const idWidth = Math.max(...report.tests.map(({ id }) => id.length));
  const explained = new Map<string, string>();
  const lines = report.notes.flatMap((note) => [...wrapped(`Note: ${note}`), ""]);
  for (const test of report.tests) {
    const label = labelOf(test).padEnd(labelWidth);
    const rest = printableLine(`  ${test.id.padEnd(idWidth)}  ${test.title}`);
    const marks = marksText(test).padStart(MARKS_END_AT - label.length - rest.length - 2);
    lines.push(
      `${paint.bold[LABELS[shownStatus(test)][1]](label)}${rest}  ${marks}`,
      ...indented(details(test, explained, paint)),
    );
  }
  if (lines.at(-1) !== "") lines.push("");
  if (report.sweep) lines.push(...sweepLines(report.sweep, paint), "");
  if (report.fix) lines.push(...fixLines(report.fix, report.maxScore, paint), "");
  if (report.comments) lines.push(...commentLines(report.comments, paint));
  if (rubric) lines.push(...notRunLines(report, rubric.tests));
  return withoutWorkflowCommands(`${[...lines, ...totalLines(report, paint)].join("\n")}\n`);
}

/** Without this, full marks on the preliminary tests would read as full marks for the assignment. */
function notRunLines(report: Report, tests: Rubric["tests"]): string[] {
  const left = tests.filter(({ id }) => !report.tests.some((result) => result.id === id));
  const marks = counted(totalPointsOf(left), "more mark");
  return left.length === 0 ? [] : [`Not run: ${counted(left.length, "final test")}, worth ${marks}.`];
}

function labelOf(result: TestResult | PartResult): string {
  return LABELS[shownStatus(result)][0];
}

export function marksText({ score, maxScore }: { score: number | null; maxScore: number }): string {
  return `${score ?? "-"}/${maxScore}`;
}

/** After a run's first cause, the rest mostly follow from it. Findings about the source each stand alone. */
export function findingsToShow({ findings, parts }: Pick<TestResult, "findings" | "parts">): readonly Finding[] {
  if (parts || traitsOf(findings[0]).standsAlone) return findings;
  return findings.slice(0, findings.findIndex((finding) => !traitsOf(finding).leadsOn) + 1 || undefined);
}

/** What there is to say of one test, as plain text. With one `explained` for a report, each mistake is drawn once. */
export function detailsText(test: TestResult, explained: Map<string, string> = new Map()): string {
  return details(test, explained, NO_COLOUR).join("\n").replace(/^\n+/, "").trimEnd();
}

/** Gives the sweep's result under the first hidden failure, for formats that have no place for it outside a test. */
export function sweepText({ sweep, tests }: Report, test: TestResult): string {
  const first = tests.find(({ status, findings }) => status === "failed" && findings[0]?.code === CODES.hidden);
  return sweep && test === first ? sweepLines(sweep, NO_COLOUR).join("\n") : "";
}

/** `explained` holds the test under which each mistake was shown in full, so that it is not drawn nine times. */
function details(test: TestResult, explained: Map<string, string>, paint: Paint): string[] {
  return [...reasonsFor(test).flatMap(wrapped), ...findingDetails(test, explained, paint)];
}

/** What a person's marks are for, and each item that was ticked. */
export function reasonsFor({ manual, title, marked, items = [] }: TestResult): string[] {
  const about = marked && manual && manual !== title ? [`For: ${printableLine(manual)}`] : [];
  return [...about, ...items.map(itemText)];
}

export function itemText({ marks, text }: Item): string {
  return `${signed(marks)} ${text}`;
}

function findingDetails(test: TestResult, explained: Map<string, string>, paint: Paint): string[] {
  const [first] = test.findings;
  if (!first) return [];
  const kind = first.line === undefined ? first.message : `${first.code} ${placeText(first)}`;
  const earlier = explained.get(kind);
  if (earlier === undefined) explained.set(kind, test.id);
  if (traitsOf(first).isNotice) return earlier ? [] : first.message.split("\n").flatMap(wrapped);
  const hasOneCause =
    test.status === "failed" && test.findings.length === 1 && test.parts?.every(({ score }) => score === 0);
  if (earlier !== undefined && (!test.parts || hasOneCause)) {
    const headline = first.message.split("\n")[0];
    return wrapped(
      first.line === undefined ? `As in ${earlier}.` : `${headline} (${placeText(first)}, as in ${earlier})`,
    );
  }
  const parts = (test.parts ?? []).map((part) => `${labelOf(part).padEnd(6)} ${part.id} ${marksText(part)}`);
  const output =
    test.output === undefined ? [] : ["Your program printed:", ...test.output.split("\n").map((line) => `| ${line}`)];
  const blocks = [parts, ...findingsToShow(test).map((finding) => findingLines(finding, paint)), output];
  return [...blocks.filter((block) => block.length > 0).flatMap((block) => ["", ...block]), ""];
}

/** The deductions, and last the score. */
export function totalLines(report: Report, paint: Paint = NO_COLOUR): string[] {
  if (report.status === "error")
    return [paint.bold("No mark: the grader could not do its job. That is not the program's fault.")];
  const pending = report.status === "review" ? `, ${whatIsPending(report.tests)}` : "";
  return [...report.deductions.map(deductionText), paint.bold(`Score: ${marksText(report)}${pending}`)];
}

function whatIsPending(tests: readonly TestResult[]): string {
  const open = tests.filter(({ status }) => status === "review");
  if (open.length === 0) return "until a person has decided";
  if (open.some(({ manual }) => !manual)) return "until a person has decided the tests marked REVIEW";
  // A perfect program should not read as one that has lost these marks.
  return `until a person has given up to ${counted(sumOfMarks(open.map(({ maxScore }) => maxScore)), "more mark")}`;
}

export function deductionText({ reason, marks }: Deduction): string {
  return `${marks < 0 ? "Added" : "Deducted"} ${Math.abs(marks)}: ${reason}`;
}

export const FIX_TITLE = "Your instructor's fix";
export const COMMENTS_TITLE = "Comments on your code";

export function fixSummary({ scoreBefore }: Fix, maxScore: number): string {
  const before = scoreBefore === null ? "" : ` As you handed it in, the checks gave it ${scoreBefore}/${maxScore}.`;
  return `The tests were run on a copy of your code, in which the lines with - were replaced by those with +.${before}`;
}

function fixLines(fix: Fix, maxScore: number, paint: Paint): string[] {
  const mistake = fix.findingBefore ? ["", ...findingLines(fix.findingBefore, paint)] : [];
  const body = [...wrapped(fixSummary(fix, maxScore)), ...mistake, "", ...fix.diff];
  return [paint.bold(FIX_TITLE), "", ...indented(body)];
}

function commentLines(comments: readonly LineComment[], paint: Paint): string[] {
  const body = comments.flatMap((comment) => [
    `${paint.cyan(placeText(comment))}    ${comment.source.trim()}`.trimEnd(),
    ...indented(comment.text.split("\n").flatMap(wrapped)),
    "",
  ]);
  return [paint.bold(COMMENTS_TITLE), "", ...indented(body)];
}

const HOW_TO_TRY = "To try it yourself, save these lines as a maze file and give that to mazegrade run:";

export function sweepTitle({ counterexample }: SweepResult): string {
  return counterexample ? "The smallest failing maze" : "No failing maze found";
}

export function sweepSummary({ mazes, counterexample }: SweepResult): string {
  return counterexample
    ? "A hidden test failed, so the grader made up other mazes. This is the smallest it found on which your program fails."
    : `A hidden test failed, so the grader tried your program on ${counted(mazes, "other maze")}, but found none on ` +
        "which it fails. Look for anything that it assumes about the size or shape of a maze, or about where things are in it.";
}

/** What a student is shown in place of the hidden tests that failed. */
function sweepLines(sweep: SweepResult, paint: Paint): string[] {
  const { counterexample } = sweep;
  const body = wrapped(sweepSummary(sweep));
  if (!counterexample) return [paint.bold(sweepTitle(sweep)), "", ...indented(body)];
  for (const finding of findingsToShow(counterexample)) body.push("", ...findingLines(finding, paint));
  // The maze is not indented, since a space may be one of its cells.
  const rows = counterexample.maze.replace(/\n$/, "").split("\n");
  return [paint.bold(sweepTitle(sweep)), "", ...indented([...body, "", ...wrapped(HOW_TO_TRY)]), "", ...rows];
}
