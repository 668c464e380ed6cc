import { QUICK_LOOK_MS, SLOW_LOOKS } from "../../../sandbox/protocol.js";
import { polls } from "./channel.js";

/** A program that looks this often in 10,000 jumps and calls is doing nothing else. */
const LOOKS_OF_A_WAIT = 400;

export let elapsedMs = 0;
let startMs = 0;
let looks = 0;
let poll = 0;
let looksInPoll = 0;
let wasWaiting = false;
let hurryFromPoll = 0;

export function setClock(clockMs: number, pollsAllowed: number): void {
  // A library may have looked at the clock as it loaded.
  [startMs, elapsedMs, looks, looksInPoll, poll] = [clockMs, 0, 0, 0, polls()];
  hurryFromPoll = polls() + pollsAllowed / 2;
}

export function skipTo(laterMs: number): void {
  if (laterMs > elapsedMs) elapsedMs = laterMs;
}

/**
 * Each look moves the clock on: far for a loop that waits for it, so that the wait ends, and very little for one that
 * does work between looks, so that a search's own time limit is not reached. Once half the fuel is gone it
 * always moves far, so that any deadline comes before the fuel ends.
 */
export function look(): number {
  if (polls() !== poll) {
    wasWaiting = polls() === poll + 1 && looksInPoll >= LOOKS_OF_A_WAIT;
    poll = polls();
    looksInPoll = 0;
  }
  looksInPoll++;
  const isFar = wasWaiting || looksInPoll >= LOOKS_OF_A_WAIT || poll >= hurryFromPoll || ++looks <= SLOW_LOOKS;
  elapsedMs += isFar ? 1 : QUICK_LOOK_MS;
  return elapsedMs;
}

/** Node's `process.hrtime`, on the same clock as `performance.now`. */
export const hrtime = Object.assign(
  ([seconds, nanoseconds]: readonly [number, number] = [0, 0]): [number, number] => {
    const sinceMs = look() - seconds * 1000 - nanoseconds / 1e6;
    return [Math.floor(sinceMs / 1000), Math.round((sinceMs % 1000) * 1e6)];
  },
  { bigint: (): bigint => BigInt(Math.round(look() * 1e6)) },
);

/** A `Date` on our clock, whose local time is UTC on every machine. */
export function fixedDate(): DateConstructor {
  const now = (): number => startMs + Math.floor(look());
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
