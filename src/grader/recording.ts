import { digestOf } from "../io/digest.js";
import { buildInfo } from "../io/package-paths.js";
import type { Trace } from "../maze-api/trace.js";
import type { CompileProblem, Program } from "../sandbox/program.js";
import type { Compilation, Executable, RunRequest } from "../sandbox/runtime.js";
import { compileTimedOut, runTimedOut, type Sandbox } from "../sandbox/sandbox.js";
import type { RunStore, StoredRuns } from "./run-store.js";

/**
 * One program's compilation and runs. With a store, each is done only if it was never done before.
 * What hit a wall-time limit is not stored: it is the one result that a busy machine could have caused.
 */
export class Recording {
  readonly #sandbox: Sandbox;
  readonly #program: Program;
  readonly #store: RunStore | undefined;
  #stored: { readonly digest: string; readonly runs: StoredRuns } | undefined;
  #compilation: Promise<Compilation> | undefined;
  #executable: Executable | undefined;

  constructor(sandbox: Sandbox, program: Program, store?: RunStore) {
    this.#sandbox = sandbox;
    this.#program = program;
    this.#store = store;
  }

  /** Whether anything had to be compiled or run. */
  get usedSandbox(): boolean {
    return this.#compilation !== undefined;
  }

  async problems(): Promise<readonly CompileProblem[]> {
    const stored = await this.#storedRuns();
    if (stored?.problems) return stored.problems;
    const compilation = await this.#compile();
    const problems = compilation.kind === "rejected" ? compilation.problems : [];
    if (stored && !compileTimedOut(compilation)) stored.problems = problems;
    return problems;
  }

  async run(request: RunRequest): Promise<Trace> {
    const stored = await this.#storedRuns();
    const key = stored ? digestOf(request) : "";
    const known = stored?.traces[key];
    if (known) return { ...known, maze: request.maze };
    await this.#compile();
    if (!this.#executable) throw new Error("A program that compiled before does not compile now");
    const trace = await this.#executable.run(request);
    const { maze: _, ...withoutMaze } = trace;
    if (stored && !runTimedOut(trace)) stored.traces[key] = withoutMaze;
    return trace;
  }

  close(): void {
    this.#executable?.close();
    if (this.#stored && this.usedSandbox) this.#store?.save(this.#stored.digest, this.#stored.runs);
  }

  #compile(): Promise<Compilation> {
    this.#compilation ??= this.#sandbox.compile(this.#program).then((compilation) => {
      if (compilation.kind === "compiled") this.#executable = compilation.executable;
      return compilation;
    });
    return this.#compilation;
  }

  async #storedRuns(): Promise<StoredRuns | undefined> {
    if (this.#store && !this.#stored) {
      const digest = digestOf([
        buildInfo().version,
        buildInfo().sandboxDigest,
        await this.#sandbox.identity(this.#program.language),
        this.#program,
      ]);
      this.#stored = { digest, runs: this.#store.load(digest) ?? { traces: {} } };
    }
    return this.#stored?.runs;
  }
}
