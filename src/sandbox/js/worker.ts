import { parentPort, workerData } from "node:worker_threads";
import { packTrace } from "../event-log.js";
import type { Program } from "../program.js";
import type { RunRequest } from "../runtime.js";
import { useBaselineCompilerOnly } from "./baseline-only.js";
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
