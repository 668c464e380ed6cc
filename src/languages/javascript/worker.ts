import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { packTrace } from "../../sandbox/event-log.js";
import type { Program } from "../../sandbox/program.js";
import type { RunRequest } from "../../sandbox/runtime.js";
import { type Bundle, link } from "./link.js";
import { runBundle, warmUp } from "./run-bundle.js";

export type Job =
  | { readonly kind: "link"; readonly program: Program }
  | { readonly kind: "run"; readonly bundle: Bundle; readonly request: RunRequest };

// An exception here ends the thread, which the main thread takes as a fault of ours.
parentPort?.on("message", async (job: Job) => {
  // JSON crosses between threads several times faster than the objects of a trace do. The caller has the maze.
  const answer = job.kind === "link" ? link(job.program) : packTrace(await runBundle(job.bundle, job.request));
  parentPort?.postMessage(JSON.stringify(answer));
});
parentPort?.postMessage("{}");
if ((workerData as { isBrief: boolean }).isBrief) useBaselineCompilerOnly();
warmUp();

/**
 * Keeps V8 from optimising the WebAssembly that this process compiles from now on. It would set about QuickJS's
 * interpreter at once, and Node cannot exit until that is done, which takes longer than one student's tests.
 * The price is that heavy computation takes up to half as long again. Fuel is counted the same.
 */
function useBaselineCompilerOnly(): void {
  // V8 turns down code that was saved under other flags than it starts with.
  if (process.env.MAZEGRADE_SAVE_CODE) return;
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
