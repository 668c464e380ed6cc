import { walkOf } from "../maze-api/replay.js";
import type { LimitName, Site, Trace } from "../maze-api/trace.js";
import { DEFAULT_LIMITS } from "../sandbox/limits.js";
import { type PackedTrace, packTrace, unpackTrace } from "../sandbox/packed-trace.js";
import type { CompileProblem, Program } from "../sandbox/program.js";
import type { Compilation, Executable, RunRequest } from "../sandbox/runtime.js";
import { compileTimedOut, runTimedOut, type Sandbox } from "../sandbox/sandbox.js";
import { cached } from "../text/maps.js";
import type { Language } from "./language.js";
import { type Endless, proveEndless } from "./syntax/endless-loop.js";
import type { Syntax } from "./syntax/tokens.js";

/** What the grader is handed to run programs with. */
export interface GradingTools {
  readonly sandbox: Sandbox;
  readonly store?: RunStore;
}

/** What one program did, apart from how it is scored. */
export interface StoredRuns {
  problems?: readonly CompileProblem[];
  /** By the digest of the request, which also holds the maze. */
  readonly traces: Record<string, PackedTrace>;
}

/** Keeps runs by a digest of all that decides them, so that new points need no new run. */
export interface RunStore {
  /** It must differ between builds of the sandbox. */
  digestOf(value: object): string;
  load(digest: string): StoredRuns | undefined;
  save(digest: string, runs: StoredRuns): void;
}

/**
 * The limit on library work is seconds' worth, so that a slow program that is right keeps its marks. An endless loop
 * should not cost that on every maze, so each run is first tried with this much, which nearly all programs find ample.
 */
const FIRST_TRY_WORK = DEFAULT_LIMITS.libraryWork / 100;
/** Enough to reach a loop that is known to be endless, on most mazes. */
const BRIEF_WORK = FIRST_TRY_WORK / 200;
/** The count is to end the second try, and not the clock, even on a machine that takes 20 seconds over it. */
const FULL_WORK_TIME_FACTOR = 8;

/**
 * One program's compilation and runs. With a store, each is done only if it was never done before.
 * What hit a wall-time limit is not stored: it is the one result that a busy machine could have caused.
 */
export class ProgramRunner {
  readonly #sandbox: Sandbox;
  readonly #program: Program;
  readonly #syntax: Syntax;
  readonly #store: RunStore | undefined;
  #stored: { readonly digest: string; readonly runs: StoredRuns } | undefined;
  #compilation: Promise<Compilation> | undefined;
  #executable: Executable | undefined;
  #hasRun = false;
  #firstTryWork = FIRST_TRY_WORK;
  /** Where the program has used up all of its library work, in what looks like an endless loop. */
  #runaway: Site | undefined;
  /** An endless loop that adds nothing to a trace, however long it turns. */
  #silentLoop: Site | undefined;

  constructor(program: Program, { syntax }: Language, { sandbox, store }: GradingTools) {
    this.#syntax = syntax;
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

  /** `next` are the requests that are likely to follow. */
  async run(request: RunRequest, next: readonly RunRequest[] = []): Promise<Trace> {
    const isFirstRun = !this.#hasRun;
    this.#hasRun = true;
    if (this.#silentLoop) {
      const brief = await this.#briefly(request);
      if (usedUpLibraryWork(brief) && isSameLine(brief.ending.at, this.#silentLoop)) return endedInLoop(brief);
    }
    const first = withWorkUpTo(request, this.#firstTryWork);
    const tried = await this.#storedOrNew(first, next);
    if (!usedUpLibraryWork(tried)) return tried;
    const { at } = tried.ending;
    const proof = await this.#proofAt(at);
    if (proof === "once-entered") {
      // Later mazes will probably meet the same loop.
      this.#firstTryWork = FIRST_TRY_WORK / 10;
      if (!this.#silentLoop && isSameRun(await this.#briefly(request), tried)) this.#silentLoop = at;
      return endedInLoop(tried);
    }
    if (first.limits.libraryWork === request.limits.libraryWork || isSameLine(at, this.#runaway))
      return proof ? endedInLoop(tried) : tried;

    const wallMs = request.limits.wallMs * FULL_WORK_TIME_FACTOR;
    const trace = await this.#storedOrNew({ ...request, limits: { ...request.limits, wallMs } });
    const isInLoop = proof && endedAt(trace, "library", "calls") && (await this.#proofAt(trace.ending.at));
    // A program that got through an earlier maze, and has not moved in this one, may only be a slow search.
    const hasMoved = trace.maze && walkOf({ ...trace, maze: trace.maze }).moves.length > 0;
    if ((isInLoop || usedUpLibraryWork(trace)) && (isFirstRun || hasMoved)) this.#runaway = at;
    return isInLoop ? endedInLoop(trace) : trace;
  }

  #briefly(request: RunRequest): Promise<Trace> {
    return this.#storedOrNew(withWorkUpTo(request, BRIEF_WORK));
  }

  async #proofAt(site: Site | undefined): Promise<Endless | undefined> {
    return site && proveEndless(this.#program, site, this.#syntax);
  }

  async #storedOrNew(request: RunRequest, next: readonly RunRequest[] = []): Promise<Trace> {
    const stored = await this.#storedRuns();
    const keyOf = (one: RunRequest): string => this.#store?.digestOf(one) ?? "";
    const key = keyOf(request);
    const known = stored?.traces[key];
    if (known) return unpackTrace(known, request.maze);
    await this.#compile();
    if (!this.#executable) throw new Error("A program that compiled before does not compile now");
    const ahead = next.map((one) => withWorkUpTo(one, this.#firstTryWork)).filter((one) => !stored?.traces[keyOf(one)]);
    const trace = await this.#executable.run(request, ahead);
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
      const digest = this.#store.digestOf([await this.#sandbox.identity(this.#program), this.#program]);
      this.#stored = { digest, runs: this.#store.load(digest) ?? { traces: {} } };
    }
    return this.#stored?.runs;
  }
}

const shortTries = new WeakMap<RunRequest, Map<number, RunRequest>>();

/** The same object each time, since a runtime knows a run that it did ahead by its request. */
function withWorkUpTo(request: RunRequest, most: number): RunRequest {
  const { limits } = request;
  return cached(
    cached(shortTries, request, () => new Map<number, RunRequest>()),
    most,
    () => ({ ...request, limits: { ...limits, libraryWork: Math.min(limits.libraryWork, most) } }),
  );
}

function isSameLine(first: Site | undefined, second: Site | undefined): boolean {
  return first !== undefined && first.file === second?.file && first.line === second.line;
}

function isSameRun(first: Trace, second: Trace): boolean {
  return JSON.stringify(packTrace(first)) === JSON.stringify(packTrace(second));
}

function endedInLoop(trace: Trace): Trace {
  return { ...trace, ending: { kind: "limit", limit: "loop", at: trace.ending.at } };
}

function usedUpLibraryWork(trace: Trace): boolean {
  return endedAt(trace, "library");
}

function endedAt({ ending }: Trace, ...limits: LimitName[]): boolean {
  return ending.kind === "limit" && limits.includes(ending.limit);
}
