import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import type { Trace } from "../maze-api/trace.js";
import { type PackedTrace, packTrace } from "../sandbox/packed-trace.js";
import type { Program } from "../sandbox/program.js";
import type { RunRequest } from "../sandbox/runtime.js";
import type { Job, Linked } from "./worker-runtime.js";

/** After this long, a worker starts no run that has not been asked for yet. */
const RUN_AHEAD_MS = 50;

export interface Engine<Bundle> {
  link(program: Program): Linked<Bundle>;
  run(bundle: Bundle, request: RunRequest): Trace | Promise<Trace>;
}

/** The worker thread's side of a `WorkerRuntime`. */
export function serve<Bundle>(start: () => Engine<Bundle>): void {
  // This says that the thread has started.
  parentPort?.postMessage("{}");
  if ((workerData as { isBrief: boolean }).isBrief) useBaselineCompilerOnly();
  const engine = start();
  // An exception here ends the thread, which the main thread takes as a fault of ours.
  parentPort?.on("message", async (job: Job<Bundle>) => {
    // JSON crosses between threads several times faster than the objects of a trace do. The caller has the maze.
    const answer = job.kind === "link" ? engine.link(job.program) : await runSome(engine, job.bundle, job.requests);
    parentPort?.postMessage(JSON.stringify(answer));
  });
}

/** Does the first run, and the next ones while they are quick. Waking the other thread takes longer than most runs do. */
async function runSome<Bundle>(
  engine: Engine<Bundle>,
  bundle: Bundle,
  requests: readonly RunRequest[],
): Promise<PackedTrace[]> {
  const traces: PackedTrace[] = [];
  const endMs = performance.now() + RUN_AHEAD_MS;
  for (const request of requests) {
    const trace = await engine.run(bundle, request);
    traces.push(packTrace(trace));
    // After a limit, the grader may give the later runs other limits.
    if (trace.ending.kind === "limit" || performance.now() > endMs) break;
  }
  return traces;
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
