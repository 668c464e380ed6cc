import type { Memory } from "./memory.js";

/** The parts of CPython's memory, in their order. */
export interface Regions {
  /** Nothing is ever written below this. */
  readonly constantsEnd: number;
  readonly stackStart: number;
  readonly heapStart: number;
  readonly heapEnd: number;
}

/** What is in use of the memory between two calls, when the stack is empty. */
export interface Snapshot {
  /** The start and the end of each stretch. */
  readonly spans: readonly (readonly [number, number])[];
  /** Of all the stretches, one after another. */
  readonly bytes: Uint8Array;
  readonly memorySize: number;
}

/** How the C library's allocator, dlmalloc, lays out a chunk. A free one has its links at its start. */
const CHUNK = { sizeAt: 4, inUseBit: 2, flagBits: 7, linksEnd: 32 };
/** Skipping less saves nothing. */
const SMALLEST_GAP = 4096;
/** Copies between addresses that are not aligned alike are several times slower. */
const ALIGNMENT = 64;
const ZEROS = new Uint8Array(2 ** 18);

/**
 * Copying a snapshot back is most of what a short run costs, so free memory is left out. One that is only to be
 * restored on top of an earlier one needs no constants either. It can take the buffer of one that it replaces.
 */
export function takeSnapshot(memory: Memory, regions: Regions, onTop?: { replaced?: Snapshot }): Snapshot {
  const used = [[onTop ? regions.constantsEnd : 0, regions.stackStart] as const, ...usedOfHeap(memory, regions)];
  const spans = used.map(([start, end]) => [start & -ALIGNMENT, (end + ALIGNMENT - 1) & -ALIGNMENT] as const);
  const size = spans.reduce((sum, [start, end]) => sum + end - start, 0);
  const spare = onTop?.replaced?.bytes.buffer;
  const bytes = new Uint8Array(spare && spare.byteLength >= size ? spare : new ArrayBuffer(size + 2 ** 20), 0, size);
  let at = 0;
  for (const [start, end] of spans) {
    bytes.set(memory.bytes.subarray(start, end), at);
    at += end - start;
  }
  return { spans, bytes, memorySize: memory.bytes.length };
}

export function restoreSnapshot(memory: Memory, { spans, bytes, memorySize }: Snapshot): void {
  memory.growTo(memorySize);
  let at = 0;
  for (const [start, end] of spans) {
    memory.bytes.set(bytes.subarray(at, at + end - start), start);
    at += end - start;
  }
}

/** Clears all that the snapshot does not cover, where another program has left its bytes. */
export function wipeAround({ bytes }: Memory, { spans }: Snapshot): void {
  for (const [index, [, gapStart]] of spans.entries()) {
    const gap = bytes.subarray(gapStart, spans[index + 1]?.[0]);
    for (let start = 0; start < gap.length; start += ZEROS.length) {
      const block = gap.subarray(start, start + ZEROS.length);
      // Reading first leaves the pages that were never touched unmapped.
      if (Buffer.compare(block, ZEROS.subarray(0, block.length)) !== 0) block.fill(0);
    }
  }
}

function usedOfHeap(memory: Memory, { heapStart, heapEnd }: Regions): [number, number][] {
  const spans: [number, number][] = [];
  let start = heapStart;
  for (let at = heapStart; at < heapEnd - CHUNK.linksEnd; ) {
    const head = memory.word(at + CHUNK.sizeAt);
    const next = at + (head & ~CHUNK.flagBits);
    if (next <= at || next > heapEnd) throw new Error("Python's heap is not laid out as expected");
    if (!(head & CHUNK.inUseBit) && next - at > SMALLEST_GAP) {
      spans.push([start, at + CHUNK.linksEnd]);
      start = next;
    }
    at = next;
  }
  return [...spans, [start, heapEnd]];
}
