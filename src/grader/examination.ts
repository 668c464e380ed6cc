import type { Trace } from "../maze-api/trace.js";
import { walkOf } from "../maze-api/walk.js";
import type { Program } from "../sandbox/program.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { WalkFacts } from "./checks/check.js";
import { compileFindings } from "./findings/compile.js";
import { Recording } from "./recording.js";
import type { Finding } from "./report.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import type { RunStore } from "./run-store.js";
import type { Work } from "./submission/work.js";

export interface GradingTools {
  readonly sandbox: Sandbox;
  readonly store?: RunStore;
}

/** Gathers the facts about one student's work that checks ask for, each only once. */
export class Examination {
  readonly rubric: Rubric;
  readonly work: Work;
  /** The run that stands behind each test, by the test's id. */
  readonly traces = new Map<string, Trace>();
  /** The instructor's standard input for this student, if any. */
  readonly input: string | undefined;
  readonly #tools: GradingTools;
  readonly #recordings = new Map<Program, Recording>();
  /** Only the last is kept, since the moves of a program that paces take much memory. */
  #walk: { readonly test: Test; readonly facts: WalkFacts } | undefined;

  constructor(rubric: Rubric, work: Work, tools: GradingTools, input?: string) {
    this.rubric = rubric;
    this.work = work;
    this.input = input;
    this.#tools = tools;
  }

  get usedSandbox(): boolean {
    return [...this.#recordings.values()].some((recording) => recording.usedSandbox);
  }

  /** What keeps the program from running: missing files, or compile errors. */
  async buildFindings(): Promise<readonly Finding[]> {
    const { program, missing } = this.work;
    return program ? compileFindings(await this.recordingOf(program).problems(), program) : missing;
  }

  async walkFacts(test: Test): Promise<WalkFacts> {
    if (this.#walk?.test === test) return this.#walk.facts;
    const { maze, route } = test;
    const { program } = this.work;
    if (!maze || !program) throw new Error(`The test ${test.id} has no maze, or no program to run`);
    const { seed } = this.rubric;
    const limits = test.limits ?? this.rubric.limits;
    const trace = { ...(await this.recordingOf(program).run({ maze, input: "", seed, limits })), maze };
    const facts = { walk: walkOf(trace), route, limits, language: program.language };
    this.#walk = { test, facts };
    this.traces.set(test.id, trace);
    return facts;
  }

  /** Of the student's own program, or of a changed copy that a check wants to try. */
  recordingOf(program: Program): Recording {
    const recording = this.#recordings.get(program) ?? new Recording(this.#tools.sandbox, program, this.#tools.store);
    this.#recordings.set(program, recording);
    return recording;
  }

  close(): void {
    for (const recording of this.#recordings.values()) recording.close();
  }
}
