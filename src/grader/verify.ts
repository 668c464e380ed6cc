import type { Sandbox } from "../sandbox/sandbox.js";
import type { Coverage } from "./assignment.js";
import { gradeSubmission } from "./grade-submission.js";
import type { Report } from "./report.js";
import type { Rubric } from "./rubric/rubric.js";
import type { Submission } from "./submission/submission.js";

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
  /** Whatever else makes the assignment unfair. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

/** Tests the assignment itself. That its mazes are valid and solvable was settled when the rubric loaded. */
export async function verifyRubric(
  rubric: Rubric,
  sandbox: Sandbox,
  listed: readonly Example[],
): Promise<Verification> {
  const examples: ExampleResult[] = [];
  for (const { path, score: expected, submission } of listed) {
    const { report } = await gradeSubmission(submission, rubric, { sandbox, final: true });
    examples.push({ path, expected, score: report.score, cause: whyMarksWereLost(report) });
  }
  const problems = givenAway(rubric);
  let mistakes: Coverage[] | undefined;
  for (const assignment of rubric.catalogue.assignments) {
    const found = await assignment.verify?.(rubric, sandbox);
    problems.push(...(found?.problems ?? []));
    mistakes = found?.mistakes ? [...(mistakes ?? []), ...found.mistakes] : mistakes;
  }
  const hasFailed =
    problems.length > 0 ||
    examples.some(({ score, expected }) => score !== expected) ||
    (mistakes ?? []).some(({ caughtBy }) => caughtBy.length === 0);
  const noExamples = 'The rubric lists no "examples", so nothing shows that a solution gets full marks.';
  return {
    version: 1,
    status: examples.some(({ score }) => score === null) ? "error" : hasFailed ? "failed" : "passed",
    mazes: rubric.tests.flatMap(({ id, stage, maze, unsolvable }) =>
      maze ? [{ id, name: maze.name, stage, unsolvable }] : [],
    ),
    examples,
    mistakes,
    problems,
    warnings: examples.length === 0 ? [noExamples] : [],
  };
}

function whyMarksWereLost({ tests }: Report): string | undefined {
  const test = tests.find(({ status }) => status !== "passed");
  return test && `${test.id}: ${test.findings[0]?.message ?? test.status}`;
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
