import type { CallEvent, TraceEvent } from "../../maze-api/trace.js";
import type { PackedEvents } from "../../reports/page-data.js";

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
