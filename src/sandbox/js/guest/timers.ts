import { elapsedMs, skipTo } from "./clock.js";
import { watch } from "./ending.js";

type Callback = (...args: unknown[]) => unknown;

interface Timer {
  dueMs: number;
  /** Cleared by `unref`, after which the program may end without it. */
  isAwaited: boolean;
  readonly everyMs: number | undefined;
  readonly action: () => unknown;
}

let lastId = 0;
const timers = new Map<number, Timer>();

/** Gives what Node does: an object that also serves as a number. */
export function schedule(action: () => unknown, delayMs: unknown, repeats = false): object {
  const waitMs = Math.max(1, Number(delayMs) || 0);
  const id = ++lastId;
  const timer: Timer = { dueMs: elapsedMs + waitMs, isAwaited: true, everyMs: repeats ? waitMs : undefined, action };
  timers.set(id, timer);
  const awaiting = (isAwaited: boolean) => (): object => {
    timer.isAwaited = isAwaited;
    return handle;
  };
  const handle = { ref: awaiting(true), unref: awaiting(false), valueOf: (): number => id };
  return handle;
}

export function sleep(delayMs: unknown, value?: unknown): Promise<unknown> {
  return new Promise((resolve) => schedule(() => resolve(value), delayMs));
}

/** Jumps to the next timer, so waiting takes no time. Returns false when none is left. */
export function runNextTimer(): boolean {
  let next: [number, Timer] | undefined;
  let isAwaited = false;
  for (const entry of timers) {
    isAwaited ||= entry[1].isAwaited;
    if (!next || entry[1].dueMs < next[1].dueMs) next = entry;
  }
  if (!next || !isAwaited) return false;
  const [id, timer] = next;
  skipTo(timer.dueMs);
  if (timer.everyMs === undefined) timers.delete(id);
  else timer.dueMs = elapsedMs + timer.everyMs;
  watch(timer.action());
  return true;
}

export function timerGlobals(): object {
  const clear = (handle: unknown): void => void timers.delete(Number(handle));
  const later =
    (repeats: boolean) =>
    (callback: Callback, delayMs: unknown, ...args: unknown[]): object =>
      schedule(() => callback(...args), delayMs, repeats);
  return {
    setTimeout: Object.assign(later(false), { promised: sleep }),
    setInterval: later(true),
    setImmediate: (callback: Callback, ...args: unknown[]): object => schedule(() => callback(...args), 0),
    queueMicrotask: (callback: Callback): void => void watch(Promise.resolve().then(callback)),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
    // Only as the usual way to sleep without a promise: there is no other thread to wait for.
    Atomics: {
      wait(_array: unknown, _index: unknown, _value: unknown, delayMs: unknown): string {
        skipTo(elapsedMs + (Number(delayMs) || 0));
        return "timed-out";
      },
    },
  };
}
