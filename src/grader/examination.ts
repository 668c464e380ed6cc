import type { Trace } from "../maze-api/trace.js";
import { walkOf } from "../maze-api/walk.js";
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
  readonly #recording: Recording | undefined;
  readonly #walks = new WeakMap<Test, WalkFacts>();

  constructor(rubric: Rubric, work: Work, { sandbox, store }: GradingTools) {
    this.rubric = rubric;
    this.work = work;
    this.#recording = work.program && new Recording(sandbox, work.program, store);
  }

  get usedSandbox(): boolean {
    return this.#recording?.usedSandbox ?? false;
  }

  /** What keeps the program from running: missing files, or compile errors. */
  async buildFindings(): Promise<readonly Finding[]> {
    return this.#recording ? compileFindings(await this.#recording.problems()) : this.work.missing;
  }

  async walkFacts(test: Test): Promise<WalkFacts> {
    const known = this.#walks.get(test);
    if (known) return known;
    const { maze, route } = test;
    const { language } = this.work;
    if (!maze || !this.#recording || !language)
      throw new Error(`The test ${test.id} has no maze, or no program to run`);
    const { limits, seed } = this.rubric;
    const trace = { ...(await this.#recording.run({ maze, input: "", seed, limits })), maze };
    const facts = { walk: walkOf(trace), route, limits, language };
    this.#walks.set(test, facts);
    this.traces.set(test.id, trace);
    return facts;
  }

  close(): void {
    this.#recording?.close();
  }
}
