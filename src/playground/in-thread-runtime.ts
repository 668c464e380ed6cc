import { startQuickJs } from "../languages/javascript/engine.js";
import { startPython } from "../languages/python/engine.js";
import type { Engine } from "../languages/worker.js";
import type { WorkerSettings } from "../languages/worker-runtime.js";
import type { Trace } from "../maze-api/trace.js";
import type { Program } from "../sandbox/program.js";
import type { Compilation, Isolation, RunRequest, Runtime } from "../sandbox/runtime.js";
import { LeftOutError } from "../text/errors.js";

/** By the name of the bundle that runs each in Node. */
const ENGINES: Readonly<Record<string, () => Engine<unknown>>> = {
  "js-worker": startQuickJs,
  "python/worker": startPython,
};

/** Runs an engine in the grader's own thread. The page stops a run by ending that whole thread. */
export class InThreadRuntime implements Runtime {
  readonly #name: string;
  readonly #engine: Engine<unknown>;

  constructor({ engine, bundle }: WorkerSettings) {
    const start = ENGINES[bundle];
    if (!start) throw new Error(`${engine} does not run in a browser`);
    this.#name = engine;
    this.#engine = start();
  }

  async identity(): Promise<string> {
    return this.#name;
  }

  async isolation(): Promise<Isolation> {
    return { runtime: this.#name, layers: ["webassembly"] };
  }

  async compile(program: Program): Promise<Compilation> {
    try {
      const linked = this.#engine.link(program);
      if (linked.kind === "rejected") return linked;
      const run = async (request: RunRequest): Promise<Trace> => this.#engine.run(linked.bundle, request);
      return { kind: "compiled", usedPaths: linked.usedPaths, executable: { run, close(): void {} } };
    } catch (error) {
      if (!(error instanceof LeftOutError)) throw error;
      return { kind: "rejected", problems: [{ message: error.message, limit: "left-out" }] };
    }
  }

  warmUp(): void {}

  close(): void {}
}
