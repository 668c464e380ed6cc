import type { TraceEvent } from "../../maze-api/trace.js";
import type { PackedEvents } from "../../reports/page-data.js";

export function unpackEvents({ kinds, order }: PackedEvents): TraceEvent[] {
  const events: TraceEvent[] = [];
  const add = (event: TraceEvent | undefined): unknown => event && events.push(event);
  for (const item of order) {
    if (typeof item === "number") add(kinds[item]);
    else for (let count = 0; count < item[1]; count++) add(events[events.length - item[0]]);
  }
  return events;
}
