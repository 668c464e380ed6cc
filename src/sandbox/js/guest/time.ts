import { watch } from "./ending.js";

interface Timer {
  dueMs: number;
  readonly everyMs: number | undefined;
  readonly action: () => unknown;
}

let nowMs = 0;
let startMs = 0;
let lastId = 0;
const timers = new Map<number, Timer>();

export function setClock(clockMs: number): void {
  nowMs = clockMs;
  startMs = clockMs;
}

/** Each look at the clock moves it on, so a loop that waits for it comes to an end. */
function now(): number {
  return ++nowMs;
}

/** Node's `process.hrtime`, on the same clock as `performance.now`. */
export const hrtime = Object.assign(
  ([seconds, nanoseconds]: readonly [number, number] = [0, 0]): [number, number] => {
    const elapsedMs = now() - startMs - seconds * 1000 - nanoseconds / 1e6;
    return [Math.floor(elapsedMs / 1000), Math.round((elapsedMs % 1000) * 1e6)];
  },
  { bigint: (): bigint => BigInt(Math.round((now() - startMs) * 1e6)) },
);

export function schedule(action: () => unknown, delayMs: unknown, repeats = false): number {
  const waitMs = Math.max(1, Number(delayMs) || 0);
  timers.set(++lastId, { dueMs: nowMs + waitMs, everyMs: repeats ? waitMs : undefined, action });
  return lastId;
}

/** Jumps to the next timer, so waiting takes no time. Returns false when none is left. */
export function runNextTimer(): boolean {
  let next: [number, Timer] | undefined;
  for (const entry of timers) if (!next || entry[1].dueMs < next[1].dueMs) next = entry;
  if (!next) return false;
  const [id, timer] = next;
  nowMs = Math.max(nowMs, timer.dueMs);
  if (timer.everyMs === undefined) timers.delete(id);
  else timer.dueMs = nowMs + timer.everyMs;
  watch(timer.action());
  return true;
}

export function timeGlobals(): object {
  type Callback = (...args: unknown[]) => unknown;
  const clear = (id: number): void => void timers.delete(id);
  return {
    Date: fixedDate(),
    performance: { now: (): number => now() - startMs },
    setTimeout: (callback: Callback, delayMs: unknown, ...args: unknown[]) =>
      schedule(() => callback(...args), delayMs),
    setInterval: (callback: Callback, delayMs: unknown, ...args: unknown[]) =>
      schedule(() => callback(...args), delayMs, true),
    setImmediate: (callback: Callback, ...args: unknown[]) => schedule(() => callback(...args), 0),
    queueMicrotask: (callback: Callback): void => void watch(Promise.resolve().then(callback)),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
}

/** A `Date` on our clock, whose local time is UTC on every machine. */
function fixedDate(): DateConstructor {
  const { prototype } = Date;
  for (const name of Object.getOwnPropertyNames(prototype).filter((method) => /^[gs]etUTC/.test(method))) {
    Reflect.set(prototype, name.replace("UTC", ""), Reflect.get(prototype, name));
  }
  for (const name of ["", "Date", "Time", "Locale", "LocaleDate", "LocaleTime"]) {
    Reflect.set(prototype, `to${name}String`, prototype.toUTCString);
  }
  prototype.getTimezoneOffset = (): number => 0;
  Date.now = now;
  const timeOf = (args: unknown[]): unknown => (args.length > 1 ? Reflect.apply(Date.UTC, null, args) : args[0]);
  const fixed = new Proxy(Date, {
    apply: (real: DateConstructor): string => new real(now()).toString(),
    construct: (real: DateConstructor, args: unknown[], target: DateConstructor): object =>
      Reflect.construct(real, [args.length === 0 ? now() : timeOf(args)], target),
  });
  prototype.constructor = fixed;
  return fixed;
}
