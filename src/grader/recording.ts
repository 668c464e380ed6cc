import { isDeepStrictEqual } from "node:util";
import { digestOf } from "../io/digest.js";
import { buildInfo } from "../io/package-paths.js";
import type { Site, Trace } from "../maze-api/trace.js";
import { walkOf } from "../maze-api/walk.js";
import { packTrace, unpackTrace } from "../sandbox/event-log.js";
import { DEFAULT_LIMITS } from "../sandbox/limits.js";
import type { CompileProblem, Program } from "../sandbox/program.js";
import type { Compilation, Executable, RunRequest } from "../sandbox/runtime.js";
import { compileTimedOut, runTimedOut, type Sandbox } from "../sandbox/sandbox.js";
import type { RunStore, StoredRuns } from "./run-store.js";
import { isInEndlessLoop } from "./syntax/endless-loop.js";

/**
 * The limit on library work is seconds' worth, so that a slow program that is right keeps its marks. An endless loop
 * should not cost that on every maze, so each run is first tried with this much, which nearly all programs find ample.
 */
const FIRST_TRY_WORK = DEFAULT_LIMITS.libraryWork / 100;
/** The count is to end the second try, and not the clock, even on a machine that takes 20 seconds over it. */
const SECOND_TRY_TIME_FACTOR = 8;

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
  #hasRun = false;
  #firstTryWork = FIRST_TRY_WORK;
  /** Where the program has used up all of its library work, in what looks like an endless loop. */
  #runaway: Site | undefined;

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
    const { limits } = request;
    const isFirstRun = !this.#hasRun;
    this.#hasRun = true;
    const libraryWork = Math.min(limits.libraryWork, this.#firstTryWork);
    const tried = await this.#storedOrNew({ ...request, limits: { ...limits, libraryWork } });
    if (!usedUpLibraryWork(tried)) return tried;
    const { at } = tried.ending;
    if (at && (await isInEndlessLoop(this.#program, at))) {
      // Later mazes will probably meet the same loop.
      this.#firstTryWork = FIRST_TRY_WORK / 10;
      return { ...tried, ending: { kind: "limit", limit: "loop", at } };
    }
    if (libraryWork === limits.libraryWork || (at && isDeepStrictEqual(at, this.#runaway))) return tried;

    const wallMs = limits.wallMs * SECOND_TRY_TIME_FACTOR;
    const trace = await this.#storedOrNew({ ...request, limits: { ...limits, wallMs } });
    // A program that got through an earlier maze, and has not moved in this one, may only be a slow search.
    const hasMoved = trace.maze && walkOf({ ...trace, maze: trace.maze }).moves.length > 0;
    if (usedUpLibraryWork(trace) && (isFirstRun || hasMoved)) this.#runaway = at;
    return trace;
  }

  async #storedOrNew(request: RunRequest): Promise<Trace> {
    const stored = await this.#storedRuns();
    const key = stored ? digestOf(request) : "";
    const known = stored?.traces[key];
    if (known) return unpackTrace(known, request.maze);
    await this.#compile();
    if (!this.#executable) throw new Error("A program that compiled before does not compile now");
    const trace = await this.#executable.run(request);
    if (stored && !runTimedOut(trace)) stored.traces[key] = packTrace(trace);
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
        await this.#sandbox.identity(this.#program),
        this.#program,
      ]);
      this.#stored = { digest, runs: this.#store.load(digest) ?? { traces: {} } };
    }
    return this.#stored?.runs;
  }
}

function usedUpLibraryWork({ ending }: Trace): boolean {
  return ending.kind === "limit" && ending.limit === "library";
}
