import type { Value } from "../maze-api/api.js";
import type { CallEvent, Site, Trace, TraceEvent } from "../maze-api/trace.js";
import { cached } from "../text/maps.js";

/**
 * A trace on its way to another thread or to the disk. Most events are calls that differ only in their answers, and
 * JSON reads lists of numbers many times faster than it reads objects.
 */
export interface PackedTrace extends Omit<Trace, "maze" | "events"> {
  /** Each different event once, without the answer of a call. */
  readonly kinds: readonly TraceEvent[];
  /** For each different event: an index into `kinds`, and its answer. */
  readonly kindOf: readonly number[];
  readonly answers: readonly (Value | null)[];
  /** Indexes into those two lists. */
  readonly order: readonly number[];
}

/** A trace that came from a worker is stored as it came. */
const packedForms = new WeakMap<readonly TraceEvent[], Pick<PackedTrace, "kinds" | "kindOf" | "answers" | "order">>();

export function packTrace({ maze: _, events, ...trace }: Trace): PackedTrace {
  const known = packedForms.get(events);
  if (known) return { ...trace, ...known };
  const kinds: TraceEvent[] = [];
  const kindOf: number[] = [];
  const answers: (Value | null)[] = [];
  const bySite = new Map<Site | undefined, Map<string, number>>();
  const indexes = new Map<TraceEvent, number>();
  const add = (event: TraceEvent): number => {
    if (event.kind === "call" && !event.args) {
      const { kind, method, at } = event;
      const byMethod = cached(bySite, at, () => new Map<string, number>());
      kindOf.push(cached(byMethod, method, () => kinds.push({ kind, method, at }) - 1));
      answers.push(event.answer ?? null);
    } else {
      kindOf.push(kinds.push(event) - 1);
      answers.push(null);
    }
    indexes.set(event, indexes.size);
    return indexes.size - 1;
  };
  return { ...trace, kinds, kindOf, answers, order: events.map((event) => indexes.get(event) ?? add(event)) };
}

export function unpackTrace(packed: PackedTrace, maze: Trace["maze"]): Trace {
  const { kinds, kindOf, answers, order, version, entry, ...trace } = packed;
  const different = kindOf.map((index, own): TraceEvent => {
    const answer = answers[own] ?? null;
    if (answer === null) return kinds[index] as TraceEvent;
    const { kind, method, at } = kinds[index] as CallEvent;
    return at ? { kind, method, answer, at } : { kind, method, answer };
  });
  const events = order.map((index) => different[index] as TraceEvent);
  packedForms.set(events, { kinds, kindOf, answers, order });
  return { version, maze, entry, events, ...trace };
}
