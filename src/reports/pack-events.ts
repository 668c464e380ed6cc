import type { TraceEvent } from "../maze-api/trace.js";
import type { PackedEvents } from "./page-data.js";

const MAX_PERIOD = 64;
const MIN_REPEAT = 4;

/** Programs are loops, so a trace is a few events over and over. An endless loop packs into a few bytes. */
export function packEvents(events: readonly TraceEvent[]): PackedEvents {
  const kinds: PackedEvents["kinds"][number][] = [];
  const indexByKey = new Map<string, number>();
  const indexOf = (key: string, kind: (typeof kinds)[number]): number => {
    const index = indexByKey.get(key) ?? kinds.push(kind) - 1;
    indexByKey.set(key, index);
    return index;
  };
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
