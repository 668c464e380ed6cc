/** A class or method that no longer fits the class file format once its checks are in. */
export class TooLargeError extends Error {}

export class Reader {
  readonly #bytes: Buffer;
  #offset = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  u1(): number {
    return this.#bytes.readUInt8(this.#offset++);
  }

  u2(): number {
    this.#offset += 2;
    return this.#bytes.readUInt16BE(this.#offset - 2);
  }

  u4(): number {
    this.#offset += 4;
    return this.#bytes.readUInt32BE(this.#offset - 4);
  }

  take(length: number): Buffer {
    if (this.#offset + length > this.#bytes.length) throw new RangeError("The class file ends too soon");
    this.#offset += length;
    return this.#bytes.subarray(this.#offset - length, this.#offset);
  }

  /** The format's usual list: a 16-bit count, then the items. */
  list<Item>(readItem: () => Item): Item[] {
    return Array.from({ length: this.u2() }, readItem);
  }
}

export function u2(value: number): [number, number] {
  if (value > 0xffff) throw new TooLargeError();
  return [(value >> 8) & 0xff, value & 0xff];
}

export function u4(value: number): [number, number, number, number] {
  return [(value >>> 24) & 0xff, (value >> 16) & 0xff, (value >> 8) & 0xff, value & 0xff];
}

export function join(parts: readonly (Uint8Array | readonly number[])[]): Buffer {
  const joined = Buffer.allocUnsafe(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function list<Item>(items: readonly Item[], write: (item: Item) => Uint8Array | readonly number[]): Buffer {
  return join([u2(items.length), ...items.map(write)]);
}
