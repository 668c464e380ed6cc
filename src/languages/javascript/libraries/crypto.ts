import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { Buffer } from "buffer/index.js";

const HASHES = { md5, sha1, sha256, sha512 };

/** What programs take from `crypto` for ids, keys and chance. The chance is `Math.random`'s, and so follows the seed. */
export const crypto = {
  randomInt,
  randomBytes,
  randomUUID: (): string =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
      (digit === "x" ? randomInt(16) : randomInt(8, 12)).toString(16),
    ),
  getRandomValues(array: ArrayBufferView): ArrayBufferView {
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(randomBytes(array.byteLength));
    return array;
  },
  createHash(name: string): object {
    const hash = HASHES[name.toLowerCase().replace("-", "") as keyof typeof HASHES]?.create();
    if (!hash) throw new TypeError(`Unknown hash: ${name}`);
    return {
      update(data: string, encoding?: string): object {
        hash.update(Uint8Array.from(Buffer.from(data, encoding)));
        return this;
      },
      digest: (encoding?: string): unknown =>
        encoding ? Buffer.from(hash.digest()).toString(encoding) : Buffer.from(hash.digest()),
    };
  },
};

function randomInt(first: number, end?: number): number {
  return end === undefined ? Math.floor(Math.random() * first) : first + Math.floor(Math.random() * (end - first));
}

function randomBytes(length: number): Buffer {
  return Buffer.from(Array.from({ length }, () => randomInt(256)));
}
