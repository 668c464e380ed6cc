import { traitsOf } from "./findings/finding.js";
import { judgeTest } from "./grade-submission.js";
import { GradingContext } from "./grading-context.js";
import { automaticMarksOf } from "./marks.js";
import type { GradingTools } from "./program-runner.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import { selectWork, type Work } from "./submission/work.js";

/** The rubric's examples that earn full marks, as far as they are there. */
export async function rightExamplesOf(rubric: Rubric): Promise<{ path: string; work: Work }[]> {
  const { source, tests } = rubric;
  const fullMarks = automaticMarksOf(tests);
  const found: { path: string; work: Work }[] = [];
  for (const { path, score } of source.keys.examples ?? []) {
    const submission = score === fullMarks ? source.files.findSubmission(source.pathOf("examples", path)) : undefined;
    const work = submission && selectWork(await submission.read(), rubric);
    if (work?.program) found.push({ path, work });
  }
  return found;
}

/** A solution of the instructor's. A maze on which it fails is one that the assignment rules out, whatever the keys say. */
export class RightExample {
  readonly #rubric: Rubric;
  readonly #tools: GradingTools;
  readonly #language: string | undefined;
  #context: Promise<GradingContext | undefined> | undefined;

  /** One in the student's language is preferred, since this machine is known to run that. */
  constructor(rubric: Rubric, tools: GradingTools, language: string | undefined) {
    this.#rubric = rubric;
    this.#tools = tools;
    this.#language = language;
  }

  async failsOn(test: Test): Promise<boolean> {
    this.#context ??= this.#open();
    const context = await this.#context;
    const result = context && (await judgeTest(test, context));
    // One that does not compile, or that this machine cannot run, says nothing of the maze.
    return result?.status === "failed" && !traitsOf(result.findings[0]).isPublic;
  }

  async close(): Promise<void> {
    (await this.#context)?.close();
  }

  async #open(): Promise<GradingContext | undefined> {
    const examples = await rightExamplesOf(this.#rubric);
    const example = examples.find(({ work }) => work.language === this.#language) ?? examples[0];
    return example && new GradingContext(this.#rubric, example.work, this.#tools);
  }
}
