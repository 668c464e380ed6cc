import { createHmac, randomBytes } from "node:crypto";
import type { Random } from "../../maze-api/random.js";

export function newSecret(): string {
  return randomBytes(16).toString("hex");
}

/** Unlike `seededRandom`, it has no small seed that could be guessed, and one maze tells nothing of another. */
export function secretRandom(secret: string, purpose: string): Random {
  let block = Buffer.alloc(0);
  let blocks = 0;
  return (): number => {
    if (block.length === 0) block = createHmac("sha256", secret).update(`${purpose} ${blocks++}`).digest();
    const value = block.readUInt32BE();
    block = block.subarray(4);
    return value / 2 ** 32;
  };
}
