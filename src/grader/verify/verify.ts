import { existsSync } from "node:fs";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { gradeSubmission } from "../grade-submission.js";
import { publicMazesWarning } from "../public-mazes.js";
import type { Report } from "../report.js";
import { RoutePlanner } from "../route-planner.js";
import { Layers } from "../rubric/layers.js";
import type { Rubric } from "../rubric/rubric.js";
import { workOf } from "../solver-trial.js";
import { submissionAt } from "../submission/submission.js";
import { sweepWork } from "../sweep.js";
import { hasRectangles } from "../trial-mazes.js";
import { type Catchable, coverageOf } from "./coverage.js";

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
  readonly mazes: readonly { readonly id: string; readonly name: string; readonly stage: string }[];
  readonly examples: readonly ExampleResult[];
  /** Absent for a rubric with no route. */
  readonly mistakes?: readonly (Omit<Catchable, "slip"> & { readonly kind: Catchable["slip"]["kind"] })[];
  /** Whatever else makes the assignment unfair. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

const REFERENCE_TRIED_UP_TO = 4;

/** Tests the assignment itself. That its mazes are valid and solvable was settled when the rubric loaded. */
export async function verifyRubric(rubric: Rubric, sandbox: Sandbox): Promise<Verification> {
  const examples = await gradeExamples(rubric, sandbox);
  const problems = [...givenAway(rubric), ...(await referenceFaults(rubric, sandbox))];
  const planner = new RoutePlanner(rubric, sandbox);
  const coverage = rubric.routeSource && (await coverageOf(planner).finally(() => planner.close()));
  const hasFailed =
    problems.length > 0 ||
    examples.some(({ score, expected }) => score !== expected) ||
    (coverage ?? []).some(({ caughtBy }) => caughtBy.length === 0);
  const noExamples =
    examples.length === 0
      ? 'The rubric lists no "examples", so nothing shows that a solution gets full marks.'
      : undefined;
  return {
    version: 1,
    status: examples.some(({ score }) => score === null) ? "error" : hasFailed ? "failed" : "passed",
    mazes: rubric.tests.flatMap(({ id, stage, maze }) => (maze ? [{ id, name: maze.name, stage }] : [])),
    examples,
    mistakes: coverage?.map(({ slip, ...shown }) => ({ kind: slip.kind, ...shown })),
    problems,
    warnings: [publicMazesWarning(rubric), noExamples].filter((warning) => warning !== undefined),
  };
}

async function gradeExamples(rubric: Rubric, sandbox: Sandbox): Promise<ExampleResult[]> {
  const layers = new Layers(rubric.file);
  const results: ExampleResult[] = [];
  for (const [index, { path, score: expected }] of (layers.keys.examples ?? []).entries()) {
    const place = layers.pathOf("examples", path);
    if (!existsSync(place)) throw layers.error(["examples", index, "path"], `there is no file or folder "${path}"`);
    const { report } = await gradeSubmission(submissionAt(place), rubric, { sandbox, final: true });
    results.push({ path, expected, score: report.score, cause: whyMarksWereLost(report) });
  }
  return results;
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

/** Feedback tries students on made-up mazes, which is fair only if the reference itself would pass there. */
async function referenceFaults(rubric: Rubric, sandbox: Sandbox): Promise<string[]> {
  if (rubric.routeSource?.kind !== "reference") return [];
  const options = { sandbox, maxSize: REFERENCE_TRIED_UP_TO, rectangles: hasRectangles(rubric) };
  const { counterexample } = (await sweepWork(workOf(rubric.routeSource.program, rubric), rubric, options)).result;
  if (!counterexample) return [];
  const advice =
    'If Haku always stands in one place, say where with "hakuAt". If a check does not apply, leave it out.';
  return [
    `The reference solver fails the rubric's own checks on this maze:\n${counterexample.maze}${counterexample.findings[0]?.message}\n${advice}`,
  ];
}
