import type { Trace } from "../../maze-api/trace.js";
import { worldKey } from "../../maze-api/worlds.js";
import { DEFAULT_LIMITS } from "../../sandbox/limits.js";
import type { RunRequest } from "../../sandbox/runtime.js";
import type { Engine } from "../worker.js";
import type { LibraryName } from "./guest/libraries.js";
import { type Bundle, link } from "./link.js";
import { Machine } from "./machine.js";
import { Run } from "./run.js";

/** The machine that the next run may use. */
let spare: Promise<Machine> | undefined;

/** Builds an engine before it is needed, for the usual limit on memory. */
export function startQuickJs(): Engine<Bundle> {
  spare ??= Machine.start(DEFAULT_LIMITS.memoryMb);
  return { link, run: runBundle };
}

async function runBundle(bundle: Bundle, request: RunRequest, libraries?: readonly LibraryName[]): Promise<Trace> {
  const { memoryMb } = request.limits;
  const kept = await spare;
  spare = undefined;
  const machine = kept?.memoryMb === memoryMb ? kept : await Machine.start(memoryMb);
  const key = `${bundle.key} ${worldKey(request.maze ?? {})}`;
  const loaded = libraries ?? machine.librariesOf(key);
  const run = new Run(machine, bundle, request);
  if (run.toTheEnd(key, loaded) && !machine.hasGrown) spare = Promise.resolve(machine);
  // A run depends on nothing but its request, so the second start gets as far as the first, and then has the library.
  return run.needs && !loaded.includes(run.needs)
    ? runBundle(bundle, request, [...loaded, run.needs])
    : run.referee.trace();
}
