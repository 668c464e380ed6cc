import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import type { Trace } from "../maze-api/trace.js";
import { packTrace } from "../sandbox/event-log.js";
import type { Program } from "../sandbox/program.js";
import type { RunRequest } from "../sandbox/runtime.js";
import type { Job, Linked } from "./worker-runtime.js";

export interface Engine<Bundle> {
  link(program: Program): Linked<Bundle>;
  run(bundle: Bundle, request: RunRequest): Trace | Promise<Trace>;
}

/** The worker thread's side of a `WorkerRuntime`. */
export function serve<Bundle>(start: () => Engine<Bundle>): void {
  parentPort?.postMessage("{}");
  if ((workerData as { isBrief: boolean }).isBrief) useBaselineCompilerOnly();
  const engine = start();
  // An exception here ends the thread, which the main thread takes as a fault of ours.
  parentPort?.on("message", async (job: Job<Bundle>) => {
    // JSON crosses between threads several times faster than the objects of a trace do. The caller has the maze.
    const answer =
      job.kind === "link" ? engine.link(job.program) : packTrace(await engine.run(job.bundle, job.request));
    parentPort?.postMessage(JSON.stringify(answer));
  });
}

/**
 * Keeps V8 from optimising the WebAssembly that this process compiles from now on. It would set about the engine's
 * interpreter at once, and Node cannot exit until that is done, which takes longer than one student's tests.
 * The price is that heavy computation takes up to half as long again. Fuel is counted the same.
 */
function useBaselineCompilerOnly(): void {
  // V8 turns down code that was saved under other flags than it starts with.
  if (process.env.MAZEGRADE_SAVE_CODE) return;
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
