import type { Sandbox } from "../sandbox/sandbox.js";
import { CODES } from "./findings/finding.js";
import { gradeSubmission } from "./grade-submission.js";
import { languageNamed, languageOf } from "./language.js";
import { automaticMarksOf } from "./marks.js";
import type { Report } from "./report.js";
import { rightExamplesOf } from "./right-example.js";
import type { Rubric } from "./rubric/rubric.js";
import { FEEDBACK_SWEEP_LIMITS } from "./student-view.js";
import type { Contents, Submission } from "./submission/submission.js";
import { findableTests, sweepIfPossible } from "./sweep.js";
import { type Coverage, tryMistakes } from "./usual-mistakes.js";

export interface Example {
  readonly path: string;
  readonly score: number;
  readonly submission: Submission;
}

export interface ExampleResult {
  readonly path: string;
  readonly expected: number;
  /** Null where the grader could not do its job. */
  readonly score: number | null;
  /** The first cause of lost marks. */
  readonly cause?: string;
}

export interface Verification {
  readonly version: 1;
  readonly status: "passed" | "failed" | "error";
  readonly mazes: readonly {
    readonly id: string;
    readonly name: string;
    readonly stage: string;
    readonly unsolvable?: boolean;
  }[];
  readonly examples: readonly ExampleResult[];
  /** Absent where the assignment knows of none. */
  readonly mistakes?: readonly Coverage[];
  /** Mistakes that the shape of the rubric's mazes rules out, each with a maze of another shape that would catch it. */
  readonly ruledOut: readonly Coverage[];
  /** What could not be tried, as sentences. */
  readonly untried: readonly string[];
  /** Whatever else makes the assignment unfair. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

const NO_EXAMPLES = 'The rubric lists no "examples", so nothing shows that a solution gets full marks.';
const NO_MISTAKES =
  'No usual mistakes are known for this kind of assignment. List a wrong one under "examples" for each that your tests must catch.';

/** How a starter says that a part is left for the student to write. */
const STUB = /not ?implemented|unsupported ?operation|\bto ?do\b/i;

/** Tests the assignment itself. That its mazes are valid and solvable was settled when the rubric loaded. */
export async function verifyRubric(
  rubric: Rubric,
  sandbox: Sandbox,
  listed: readonly Example[],
): Promise<Verification> {
  const examples: ExampleResult[] = [];
  for (const { path, score: expected, submission } of listed) {
    const { report } = await gradeSubmission(submission, rubric, { sandbox, final: true });
    examples.push({
      path,
      expected,
      score: report.score,
      cause: whyMarksWereLost(report) ?? whyOutOfReach(expected, rubric),
    });
  }
  const problems = givenAway(rubric);
  const { mistakes, ruledOut, untried } = await tryMistakes(rubric, sandbox);
  for (const assignment of rubric.catalogue.assignments) {
    const found = await assignment.verify?.(rubric, sandbox);
    problems.push(...(found?.problems ?? []));
    mistakes.push(...(found?.mistakes ?? []));
  }
  if (mistakes.length + untried.length === 0) untried.push(NO_MISTAKES);
  if (examples.length === 0) untried.push(NO_EXAMPLES);
  const areExamplesRight = examples.every(({ score, expected }) => score === expected);
  const hasFailed = problems.length > 0 || !areExamplesRight || mistakes.some(({ caughtBy }) => caughtBy.length === 0);
  return {
    version: 1,
    status: examples.some(({ score }) => score === null) ? "error" : hasFailed ? "failed" : "passed",
    mazes: rubric.tests.flatMap(({ id, stage, maze, unsolvable }) =>
      maze ? [{ id, name: maze.name, stage, unsolvable }] : [],
    ),
    examples,
    mistakes: mistakes.length > 0 ? mistakes : undefined,
    ruledOut,
    untried,
    problems,
    warnings: [
      ...(examples.length === 0 ? [NO_EXAMPLES] : []),
      ...(await starterWarnings(rubric, sandbox)),
      ...(await searchWarnings(rubric, sandbox, areExamplesRight)),
    ],
  };
}

/** What the search for a failing maze could show to a student, and should not. */
async function searchWarnings(rubric: Rubric, sandbox: Sandbox, triesExample: boolean): Promise<string[]> {
  const ids = (await findableTests(rubric, sandbox)).map(({ id }) => id);
  const warnings = ids.map(
    (id) =>
      `The final maze of ${id} is so small or plain that the search for a failing maze can make it too, and show it to a student. Make it larger, or put more in the way.`,
  );
  const [example] = triesExample ? await rightExamplesOf(rubric) : [];
  const options = { sandbox, giveUpAfter: FEEDBACK_SWEEP_LIMITS, asksNoExample: true };
  const sweep = example && (await sweepIfPossible(example.work, rubric, options));
  const failure = sweep && "result" in sweep && sweep.result.counterexample;
  if (!failure) return warnings;
  const advice =
    "Unless that is a mistake in the example, your assignment rules this maze out. The feedback of grade leaves such mazes out. A handout and Gradescope have no examples, and may show them.";
  return [
    ...warnings,
    `${example.path} earns full marks, but fails on this made-up maze:\n${failure.maze}${failure.findings[0]?.message}\n${advice}`,
  ];
}

function whyMarksWereLost({ tests, deductions: [deduction], notes }: Report): string | undefined {
  const test = tests.find(({ status, manual }) => status !== "passed" && !manual);
  if (test) return `${test.id}: ${test.findings[0]?.message ?? test.status}`;
  return deduction && [`Deducted ${deduction.marks}: ${deduction.reason}`, ...notes].join("\n");
}

/** For an example that passed every test. */
function whyOutOfReach(expected: number, { tests }: Rubric): string | undefined {
  const most = automaticMarksOf(tests);
  const manual = tests.some((test) => test.manual) ? ", without the marks that a person gives" : "";
  return expected === most
    ? undefined
    : `It passes every test. If it should, give it "score: ${most}": the full marks${manual}.`;
}

/** A starter need not solve anything. But a student should not meet an error in a line that they did not write. */
async function starterWarnings(rubric: Rubric, sandbox: Sandbox): Promise<string[]> {
  const warnings: string[] = [];
  for (const name of rubric.languages) {
    const language = languageNamed(name, rubric.catalogue);
    const files = rubric.starters.filter(({ path }) => languageOf(path, [language]));
    if (files.length === 0) continue;
    const submission = { id: "starter", name: "starter", read: async (): Promise<Contents> => ({ files }) };
    const { report } = await gradeSubmission(submission, rubric, { sandbox, final: false });
    const error = report.tests
      .flatMap(({ findings }) => findings)
      .find(({ code, message }) => code === CODES["compile-error"] || (code === CODES.crashed && !STUB.test(message)));
    const place = error?.line === undefined ? "" : ` at ${error.file}:${error.line}`;
    if (error)
      warnings.push(`The ${language.title} starter fails${place}, before a student has changed it.\n${error.message}`);
  }
  return warnings;
}

function givenAway({ tests }: Rubric): string[] {
  return tests.flatMap(({ id, stage, maze }) => {
    const twin =
      maze &&
      stage === "final" &&
      tests.find((other) => other.stage === "preliminary" && other.maze?.text === maze.text);
    return twin ? [`The final test ${id} has the same maze as ${twin.id}, which students are given.`] : [];
  });
}
