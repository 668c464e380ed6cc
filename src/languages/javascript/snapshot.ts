import { isAllZero, wipe, ZERO_BLOCK_BYTES } from "../zeros.js";

/** What the engine was built with. Its memory holds its static data, then this stack, then its heap. */
const BUILT_STACK_BYTES = 5 * 2 ** 20;
const MARGIN_BYTES = 16 * 1024;

/** The engine's whole state between calls, when its stack is empty. Copying it back takes well under a millisecond. */
export class Snapshot {
  readonly #memoryBytes: number;
  readonly #data: Uint8Array;
  readonly #heapStart: number;
  readonly #heap: Uint8Array;

  /**
   * `firstAllocation` is the address of the first thing that was ever put on the heap. This takes over the room of
   * `outdated`, since a new megabyte for each student keeps the garbage collector busy.
   */
  constructor(memory: WebAssembly.Memory, firstAllocation: number, outdated?: Snapshot) {
    const bytes = new Uint8Array(memory.buffer);
    const [data, heap] = outdated ? [outdated.#data, outdated.#heap] : [];
    this.#memoryBytes = bytes.length;
    this.#data = copyOf(bytes.subarray(0, firstAllocation - BUILT_STACK_BYTES + MARGIN_BYTES), data);
    this.#heapStart = firstAllocation - MARGIN_BYTES;
    this.#heap = copyOf(bytes.subarray(this.#heapStart, endOfUse(bytes, this.#heapStart)), heap);
  }

  fits(memory: WebAssembly.Memory): boolean {
    return memory.buffer.byteLength >= this.#memoryBytes;
  }

  restore(memory: WebAssembly.Memory): void {
    const bytes = new Uint8Array(memory.buffer);
    bytes.set(this.#data);
    bytes.set(this.#heap, this.#heapStart);
  }

  /** Also clears the stack and the free memory, where another student's program has left its bytes. */
  restoreAndWipe(memory: WebAssembly.Memory): void {
    wipe(new Uint8Array(memory.buffer));
    this.restore(memory);
  }
}

function copyOf(bytes: Uint8Array, room: Uint8Array | undefined): Uint8Array {
  if (room?.length !== bytes.length) return bytes.slice();
  room.set(bytes);
  return room;
}

/** The allocator marks the top of its heap, so the last block that is not all zero is the last in use. */
function endOfUse(bytes: Uint8Array, heapStart: number): number {
  let end = bytes.length;
  while (end > heapStart && isAllZero(bytes.subarray(end - ZERO_BLOCK_BYTES, end))) end -= ZERO_BLOCK_BYTES;
  return end;
}
