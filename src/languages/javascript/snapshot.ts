import { platform } from "../platform.js";

const ZEROS = new Uint8Array(256 * 1024);
/** What the engine was built with. Its memory holds its static data, then this stack, then its heap. */
const STACK_BYTES = 5 * 2 ** 20;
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
    this.#data = copyOf(bytes.subarray(0, firstAllocation - STACK_BYTES + MARGIN_BYTES), data);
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
    const bytes = new Uint8Array(memory.buffer);
    // Reading first leaves the pages that were never touched unmapped.
    for (let start = 0; start < bytes.length; start += ZEROS.length) {
      if (!isClear(bytes, start)) bytes.fill(0, start, start + ZEROS.length);
    }
    this.restore(memory);
  }
}

function copyOf(bytes: Uint8Array, room: Uint8Array | undefined): Uint8Array {
  if (room?.length !== bytes.length) return bytes.slice();
  room.set(bytes);
  return room;
}

/** The allocator marks the top of its heap, so the last block that is not clear is the last in use. */
function endOfUse(bytes: Uint8Array, heapStart: number): number {
  let end = bytes.length;
  while (end > heapStart && isClear(bytes, end - ZEROS.length)) end -= ZEROS.length;
  return end;
}

function isClear(bytes: Uint8Array, start: number): boolean {
  const block = bytes.subarray(start, start + ZEROS.length);
  return platform.areEqual(block, ZEROS.subarray(0, block.length));
}
