import { walkOf } from "../maze-api/replay.js";
import type { Trace } from "../maze-api/trace.js";
import type { Program } from "../sandbox/program.js";
import { cached } from "../text/maps.js";
import { languageNamed } from "./assignment.js";
import type { WalkFacts } from "./checks/check.js";
import { compileFindings } from "./findings/failure.js";
import type { Cause } from "./findings/finding.js";
import type { Language } from "./language.js";
import { type GradingTools, ProgramRunner } from "./program-runner.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import type { Work } from "./submission/work.js";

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
  readonly #tools: GradingTools;
  readonly #runners = new Map<Program, ProgramRunner>();
  /** Only the last is kept, since the moves of a program that paces take much memory. */
  #facts: WalkFacts | undefined;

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

  async walkFacts(test: Test): Promise<WalkFacts> {
    if (this.#facts?.test === test) return this.#facts;
    const { maze } = test;
    const { program } = this.work;
    if (!maze || !program) throw new Error(`The test ${test.id} has no maze, or no program to run`);
    const { seed } = this.rubric;
    const limits = test.limits ?? this.rubric.limits;
    const trace = { ...(await this.runnerOf(program).run({ maze, input: "", seed, limits })), maze };
    this.#facts = { walk: walkOf(trace), test, limits, language: this.language };
    this.traces.set(test.id, trace);
    return this.#facts;
  }

  /** Of the student's own program, or of a changed copy that a check wants to try. */
  runnerOf(program: Program): ProgramRunner {
    return cached(this.#runners, program, () => new ProgramRunner(program, this.language, this.#tools));
  }

  close(): void {
    for (const runner of this.#runners.values()) runner.close();
  }
}
