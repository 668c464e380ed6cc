// Finds and clears what a program has left in an engine's memory.
import { platform } from "./platform.js";

export const ZERO_BLOCK_BYTES: number = 2 ** 18;
const ZEROS = new Uint8Array(ZERO_BLOCK_BYTES);

/** The block may have up to `ZERO_BLOCK_BYTES`. */
export function isAllZero(block: Uint8Array): boolean {
  return platform.areEqual(block, ZEROS.subarray(0, block.length));
}

/** Unlike a plain `fill`, it reads first, which leaves the pages that were never touched unmapped. */
export function wipe(bytes: Uint8Array): void {
  for (let start = 0; start < bytes.length; start += ZERO_BLOCK_BYTES) {
    const block = bytes.subarray(start, start + ZERO_BLOCK_BYTES);
    if (!isAllZero(block)) block.fill(0);
  }
}
