import fc from "fast-check";
import { expect, test } from "vitest";
import type { TraceEvent } from "../../src/maze-api/trace.js";
import { packEvents, unpackEvents } from "../../src/reports/pack-events.js";

const place = { file: fc.constantFrom("A", "B"), line: fc.integer({ min: 1, max: 2 }) };
const callers = fc.option(fc.array(fc.record(place), { minLength: 1, maxLength: 2 }), { nil: undefined });
const at = fc.option(fc.record({ ...place, callers }), { nil: undefined });
const event: fc.Arbitrary<TraceEvent> = fc.oneof(
  fc.record({
    kind: fc.constant("call"),
    method: fc.constantFrom("moveUp", "isWall"),
    args: fc.constantFrom(undefined, [1], ["1"]),
    at,
  }),
  fc.record({
    kind: fc.constant("print"),
    stream: fc.constantFrom("out", "err"),
    text: fc.string({ maxLength: 1 }),
    at,
  }),
);

test("packed events come back as they were", () => {
  const loops = fc.array(fc.tuple(fc.array(event, { maxLength: 4 }), fc.nat(40)), { maxLength: 6 });
  fc.assert(
    fc.property(loops, (parts) => {
      const events = parts.flatMap(([body, turns]) => Array.from({ length: turns }, () => body).flat());
      expect(unpackEvents(JSON.parse(JSON.stringify(packEvents(events))))).toEqual(JSON.parse(JSON.stringify(events)));
    }),
  );
});

test("an endless loop packs into a few bytes", () => {
  const events = Array.from({ length: 100_000 }, (_, index): TraceEvent => ({ kind: "call", method: `m${index % 3}` }));
  expect(JSON.stringify(packEvents(events)).length).toBeLessThan(200);
});
