import path from "path-browserify";
import { MAX_COUNTED_OBJECTS, NO_SITE } from "../../../sandbox/protocol.js";
import { ask, field, lastStatement, markSite } from "./channel.js";
import { lastLoop } from "./ending.js";
import { packageNamed } from "./packages.js";
import { awaited, watch } from "./rejections.js";
import type { ModuleInfo } from "./setup.js";

interface Module {
  exports: unknown;
}

type ModuleBody = (
  exports: unknown,
  require: unknown,
  module: Module,
  filename: string,
  dirname: string,
  support: object,
) => unknown;

export let isMainEntered = false;

/** The first module calls this wherever it enters or calls something named `main`. */
function enteredMain(result?: unknown): unknown {
  isMainEntered = true;
  return result;
}

const bodies: ModuleBody[] = [];
const loaded = new Map<number, Module>();

export function define(body: ModuleBody): void {
  bodies.push(body);
}

/** It has only characters that a URL leaves alone, since programs compare it with `import.meta.url` in many ways. */
export function fileNameOf(info: ModuleInfo | undefined): string {
  return `/${info?.path.replace(/[^\w./-]/g, "_")}`;
}

/** Runs the first module, and gives it once it has finished. */
export async function loadEntry(infos: readonly ModuleInfo[]): Promise<Module> {
  const entry: Module = { exports: {} };

  const evaluate = (index: number): unknown => {
    const module = index === 0 ? entry : { exports: {} };
    loaded.set(index, module);
    const require = (specifier: unknown): unknown => {
      const target = infos[index]?.imports.find(([known]) => known === specifier)?.[1];
      if (target === undefined) return packageNamed(String(specifier), require);
      if (!loaded.has(target)) evaluate(target);
      return loaded.get(target)?.exports;
    };
    const filename = fileNameOf(infos[index]);
    const folder = path.dirname(filename);
    const support = {
      at: markSite,
      watch,
      awaited,
      made,
      lastLoop,
      lastStatement,
      enteredMain,
      meta: { url: `file://${filename}`, filename, dirname: folder, main: index === 0 },
    };
    const resolve = (specifier: string): string =>
      specifier.startsWith(".") ? path.join(folder, specifier) : specifier;
    Object.assign(require, { main: entry, resolve, cache: {} });
    return bodies[index]?.(module.exports, require, module, filename, folder, support);
  };

  // `require` cannot wait, so modules that do are run beforehand, each after those it imports.
  const visited = new Set<number>();
  const runWaiting = async (index: number): Promise<void> => {
    if (visited.has(index)) return;
    visited.add(index);
    for (const [, target] of infos[index]?.imports ?? []) await runWaiting(target);
    if (infos[index]?.waits && !loaded.has(index)) await evaluate(index);
  };
  await runWaiting(0);
  if (!loaded.has(0)) evaluate(0);
  return entry;
}

const counts = new Map<string, number>();

/** Reports a new object under its class and each class above that, as running their constructors would in Java. */
function made(object: object): object {
  for (
    let type = Object.getPrototypeOf(object);
    type && type !== Object.prototype;
    type = Object.getPrototypeOf(type)
  ) {
    const name = `${type.constructor?.name}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    if (count <= MAX_COUNTED_OBJECTS && !(name in globalThis)) ask("made", NO_SITE, field(name));
  }
  return object;
}
