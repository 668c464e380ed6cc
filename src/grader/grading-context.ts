import type { Trace } from "../maze-api/trace.js";
import type { Program } from "../sandbox/program.js";
import { cached } from "../text/maps.js";
import type { WalkFacts } from "./checks/check.js";
import { compileFindings } from "./findings/failure.js";
import type { Cause } from "./findings/finding.js";
import { refuseProvidedCall } from "./findings/provided-files.js";
import type { Language } from "./language.js";
import { languageNamed } from "./language.js";
import { type GradingTools, ProgramRunner } from "./program-runner.js";
import { needsRun, type Rubric, type Test } from "./rubric/rubric.js";
import type { Work } from "./submission/work.js";
import { requestFor, walkIn } from "./test-run.js";

/** A runtime is told of so many later tests, which it may run before they are asked for. */
const MAX_TESTS_AHEAD = 16;

/** Gathers the facts about one student's work that checks ask for, each only once. */
export class GradingContext {
  readonly rubric: Rubric;
  readonly work: Work;
  /** Where nothing was handed in, it is the rubric's first. */
  readonly language: Language;
  /** The run that stands behind each test, by the test's id. */
  readonly traces = new Map<string, Trace>();
  /** The instructor's standard input for this student, if any. */
  readonly input: string | undefined;
  /** The tests that may still be judged, in order, so that their runs can be done ahead. */
  upcoming: readonly Test[] = [];
  readonly #tools: GradingTools;
  readonly #runners = new Map<Program, ProgramRunner>();
  /** Only the last is kept, since the moves of a program that paces take much memory. */
  #last: { readonly test: Test; readonly trace: Trace; facts?: WalkFacts } | undefined;

  constructor(rubric: Rubric, work: Work, tools: GradingTools, input?: string) {
    this.rubric = rubric;
    this.work = work;
    this.language = languageNamed(work.language ?? rubric.languages[0], rubric.catalogue);
    this.input = input;
    this.#tools = tools;
  }

  get usedSandbox(): boolean {
    return [...this.#runners.values()].some((runner) => runner.usedSandbox);
  }

  /** What keeps the program from running: missing files, or compile errors. */
  async buildFindings(): Promise<readonly Cause[]> {
    const { program, missing } = this.work;
    return program ? compileFindings(await this.runnerOf(program).problems(), program, this.language) : missing;
  }

  /** The program's one run in this test, which all of the test's checks share. */
  async runOf(test: Test): Promise<Trace> {
    if (this.#last?.test === test) return this.#last.trace;
    const { program } = this.work;
    if (!program) throw new Error(`The test ${test.id} has no program to run`);
    const next = this.upcoming
      .slice(0, MAX_TESTS_AHEAD)
      .flatMap((one) => (needsRun(one.parts) ? requestFor(one, this.rubric) : []));
    const trace = await this.runnerOf(program).run(requestFor(test, this.rubric), next);
    refuseProvidedCall(trace, program);
    this.#last = { test, trace };
    this.traces.set(test.id, trace);
    return trace;
  }

  async walkFacts(test: Test): Promise<WalkFacts> {
    const { maze, limits = this.rubric.limits } = test;
    if (!maze) throw new Error(`The test ${test.id} has no maze`);
    const trace = await this.runOf(test);
    const facts = this.#last?.facts ?? {
      ...walkIn(trace, { ...test, maze }, this.rubric),
      test,
      limits,
      language: this.language,
    };
    this.#last = { test, trace, facts };
    this.traces.set(test.id, facts.walk.trace);
    return facts;
  }

  /** Gives the one runner of the student's program, or of a changed copy that a check wants to try. */
  runnerOf(program: Program): ProgramRunner {
    return cached(this.#runners, program, () => new ProgramRunner(program, this.language, this.#tools));
  }

  close(): void {
    for (const runner of this.#runners.values()) runner.close();
  }
}
