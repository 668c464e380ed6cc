import { adviceFor, inCourseWords } from "../maze-api/course-names.js";
import { printedText, type Trace } from "../maze-api/trace.js";
import { lineAt } from "../sandbox/program.js";
import { SetupError } from "../sandbox/runtime.js";
import { explainError } from "../text/errors.js";
import { printable, printableLine } from "../text/printable.js";
import { shortened } from "../text/words.js";
import { undecided, type Verdict } from "./checks/check.js";
import { finalReport, type Terms } from "./final-report.js";
import { CODES, inOrderOfCause, isOurLimit, ourLimit, withNothingToDecide } from "./findings/finding.js";
import { hintBesideProvided } from "./findings/provided-files.js";
import { GradingContext } from "./grading-context.js";
import { inSpellingOf } from "./language.js";
import { hasScoredParts, pointsOf, roundMarks, totalsOf } from "./marks.js";
import type { GradingTools } from "./program-runner.js";
import { type Finding, type PartResult, REPORT_VERSION, type Report, type Status, type TestResult } from "./report.js";
import type { Part, Rubric, Test } from "./rubric/rubric.js";
import { worldAsKnown } from "./submission/provided.js";
import type { Submission } from "./submission/submission.js";
import { type Choices, selectWork, type Work } from "./submission/work.js";
import { UnreadableSourceError } from "./syntax/tokens.js";

export interface GradeOptions extends GradingTools {
  /** Includes the final tests. */
  readonly final: boolean;
  readonly terms?: Terms;
  readonly choices?: Choices;
}

/** A report with the evidence behind it. */
export interface Graded {
  readonly report: Report;
  /** What the checks gave, before any decision or deduction. */
  readonly rawReport?: Report;
  readonly work: Work;
  /** By test id. */
  readonly traces: ReadonlyMap<string, Trace>;
  /** False when every run came from the store. */
  readonly usedSandbox: boolean;
}

/** Grades one submission. Whatever is wrong with it, or goes wrong with us, ends up in its report alone. */
export async function gradeSubmission(submission: Submission, rubric: Rubric, options: GradeOptions): Promise<Graded> {
  const tests = rubric.tests.filter(({ stage }) => options.final || stage === "preliminary");
  const results = new Map<string, TestResult>();
  let work: Work;
  try {
    work = selectWork(await submission.read(), rubric, options.choices);
  } catch (error) {
    work = selectWork({ files: [] }, rubric);
    for (const test of tests) results.set(test.id, errorResult(test, error));
  }

  const context = new GradingContext(rubric, work, options, submission.input);
  try {
    // Visible mazes run first, so that nothing kept from a hidden one could show in their output.
    const visibleFirst = tests.toSorted((a, b) => Number(a.stage === "final") - Number(b.stage === "final"));
    for (const [index, test] of visibleFirst.entries()) {
      context.upcoming = visibleFirst.slice(index + 1);
      if (!results.has(test.id)) results.set(test.id, blockedResult(test, results) ?? (await judgeTest(test, context)));
    }
  } finally {
    context.close();
  }

  const inOrder = tests.flatMap(({ id }) => results.get(id) ?? []);
  const rawReport = reportOf(submission, work, inOrder);
  const report = finalReport(rawReport, work, rubric, options.terms);
  return { report, rawReport, work, traces: context.traces, usedSandbox: context.usedSandbox };
}

function blockedResult(test: Test, results: ReadonlyMap<string, TestResult>): TestResult | undefined {
  const needed = test.needs.flatMap((id) => results.get(id) ?? []);
  const failure = needed.find(({ status }) => status === "failed" || status === "skipped");
  if (failure) {
    return resultOf(test, "skipped", 0, [
      { code: CODES["needs-test"], message: `Not run, because ${failure.id} did not pass.` },
    ]);
  }
  const fault = needed.find(({ status }) => status === "error");
  return fault && resultOf(test, "error", null, fault.findings);
}

function reportOf({ id, name }: Submission, work: Work, tests: readonly TestResult[]): Report {
  const { status, score, maxScore } = totalsOf(tests);
  const marks = { late: false, rawScore: score, score, maxScore, deductions: [] };
  const notes = work.notes.map(printableLine);
  return { version: REPORT_VERSION, id, name, status, language: work.language, ...marks, notes, tests };
}

const MAX_OUTPUT_LINES = 12;
const MAX_LINE_LENGTH = 200;

/** Runs one test's checks and turns their verdicts into marks. A fault of ours gives `error`, never a mark. */
export async function judgeTest(test: Test, context: GradingContext): Promise<TestResult> {
  const judged: [Part, Verdict][] = [];
  try {
    for (const part of test.parts) judged.push([part, await judgePart(part, test, context)]);
  } catch (error) {
    return errorResult(test, error);
  }
  const parts = judged.map(([part, verdict]): PartResult => {
    const maxScore = pointsOf(part, test);
    const share = test.partialCredit === "progress" ? (verdict.progress ?? verdict.share) : verdict.share;
    const status = verdict.needsReview ? "review" : verdict.share === 1 ? "passed" : "failed";
    return { id: part.id, status, score: verdict.needsReview ? 0 : maxScore * share, maxScore };
  });
  const isPartial = test.partialCredit !== "none";
  const status = statusOf(parts, isPartial);
  const earned = isPartial ? parts.reduce((sum, { score }) => sum + score, 0) : 0;
  // A test that has surely failed asks nobody a question.
  const telling = judged.filter(([, { needsReview }]) => status === "review" || !needsReview);
  const found = telling.flatMap(([{ id, requirement }, { findings, needsReview }]) => {
    const reviewOf = needsReview ? id : undefined;
    return findings.map((cause) => ({ ...cause, requirement: cause.requirement ?? requirement, reviewOf }));
  });
  const causes = inOrderOfCause(found);
  // The output and the replay are those of the first run that is blamed. A finding about the source blames none.
  const blamed = causes.find(({ run }) => run)?.run;
  if (blamed) context.traces.set(test.id, blamed);
  const trace = context.traces.get(test.id);
  return {
    ...resultOf(test, status, status === "passed" ? test.points : roundMarks(earned), []),
    parts: hasScoredParts(test) ? parts.map(rounded) : undefined,
    findings: causes.map((cause) => present(cause, context)),
    output: trace && outputOf(trace),
  };
}

/** Marks that a limit of ours would cost wait for a person instead. A limit that cost none asks for nobody. */
async function judgePart({ check, options }: Part, test: Test, context: GradingContext): Promise<Verdict> {
  try {
    const verdict = await check.judge(context, test, options);
    if (verdict.share === 1) return { ...verdict, findings: verdict.findings.map(withNothingToDecide) };
    const limit = verdict.needsReview ? undefined : verdict.findings.find(isOurLimit);
    return limit ? undecided(limit) : verdict;
  } catch (error) {
    if (!(error instanceof UnreadableSourceError)) throw error;
    const hint = "look for brackets that are never closed, or text that is not code.";
    return undecided(ourLimit({ code: CODES["limit-exceeded"], message: error.message, file: error.file, hint }));
  }
}

export function resultOf(test: Test, status: Status, score: number | null, findings: readonly Finding[]): TestResult {
  const { id, title, stage, points: maxScore, manual } = test;
  return { id, title, stage, status, score, maxScore, findings, ...(manual && { manual }) };
}

function errorResult(test: Test, error: unknown): TestResult {
  const cause = printable(shortened(explainError(error), 800));
  const message = error instanceof SetupError ? cause : `The grader failed, through no fault of this program: ${cause}`;
  return resultOf(test, "error", null, [{ code: CODES["grader-error"], message }]);
}

function statusOf(parts: readonly PartResult[], isPartial: boolean): Status {
  const has = (status: Status): boolean => parts.some((part) => part.status === status);
  // Where it is all or nothing, one sure failure leaves nothing for a person to decide.
  if (has("review") && (isPartial || !has("failed"))) return "review";
  return has("failed") ? "failed" : "passed";
}

function rounded(part: PartResult): PartResult {
  return { ...part, score: roundMarks(part.score), maxScore: roundMarks(part.maxScore) };
}

/** Their messages are a compiler's or a program's, and name what the student wrote. */
const QUOTING_CODES: readonly string[] = [CODES["compile-error"], CODES.crashed];

/** Adds the line's text and the course's names, and spells out any control code, so that no report can pass one on. */
function present(
  { code, message, move, file, line, column, ...rest }: Finding,
  { work, rubric, language }: GradingContext,
): Finding {
  const world = worldAsKnown(rubric, work.sources);
  const spelt = (words: string): string => inSpellingOf(language, words, world, work.sources);
  const text = lineAt([...work.sources, ...(work.program?.provided ?? [])], { file, line });
  const source = text === undefined ? undefined : printable(shortened(text.trimEnd(), MAX_LINE_LENGTH));
  const { callers, drawing } = rest;
  const hint = hintBesideProvided({ code, file, hint: rest.hint }, work.program, rubric);
  return {
    code,
    message: printable(QUOTING_CODES.includes(code) ? message : spelt(inCourseWords(message, world))),
    move,
    file: file && printableLine(file),
    line,
    column,
    source,
    callers: callers?.map((caller) => ({ file: printableLine(caller.file), line: caller.line })),
    drawing: drawing?.map(printable),
    shortestWay: rest.shortestWay,
    hint: (hint && printable(spelt(adviceFor(hint, world)))) || undefined,
    reviewOf: rest.reviewOf,
    ourLimit: rest.ourLimit,
  };
}

function outputOf(trace: Trace): string | undefined {
  const text = printedText(trace).trimEnd();
  if (text === "") return undefined;
  const lines = text.split("\n");
  const shown = lines.slice(-MAX_OUTPUT_LINES).map((line) => shortened(line, MAX_LINE_LENGTH));
  if (lines.length > shown.length) shown.unshift(`[${lines.length - shown.length} earlier lines not shown]`);
  if (trace.outputCut) shown.push("[the program printed more than is kept]");
  return printable(shown.join("\n"));
}
