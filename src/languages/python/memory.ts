const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** CPython's memory, as the host reads and writes it. An address outside it throws a `RangeError`. */
export class Memory {
  readonly #memory: WebAssembly.Memory;
  bytes: Uint8Array;
  view: DataView;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
    this.bytes = new Uint8Array(memory.buffer);
    this.view = new DataView(memory.buffer);
  }

  /** CPython cannot grow its memory itself, so the views go stale only here. */
  growTo(totalBytes: number): void {
    if (totalBytes <= this.bytes.length) return;
    this.#memory.grow(Math.ceil((totalBytes - this.bytes.length) / 2 ** 16));
    this.bytes = new Uint8Array(this.#memory.buffer);
    this.view = new DataView(this.#memory.buffer);
  }

  word(at: number): number {
    return this.view.getUint32(at, true);
  }

  setWords(at: number, ...words: number[]): void {
    for (const [index, word] of words.entries()) this.view.setUint32(at + 4 * index, word, true);
  }

  setLong(at: number, value: number | bigint): void {
    this.view.setBigInt64(at, BigInt(value), true);
  }

  /** It ends at a zero byte. */
  text(at: number): string {
    return decoder.decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  /** Gives the number of bytes, with the zero that ends them. */
  setText(at: number, text: string): number {
    const encoded = encoder.encode(`${text}\0`);
    this.bytes.set(encoded, at);
    return encoded.length;
  }
}
