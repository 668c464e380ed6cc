// What work inside an engine's own functions costs. The counters in QuickJS and in CPython both go by these.

const INSTRUCTIONS_PER_UNIT = 12;
/** A longer loop branches, so only its start counts. */
export const MAX_LOOP_INSTRUCTIONS = 48;
export const UNITS_PER_CALL = 4;
/** A block copy or fill costs a unit for each 2 to the power of this many bytes. */
export const BYTES_PER_UNIT_SHIFT = 4;

/** What one turn of a loop with so many instructions costs. */
export function unitsPerTurn(instructions) {
  return Math.ceil(Math.min(instructions, MAX_LOOP_INSTRUCTIONS) / INSTRUCTIONS_PER_UNIT);
}
