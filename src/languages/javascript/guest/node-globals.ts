import { fixedDate } from "./clock.js";
import { structuredClone } from "./clone.js";
import { makeConsole } from "./console.js";
import { forbiddenStandIn } from "./forbidden.js";
import { defineLazyGlobal, library } from "./libraries.js";
import { performance } from "./performance.js";
import { process } from "./process.js";
import { noteHandlers } from "./rejections.js";
import { readLine } from "./standard-input.js";
import { atomicsWait, timers } from "./timers.js";

const IN_LIBRARY = [
  ...(["AbortController", "AbortSignal", "AsyncDisposableStack", "atob", "btoa", "Buffer"] as const),
  ...(["CustomEvent", "DisposableStack", "DOMException", "Event", "EventTarget", "SuppressedError"] as const),
  ...(["TextDecoder", "TextEncoder", "URL", "URLSearchParams"] as const),
];

/** Gives QuickJS what a program finds in Node without an import. */
export function installGlobals(): void {
  Object.assign(globalThis, timers, {
    Date: fixedDate(),
    performance,
    global: globalThis,
    console: makeConsole(),
    process,
    prompt: readLine,
    structuredClone,
    navigator: {
      hardwareConcurrency: 1,
      language: "en-US",
      languages: ["en-US"],
      platform: "linux",
      userAgent: "Node.js",
    },
    Atomics: forbiddenStandIn("Atomics", () => ({ wait: atomicsWait })),
    fetch: forbiddenStandIn("fetch"),
    WebSocket: forbiddenStandIn("WebSocket"),
    Worker: forbiddenStandIn("Worker"),
  });
  for (const name of IN_LIBRARY) defineLazyGlobal(name, () => library("node").globals[name]);
  defineLazyGlobal("crypto", () => forbiddenStandIn("crypto", () => library("node").globals.crypto));
  defineLazyGlobal("Intl", () => forbiddenStandIn("Intl", () => library("intl").intl));
  addHidden(Symbol, { dispose: Symbol("Symbol.dispose"), asyncDispose: Symbol("Symbol.asyncDispose") });
  addHidden(Array, {
    fromAsync: (...args: unknown[]): unknown => Reflect.apply(library("node").fromAsync, Array, args),
  });
  addHidden(Error, { captureStackTrace, stackTraceLimit: 10 });
  // QuickJS's stack has no message, and is mostly frames of ours.
  addHidden(Error.prototype, { [Symbol.for("nodejs.util.inspect.custom")]: Error.prototype.toString });
  noteHandlers();
}

function captureStackTrace(target: object): void {
  const frames = new Error().stack?.replace(/.*\n/, "");
  addHidden(target, { stack: `${Error.prototype.toString.call(target)}\n${frames}` });
}

/** As built-in members are, so that no `for in` meets them. */
function addHidden(target: object, members: object): void {
  for (const key of Reflect.ownKeys(members))
    Object.defineProperty(target, key, { value: Reflect.get(members, key), writable: true, configurable: true });
}
