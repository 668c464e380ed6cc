// Copying memory back is most of what a short run costs, so these copy as little as they can.
import { platform } from "../platform.js";
import { isAllZero, wipe } from "../zeros.js";
import type { Memory } from "./memory.js";

/** The parts of CPython's memory, in their order. */
export interface Regions {
  /** Nothing is ever written below this. */
  readonly constantsEnd: number;
  readonly stackStart: number;
  readonly heapStart: number;
  readonly heapEnd: number;
}

/** Stretches of the memory as they were between two calls, when the stack is empty. */
export interface Snapshot {
  readonly stretches: readonly { readonly start: number; readonly bytes: Uint8Array }[];
  readonly memoryBytes: number;
}

/** How the C library's allocator, dlmalloc, lays out a chunk. */
const CHUNK = { sizeAt: 4, inUseBit: 2, flagBits: 7, headerBytes: 8 };
/** Memory is compared, and left out, in blocks of this size. */
const BLOCK_BYTES = 8192;
const STACK_BLOCK_BYTES = 2 ** 16;

/**
 * All that is in use, with the constants as the first stretch. Compiling leaves large holes in the heap. Each is
 * allocated here and never used, so that it need never be copied.
 */
export function takeSnapshot(memory: Memory, regions: () => Regions, malloc: (bytes: number) => number): Snapshot {
  const plugs = holeSizes(memory, regions()).map((size) => ({ at: malloc(size), size }));
  const { constantsEnd, stackStart, heapStart, heapEnd } = regions();
  const gaps = plugs.sort((first, second) => first.at - second.at).flatMap(({ at, size }) => [at, at + size]);
  const bounds = [0, constantsEnd, constantsEnd, stackStart, heapStart, ...gaps, heapEnd];
  const stretches = bounds.flatMap((start, index) =>
    index % 2 === 0 ? { start, bytes: memory.bytes.slice(start, bounds[index + 1]) } : [],
  );
  return { stretches, memoryBytes: memory.bytes.length };
}

/** For a memory that was set to `base`. It has bytes of its own only where they differ, and no constants. */
export function snapshotOnTopOf(base: Snapshot, memory: Memory, { heapEnd }: Regions): Snapshot {
  const stretches = base.stretches.slice(1);
  let end = 0;
  for (const { start, bytes } of base.stretches.slice(1)) {
    end = start + bytes.length;
    for (let at = start; at < end; at += BLOCK_BYTES) {
      const block = memory.bytes.subarray(at, Math.min(end, at + BLOCK_BYTES));
      if (!startsWith(bytes.subarray(at - start), block)) stretches.push({ start: at, bytes: block.slice() });
    }
  }
  stretches.push({ start: end, bytes: memory.bytes.slice(end, heapEnd) });
  return { stretches, memoryBytes: memory.bytes.length };
}

export function restoreSnapshot(memory: Memory, { stretches, memoryBytes }: Snapshot): void {
  memory.growTo(memoryBytes);
  for (const { start, bytes } of stretches) memory.bytes.set(bytes, start);
}

/** Clears all that the snapshot does not cover, where another program has left its bytes. */
export function wipeAround(memory: Memory, { stretches }: Snapshot): void {
  for (const [index, { start, bytes }] of stretches.entries()) {
    wipe(memory.bytes.subarray(start + bytes.length, stretches[index + 1]?.start));
  }
}

/** Clears what a run has left on the stack and beyond the snapshot's heap, which the next could otherwise read. */
export function wipeAfterRun(
  memory: Memory,
  { stackStart, heapStart, heapEnd }: Regions,
  { stretches }: Snapshot,
): void {
  const last = stretches.at(-1);
  if (last) memory.bytes.fill(0, last.start + last.bytes.length, heapEnd);
  // The stack grows downwards, and is seldom deep.
  for (let end = heapStart; end > stackStart; end -= STACK_BLOCK_BYTES) {
    const block = memory.bytes.subarray(Math.max(stackStart, end - STACK_BLOCK_BYTES), end);
    if (isAllZero(block)) break;
    block.fill(0);
  }
}

/** What each can hold. The last free chunk is the room to grow, and is no hole. */
function holeSizes(memory: Memory, { heapStart, heapEnd }: Regions): number[] {
  const sizes: number[] = [];
  for (let at = heapStart, size = 0; at < heapEnd - BLOCK_BYTES; at += size) {
    const head = memory.word(at + CHUNK.sizeAt);
    size = head & ~CHUNK.flagBits;
    if (size === 0) throw new Error("Python's heap is not laid out as expected");
    const isHole = !(head & CHUNK.inUseBit) && size > BLOCK_BYTES && at + size < heapEnd - BLOCK_BYTES;
    if (isHole) sizes.push(size - CHUNK.headerBytes);
  }
  return sizes;
}

function startsWith(whole: Uint8Array, part: Uint8Array): boolean {
  return platform.areEqual(whole.subarray(0, part.length), part);
}
