import type { Value } from "../maze-api/api.js";
import type { CallEvent, TraceEvent } from "../maze-api/trace.js";
import { cached } from "../text/maps.js";

const MAX_PERIOD = 64;
const MIN_REPEAT = 4;

/** Programs are loops, so a trace is a few events over and over. An endless loop packs into a few bytes. */
export function packEvents(events: readonly TraceEvent[]): PackedEvents {
  const kinds: PackedEvents["kinds"][number][] = [];
  const indexByKey = new Map<string, number>();
  const indexOf = (key: string, kind: (typeof kinds)[number]): number =>
    cached(indexByKey, key, () => kinds.push(kind) - 1);
  const indexes = events.map((event) => {
    if (event.kind !== "call") return indexOf(JSON.stringify(event), event);
    const { kind, method, args, at } = event;
    const bare = indexOf(`${method} ${at?.line} ${at?.file}`, { kind, method, at });
    return args ? indexOf(JSON.stringify([bare, args]), [bare, ...args]) : bare;
  });
  const order: PackedEvents["order"][number][] = [];
  for (let at = 0; at < indexes.length; ) {
    const repeat = longestRepeat(indexes, at);
    const isWorthIt = repeat[1] >= MIN_REPEAT;
    order.push(isWorthIt ? repeat : (indexes[at] ?? 0));
    at += isWorthIt ? repeat[1] : 1;
  }
  return { kinds, order };
}

function longestRepeat(indexes: readonly number[], at: number): [distance: number, length: number] {
  let best: [number, number] = [0, 0];
  for (let distance = 1; distance <= Math.min(MAX_PERIOD, at) && best[1] <= MAX_PERIOD; distance++) {
    let length = 0;
    while (at + length < indexes.length && indexes[at + length] === indexes[at + length - distance]) length++;
    if (length > best[1]) best = [distance, length];
  }
  return best;
}

export function unpackEvents({ kinds, order }: PackedEvents): TraceEvent[] {
  const table = kinds.map((kind) => {
    if (!Array.isArray(kind)) return kind;
    const [index, ...args] = kind;
    return { ...(kinds[index] as CallEvent), args };
  });
  const events: TraceEvent[] = [];
  const add = (event: TraceEvent | undefined): unknown => event && events.push(event);
  for (const item of order) {
    if (typeof item === "number") add(table[item]);
    else for (let count = 0; count < item[1]; count++) add(events[events.length - item[0]]);
  }
  return events;
}

export interface PackedEvents {
  /**
   * Each different event once. Calls have no answers, since the world gives those again.
   * A call with arguments is the index of the same call without them, and then the arguments.
   */
  readonly kinds: readonly (TraceEvent | [bareCall: number, ...args: Value[]])[];
  /** An index into `kinds`, or "repeat `length` events, starting `distance` back". */
  readonly order: readonly (number | readonly [distance: number, length: number])[];
}
