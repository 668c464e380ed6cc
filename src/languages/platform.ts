// All that the parser and the engines of WebAssembly need of Node. The playground's build puts
// playground/browser-platform.ts in its place, so the same code grades in a browser.
import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { digestOf } from "../io/digest.js";
import { packagePath } from "../io/package-paths.js";
import type { LimitName } from "../maze-api/trace.js";
import type { Runtime } from "../sandbox/runtime.js";
import type { WorkerSettings } from "./worker-runtime.js";

/** Each `name` is a path below dist/. */
export interface Platform {
  has(name: string): boolean;
  read(name: string): Uint8Array<ArrayBuffer>;
  /** Runs a CommonJS file afresh, and gives its exports. */
  load(name: string): unknown;
  startRuntime(settings: WorkerSettings): Promise<Runtime>;
  /** Different for different values. */
  keyOf(value: unknown): string;
  isNodeModule(specifier: string): boolean;
  areEqual(first: Uint8Array, second: Uint8Array): boolean;
  /** What it means when the thread's own stack runs out before the engine's. */
  readonly stackLimit: LimitName;
}

export const platform: Platform = {
  has: (name: string): boolean => existsSync(packagePath("dist", name)),
  read: (name: string): Uint8Array<ArrayBuffer> => readFileSync(packagePath("dist", name)),
  load(name: string): unknown {
    const require = createRequire(import.meta.url);
    const file = require.resolve(packagePath("dist", name));
    const exports: unknown = require(file);
    delete require.cache[file];
    return exports;
  },
  startRuntime: async (settings: WorkerSettings): Promise<Runtime> =>
    new (await import("./worker-runtime.js")).WorkerRuntime(settings),
  keyOf: digestOf,
  isNodeModule: isBuiltin,
  areEqual: (first: Uint8Array, second: Uint8Array): boolean => Buffer.compare(first, second) === 0,
  // Our threads are given far more stack than any program should need.
  stackLimit: "depth",
};
