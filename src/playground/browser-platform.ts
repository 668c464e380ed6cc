// What languages/platform.ts is in a browser's worker. The build puts this file in its place.
import { config } from "zod";
import type { Platform } from "../languages/platform.js";
import type { Runtime } from "../sandbox/runtime.js";
import { type PackedFiles, unpack } from "./packed.js";

/** The build fills this in. */
declare const NODE_MODULES: readonly string[];
declare function importScripts(address: string): void;

// Zod would otherwise try `new Function`, which the page's policy forbids, as soon as a module makes a schema.
config({ jitless: true });

let packed: PackedFiles = {};
let starter: Platform["startRuntime"];

/** The engines import this file, so it cannot import them. */
export function setUpPlatform(files: PackedFiles, startRuntime: Platform["startRuntime"]): void {
  [packed, starter] = [files, startRuntime];
}

export const platform: Platform = {
  has: (name: string): boolean => name in packed,
  read: (name: string): Uint8Array<ArrayBuffer> => unpack(packed, name),
  load(name: string): unknown {
    const module = { exports: {} };
    const script = new Blob(["self.loaded = (module, exports) => {", unpack(packed, name), "\n}"], {
      type: "text/javascript",
    });
    const address = URL.createObjectURL(script);
    importScripts(address);
    URL.revokeObjectURL(address);
    Reflect.get(self, "loaded")(module, module.exports);
    return module.exports;
  },
  startRuntime: (settings): Promise<Runtime> => starter(settings),
  keyOf: (value: unknown): string => JSON.stringify(value),
  isNodeModule: (specifier: string): boolean => specifier.startsWith("node:") || NODE_MODULES.includes(specifier),
  areEqual,
  stackLimit: "browser-stack",
};

/** Snapshots compare many megabytes for each program, so this goes by words. */
function areEqual(first: Uint8Array, second: Uint8Array): boolean {
  const { length } = first;
  if (length !== second.length) return false;
  const [left, right] = [first, second].map(({ buffer, byteOffset }) => new DataView(buffer, byteOffset, length)) as [
    DataView,
    DataView,
  ];
  let at = 0;
  for (; at + 4 <= length; at += 4) if (left.getInt32(at, true) !== right.getInt32(at, true)) return false;
  for (; at < length; at++) if (first[at] !== second[at]) return false;
  return true;
}
