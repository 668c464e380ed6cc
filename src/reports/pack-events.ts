import type { Value } from "../maze-api/api.js";
import type { CallEvent, Site, TraceEvent } from "../maze-api/trace.js";
import { cached } from "../text/maps.js";

const MAX_PERIOD = 64;
const MIN_REPEAT = 4;

/** Programs are loops, so a trace is a few events over and over. An endless loop packs into a few bytes. */
export function packEvents(events: readonly TraceEvent[]): PackedEvents {
  const kinds: PackedEvents["kinds"][number][] = [];
  const indexByKey = new Map<string, number>();
  const callers: Site[] = [];
  const callerIndexes = new Map<string, number>();
  // Calls from one line mostly share their site, which saves making a key for each.
  const bySite = new Map<Site | undefined, Map<string, number>>();
  const indexOf = (key: string, kind: (typeof kinds)[number]): number =>
    cached(indexByKey, key, () => kinds.push(kind) - 1);
  const indexOfEvent = (event: TraceEvent): number => {
    if (event.kind !== "call") return indexOf(JSON.stringify(event), event);
    const { kind, method, args, at } = event;
    const called = cached(
      cached(bySite, at, () => new Map<string, number>()),
      method,
      () => {
        const bare = indexOf(`${method} ${at?.line} ${at?.file}`, {
          kind,
          method,
          at: at && { ...at, callers: undefined },
        });
        const from = at?.callers?.map((caller) =>
          cached(callerIndexes, `${caller.line} ${caller.file}`, () => callers.push(caller) - 1),
        );
        return from ? indexOf(`${bare} ${from}`, { kind: "called", call: bare, from }) : bare;
      },
    );
    return args ? indexOf(JSON.stringify([called, args]), [called, ...args]) : called;
  };
  const indexes = events.map(indexOfEvent);
  const order: PackedEvents["order"][number][] = [];
  for (let at = 0; at < indexes.length; ) {
    const repeat = longestRepeat(indexes, at);
    const isWorthIt = repeat[1] >= MIN_REPEAT;
    order.push(isWorthIt ? repeat : (indexes[at] ?? 0));
    at += isWorthIt ? repeat[1] : 1;
  }
  return { kinds, callers, order };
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

export function unpackEvents({ kinds, callers, order }: PackedEvents): TraceEvent[] {
  const table: TraceEvent[] = [];
  for (const kind of kinds) {
    if (Array.isArray(kind)) {
      const [index, ...args] = kind;
      table.push({ ...(table[index] as CallEvent), args });
    } else if (kind.kind === "called") {
      const call = table[kind.call] as CallEvent;
      table.push({
        ...call,
        at: call.at && { ...call.at, callers: kind.from.flatMap((index) => callers[index] ?? []) },
      });
    } else table.push(kind);
  }
  const events: TraceEvent[] = [];
  const add = (event: TraceEvent | undefined): unknown => event && events.push(event);
  for (const item of order) {
    if (typeof item === "number") add(table[item]);
    else for (let count = 0; count < item[1]; count++) add(events[events.length - item[0]]);
  }
  return events;
}

/** A recursion reaches one call in hundreds of ways, so each is only indexes: into `kinds`, and into `callers`. */
interface Called {
  readonly kind: "called";
  readonly call: number;
  readonly from: readonly number[];
}

export interface PackedEvents {
  /**
   * Each different event once. Calls have no answers, since the world gives those again.
   * A call with arguments is the index of the same call without them, and then the arguments.
   */
  readonly kinds: readonly (TraceEvent | Called | [bareCall: number, ...args: Value[]])[];
  readonly callers: readonly Site[];
  /** An index into `kinds`, or "repeat `length` events, starting `distance` back". */
  readonly order: readonly (number | readonly [distance: number, length: number])[];
}
