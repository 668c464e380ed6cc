import { elapsedMs, skipTo } from "./clock.js";
import { watch } from "./rejections.js";

type Callback = (...args: unknown[]) => unknown;

interface Timer {
  dueMs: number;
  /** Cleared by `unref`, after which the program may end without it. */
  isAwaited: boolean;
  readonly everyMs: number | undefined;
  readonly action: () => unknown;
}

/** The key under which `util.promisify` finds the promised form of a function whose callback is not the usual kind. */
export const PROMISED: unique symbol = Symbol.for("nodejs.util.promisify.custom");

let lastId = 0;
const pending = new Map<number, Timer>();
const idleActions: (() => unknown)[] = [];

/** Gives what Node does: an object that also serves as a number. */
export function schedule(action: () => unknown, delayMs: unknown, repeats = false): object {
  return startTimer(action, Math.max(1, Number(delayMs) || 0), repeats);
}

/** Comes before any timer of the program's, as input does that is already there. */
export function atOnce(action: () => unknown): void {
  startTimer(action, 0, false);
}

/** For when the program has nothing else left to do. */
export function whenIdle(action: () => unknown): void {
  idleActions.push(action);
}

export function runIdleAction(): boolean {
  const action = idleActions.shift();
  watch(action?.());
  return action !== undefined;
}

function startTimer(action: () => unknown, waitMs: number, repeats: boolean): object {
  const id = ++lastId;
  const timer: Timer = { dueMs: elapsedMs + waitMs, isAwaited: true, everyMs: repeats ? waitMs : undefined, action };
  pending.set(id, timer);
  const awaiting = (isAwaited: boolean) => (): object => {
    timer.isAwaited = isAwaited;
    return handle;
  };
  const handle = {
    ref: awaiting(true),
    unref: awaiting(false),
    hasRef: (): boolean => timer.isAwaited,
    refresh(): object {
      pending.set(id, Object.assign(timer, { dueMs: elapsedMs + waitMs }));
      return handle;
    },
    close: (): void => clear(id),
    valueOf: (): number => id,
  };
  return handle;
}

function sleep(delayMs: unknown, value?: unknown, options?: { signal?: AbortSignal }): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    signal?.throwIfAborted();
    const handle = schedule(() => resolve(value), delayMs);
    signal?.addEventListener("abort", () => {
      clear(handle);
      reject(signal.reason);
    });
  });
}

/** Jumps to the next timer, so waiting takes no time. Returns false when none is left. */
export function runNextTimer(): boolean {
  let next: [number, Timer] | undefined;
  let isAwaited = false;
  for (const entry of pending) {
    isAwaited ||= entry[1].isAwaited;
    if (!next || entry[1].dueMs < next[1].dueMs) next = entry;
  }
  if (!next || !isAwaited) return false;
  const [id, timer] = next;
  skipTo(timer.dueMs);
  if (timer.everyMs === undefined) pending.delete(id);
  else timer.dueMs = elapsedMs + timer.everyMs;
  watch(timer.action());
  return true;
}

export const timers = {
  setTimeout: Object.assign(later(false), { [PROMISED]: sleep }),
  setInterval: later(true),
  setImmediate: Object.assign(
    (callback: Callback, ...args: unknown[]): object => schedule(() => callback(...args), 0),
    { [PROMISED]: sleepBriefly },
  ),
  queueMicrotask: (callback: Callback): void => void watch(Promise.resolve().then(callback)),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

export const promisedTimers = {
  setTimeout: sleep,
  setImmediate: sleepBriefly,
  async *setInterval(delayMs: unknown, value?: unknown): AsyncGenerator<unknown> {
    for (;;) yield await sleep(delayMs, value);
  },
  scheduler: { wait: (delayMs: unknown): Promise<unknown> => sleep(delayMs), yield: sleepBriefly },
};

/** Only as the usual way to sleep without a promise: there is no other thread to wait for. */
export function atomicsWait(_array: unknown, _index: unknown, _value: unknown, delayMs: unknown): string {
  skipTo(elapsedMs + (Number(delayMs) || 0));
  return "timed-out";
}

function sleepBriefly(value?: unknown): Promise<unknown> {
  return sleep(0, value);
}

function later(repeats: boolean): (callback: Callback, delayMs: unknown, ...args: unknown[]) => object {
  return (callback, delayMs, ...args) => schedule(() => callback(...args), delayMs, repeats);
}

function clear(handle: unknown): void {
  pending.delete(Number(handle));
}
