import type { Trace } from "../maze-api/trace.js";
import { cached } from "../text/maps.js";
import type { Program } from "./program.js";
import {
  type Compilation,
  type Family,
  type Isolation,
  type RunRequest,
  type Runtime,
  type RuntimeOptions,
  SetupError,
} from "./runtime.js";

/** The second try gets more time as well as the machine to itself, since other programs may be loading it too. */
const SECOND_TRY_TIME_FACTOR = 2;

/** Compiles and runs programs of every language, and tries again where the machine may have been the cause. */
export class Sandbox {
  readonly #families: ReadonlyMap<string, Family>;
  readonly #options: RuntimeOptions;
  readonly #runtimes = new Map<Family, Promise<Runtime>>();
  readonly #gate = new Gate();
  #isClosed = false;

  constructor(languages: readonly { name: string; family: Family }[], options: Partial<RuntimeOptions> = {}) {
    this.#families = new Map(languages.map(({ name, family }) => [name, family]));
    this.#options = { jobs: options.jobs ?? 1, jail: options.jail ?? "auto" };
  }

  /** For one student only, as it prefers a quick start to speed. Starts a runtime while the caller reads the rubric. */
  async warmUp(language: string): Promise<void> {
    (await this.#runtime(language)).warmUp();
  }

  async identity(program: Program): Promise<string> {
    return (await this.#runtime(program.language)).identity(program);
  }

  async isolation(language: string): Promise<Isolation> {
    return (await this.#runtime(language)).isolation();
  }

  async compile(program: Program): Promise<Compilation> {
    const runtime = await this.#runtime(program.language);
    const compilation = await this.#withSecondTry(() => runtime.compile(program), compileTimedOut);
    if (compilation.kind === "rejected") return compilation;
    const { executable, usedPaths } = compilation;
    const otherFiles = program.others.flatMap(({ path }) => (usedPaths?.includes(path) ? path : []));
    // Once a program has run out of time alone, its marks wait for a person, and the class need not wait for it again.
    let hasTimedOutAlone = false;
    const run = async (request: RunRequest, next?: readonly RunRequest[]): Promise<Trace> => {
      const trace = await this.#withSecondTry(
        (timeFactor) =>
          timeFactor === 1
            ? executable.run(request, hasTimedOutAlone ? [] : next)
            : executable.run({ ...request, limits: { ...request.limits, wallMs: request.limits.wallMs * timeFactor } }),
        (first) => runTimedOut(first) && !hasTimedOutAlone,
      );
      hasTimedOutAlone ||= runTimedOut(trace);
      return otherFiles.length > 0 ? { ...trace, otherFiles } : trace;
    };
    return { kind: "compiled", executable: { run, close: (): void => executable.close() } };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const started of await Promise.allSettled(this.#runtimes.values())) {
      if (started.status === "fulfilled") started.value.close();
    }
  }

  #runtime(language: string): Promise<Runtime> {
    this.#refuseIfClosed();
    const family = this.#families.get(language);
    if (!family) throw new Error(`There is no language named ${language}`);
    return cached(this.#runtimes, family, () => family.start(this.#options));
  }

  async #withSecondTry<Result>(
    attempt: (timeFactor: number) => Promise<Result>,
    timedOut: (result: Result) => boolean,
  ): Promise<Result> {
    const attemptWith = (timeFactor: number) => async (): Promise<Result> => {
      this.#refuseIfClosed();
      return attempt(timeFactor);
    };
    try {
      const result = await this.#gate.together(attemptWith(1));
      if (!timedOut(result)) return result;
    } catch (error) {
      if (error instanceof SetupError) throw error;
    }
    return this.#gate.alone(attemptWith(SECOND_TRY_TIME_FACTOR));
  }

  /** Work that was under way would otherwise start a new worker, which nothing ends and which keeps the process alive. */
  #refuseIfClosed(): void {
    if (this.#isClosed) throw new SetupError("The sandbox has been closed.");
  }
}

export function runTimedOut({ ending }: Trace): boolean {
  return ending.kind === "limit" && ending.limit === "time";
}

export function compileTimedOut(compilation: Compilation): boolean {
  return compilation.kind === "rejected" && compilation.problems.some((problem) => problem.limit === "time");
}

/** Lets work run side by side, or one piece of it alone while all the rest waits. */
export class Gate {
  readonly #running = new Set<Promise<unknown>>();
  #lastAlone: Promise<unknown> = Promise.resolve();

  async together<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let awaited: Promise<unknown> | undefined; awaited !== this.#lastAlone; ) {
      awaited = this.#lastAlone;
      await awaited;
    }
    const running = work();
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }

  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.allSettled([this.#lastAlone, ...this.#running]).then(work);
    this.#lastAlone = Promise.allSettled([result]);
    return result;
  }
}
