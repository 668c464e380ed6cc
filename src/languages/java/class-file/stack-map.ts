import { join, Reader, u2 } from "./bytes.js";

const SAME_ONE_ITEM = 64;
const SAME_ONE_ITEM_EXTENDED = 247;
const SAME_EXTENDED = 251;
const FULL = 255;
const OBJECT_TYPE = 7;
const UNINITIALISED_TYPE = 8;

/**
 * Moves the verifier's frames (JVM specification, section 4.7.4) along with the code. Inserted code leaves the stack
 * and the locals as it found them, so no frame changes otherwise.
 */
export function moveStackMap(
  bytes: Buffer,
  movedLabel: (offset: number) => number,
  movedInstruction: (offset: number) => number,
): Buffer {
  const reader = new Reader(bytes);
  const types = (count: number): number[] =>
    Array.from({ length: count }, () => {
      const tag = reader.u1();
      if (tag === OBJECT_TYPE) return [tag, ...u2(reader.u2())];
      return tag === UNINITIALISED_TYPE ? [tag, ...u2(movedInstruction(reader.u2()))] : [tag];
    }).flat();
  const countedTypes = (): number[] => {
    const count = reader.u2();
    return [...u2(count), ...types(count)];
  };

  let oldOffset = -1;
  let newOffset = -1;
  const frames = reader.list(() => {
    const kind = reader.u1();
    const isShort = kind < 2 * SAME_ONE_ITEM;
    oldOffset += 1 + (isShort ? kind % SAME_ONE_ITEM : reader.u2());
    const delta = u2(movedLabel(oldOffset) - newOffset - 1);
    newOffset = movedLabel(oldOffset);
    // The short kinds have no room for a larger distance, so they are written in their long form.
    if (kind < SAME_ONE_ITEM) return [SAME_EXTENDED, ...delta];
    if (isShort || kind === SAME_ONE_ITEM_EXTENDED) return [SAME_ONE_ITEM_EXTENDED, ...delta, ...types(1)];
    if (kind === FULL) return [kind, ...delta, ...countedTypes(), ...countedTypes()];
    return [kind, ...delta, ...types(Math.max(0, kind - SAME_EXTENDED))];
  });
  return join([u2(frames.length), ...frames]);
}
