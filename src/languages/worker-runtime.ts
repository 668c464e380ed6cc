import { Worker } from "node:worker_threads";
import { packagePath } from "../io/package-paths.js";
import type { Trace } from "../maze-api/trace.js";
import { COMPILE_MEMORY_MB, COMPILE_WALL_MS, START_WALL_MS, WALL_TIMES_IN_ALL } from "../sandbox/limits.js";
import { type PackedTrace, unpackTrace } from "../sandbox/packed-trace.js";
import type { Program } from "../sandbox/program.js";
import { Referee } from "../sandbox/referee.js";
import {
  COMPILE_TOO_BIG,
  COMPILE_TOO_SLOW,
  type Compilation,
  type Isolation,
  type Rejection,
  type RunRequest,
  type Runtime,
  TIMED_OUT,
  within,
} from "../sandbox/runtime.js";
import { errorCode } from "../text/errors.js";

export interface WorkerSettings {
  /** As `doctor` and the results name it. */
  readonly engine: string;
  /** The worker's file in dist/, without its ending. */
  readonly bundle: string;
  /** An engine notices deep recursion only if the thread's own stack is much larger than the one that it is told of. */
  readonly stackSizeMb: number;
}

/** A bundle is what a worker needs to run a program. Only the workers look inside it. */
export type Linked<Bundle> =
  { readonly kind: "linked"; readonly bundle: Bundle; readonly usedPaths: readonly string[] } | Rejection;

export type Job<Bundle = unknown> =
  | { readonly kind: "link"; readonly program: Program }
  | { readonly kind: "run"; readonly bundle: Bundle; readonly requests: readonly RunRequest[] };

/** The worker watches the time itself, and keeps the trace. This is for a worker that has stopped doing so. */
const WATCHDOG_GRACE_MS = 10_000;

/** Runs an engine of WebAssembly in worker threads, which can be ended from outside. */
export class WorkerRuntime implements Runtime {
  readonly #settings: WorkerSettings;
  readonly #idle: Worker[] = [];
  readonly #all = new Set<Worker>();
  /** The bundle that each worker ran last. */
  readonly #loaded = new WeakMap<Worker, unknown>();
  #warming: Promise<Worker> | undefined;

  constructor(settings: WorkerSettings) {
    this.#settings = settings;
  }

  warmUp(): void {
    this.#warming ??= this.#start({ isBrief: true });
    this.#warming.catch(() => {});
  }

  async identity(): Promise<string> {
    return this.#settings.engine;
  }

  async isolation(): Promise<Isolation> {
    return { runtime: this.#settings.engine, layers: ["webassembly"] };
  }

  async compile(program: Program): Promise<Compilation> {
    let linked: Linked<unknown> | typeof TIMED_OUT;
    try {
      linked = await this.#ask<Linked<unknown>>({ kind: "link", program }, COMPILE_WALL_MS);
    } catch (error) {
      if (errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY") return COMPILE_TOO_BIG;
      throw error;
    }
    if (linked === TIMED_OUT) return COMPILE_TOO_SLOW;
    if (linked.kind === "rejected") return linked;
    const { bundle, usedPaths } = linked;
    let done = new Map<RunRequest, PackedTrace | undefined>();
    const run = async (request: RunRequest, next: readonly RunRequest[] = []): Promise<Trace> => {
      if (!done.get(request)) done = await this.#run(bundle, [request, ...next]);
      const trace = done.get(request);
      done.delete(request);
      return trace ? unpackTrace(trace, request.maze) : timedOut(request);
    };
    return { kind: "compiled", usedPaths, executable: { run, close(): void {} } };
  }

  close(): void {
    for (const worker of this.#all) this.#drop(worker);
  }

  /** Gives the traces of the first few requests, or of none if the worker had to be ended. */
  async #run(bundle: unknown, requests: readonly RunRequest[]): Promise<Map<RunRequest, PackedTrace | undefined>> {
    const wallMs = Math.max(...requests.map(({ limits }) => limits.wallMs)) * WALL_TIMES_IN_ALL + WATCHDOG_GRACE_MS;
    const traces = await this.#ask<PackedTrace[]>({ kind: "run", bundle, requests }, wallMs);
    return new Map(traces === TIMED_OUT ? [] : requests.map((request, index) => [request, traces[index]]));
  }

  async #ask<Answer>(job: Job, wallMs: number): Promise<Answer | typeof TIMED_OUT> {
    const worker = await this.#take(job);
    try {
      if (job.kind === "run") this.#loaded.set(worker, job.bundle);
      worker.postMessage(job);
      const answer = await within(wallMs, nextMessage<Answer>(worker));
      if (answer === TIMED_OUT) this.#drop(worker);
      else this.#idle.push(worker);
      return answer;
    } catch (error) {
      this.#drop(worker);
      throw error;
    }
  }

  /** A worker that has just run this program still has it loaded. With no such worker, the last idle one is taken. */
  async #take(job: Job): Promise<Worker> {
    const index = this.#idle.findIndex((worker) => job.kind === "run" && this.#loaded.get(worker) === job.bundle);
    const [idle] = this.#idle.splice(index, 1);
    const starting = idle ?? this.#warming ?? this.#start();
    if (starting === this.#warming) this.#warming = undefined;
    return starting;
  }

  /** `isBrief` is for a process that grades one student, and so ends before optimised code would pay. */
  async #start({ isBrief = false } = {}): Promise<Worker> {
    const { bundle, stackSizeMb } = this.#settings;
    const worker = new Worker(packagePath("dist", "mazegrade.cjs"), {
      workerData: { bundle, isBrief },
      env: { MAZEGRADE_SAVE_CODE: process.env.MAZEGRADE_SAVE_CODE ?? "" },
      execArgv: [],
      resourceLimits: { stackSizeMb, maxOldGenerationSizeMb: COMPILE_MEMORY_MB },
    });
    this.#all.add(worker);
    worker.on("error", () => this.#drop(worker));
    if ((await within(START_WALL_MS, nextMessage(worker))) !== TIMED_OUT) return worker;
    this.#drop(worker);
    throw new Error("The worker thread did not start");
  }

  #drop(worker: Worker): void {
    if (this.#idle.includes(worker)) this.#idle.splice(this.#idle.indexOf(worker), 1);
    this.#all.delete(worker);
    void worker.terminate();
  }
}

function timedOut(request: RunRequest): Trace {
  const referee = new Referee(request, []);
  referee.end({ kind: "limit", limit: "time" });
  return referee.trace();
}

function nextMessage<Answer>(worker: Worker): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const died = (): void => reject(new Error("The worker thread died"));
    worker.once("error", reject).once("exit", died);
    worker.once("message", (json: string) => {
      worker.off("error", reject).off("exit", died);
      resolve(JSON.parse(json) as Answer);
    });
  });
}
