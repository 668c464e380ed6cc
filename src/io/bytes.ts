import { closeSync, openSync, type PathLike, readSync } from "node:fs";
import pLimit from "p-limit";
import { explainError } from "../text/errors.js";

/** A file that can be read from any place, without all of it being in memory. */
export interface Bytes {
  readonly size: number;
  /** Some of the bytes from `start` on, and at least one. */
  from(start: number): Promise<Buffer>;
}

/** What holds a file could not be read, which says nothing of the file itself. */
export class UnreadableError extends Error {}
export class TooManyBytesError extends Error {}

export const CHUNK_BYTES = 2 ** 16;
/** A zip ends with its directory, which this has room for up to some 40,000 files. */
const KEPT_BYTES = 4 * 2 ** 20;
/** After so many passes, all is kept in memory. Files in no order would otherwise cost a pass each. */
const MAX_PASSES = 5;

export function bytesIn(buffer: Buffer): Bytes {
  return { size: buffer.length, from: async (start: number): Promise<Buffer> => buffer.subarray(start) };
}

/** The file is open only during a read, so there is nothing to close. */
export function bytesOfFile(file: PathLike, size: number): Bytes {
  let last = { start: 0, chunk: Buffer.alloc(0) };
  const from = async (start: number): Promise<Buffer> => {
    if (start < last.start || start >= last.start + last.chunk.length) {
      last = { start, chunk: readChunk(file, start, Math.min(CHUNK_BYTES, size - start)) };
    }
    return last.chunk.subarray(start - last.start);
  };
  return { size, from };
}

function readChunk(file: PathLike, start: number, length: number): Buffer<ArrayBuffer> {
  const chunk = Buffer.allocUnsafe(length);
  let handle: number | undefined;
  try {
    handle = openSync(file, "r");
    const count = readSync(handle, chunk, 0, length, start);
    if (count === 0) throw new Error("the file has changed while it was being read");
    return chunk.subarray(0, count);
  } catch (cause) {
    throw new UnreadableError(explainError(cause), { cause });
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

/**
 * For a file that can be read only from its start, as a compressed one can. It is gone through once, which also finds any
 * damage, and only its end is kept. The rest is unpacked again as far as it is asked for.
 */
export async function bytesOfStream(open: () => AsyncIterable<Buffer>, maxBytes: number): Promise<Bytes> {
  let end = await endOf(open(), KEPT_BYTES, maxBytes);
  if (end.start === 0) return bytesIn(end.kept);
  let pass: { chunks: AsyncIterator<Buffer>; start: number; chunk: Buffer } | undefined;
  let passes = 0;
  const from = async (start: number): Promise<Buffer> => {
    if (start < end.start && start < (pass?.start ?? 0)) {
      pass = undefined;
      if (++passes >= MAX_PASSES) end = await endOf(open(), maxBytes, maxBytes);
    }
    if (start >= end.start) return end.kept.subarray(start - end.start);
    pass ??= { chunks: open()[Symbol.asyncIterator](), start: 0, chunk: Buffer.alloc(0) };
    while (start >= pass.start + pass.chunk.length) {
      const next = await pass.chunks.next();
      if (next.done) throw new UnreadableError("the file has changed while it was being read");
      pass.start += pass.chunk.length;
      pass.chunk = next.value;
    }
    return pass.chunk.subarray(start - pass.start);
  };
  const inTurn = pLimit(1);
  return { size: end.start + end.kept.length, from: (start: number): Promise<Buffer> => inTurn(from, start) };
}

async function endOf(
  chunks: AsyncIterable<Buffer>,
  keptBytes: number,
  maxBytes: number,
): Promise<{ start: number; kept: Buffer }> {
  const kept: Buffer[] = [];
  let [start, size] = [0, 0];
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw new TooManyBytesError("it unpacks to too much");
    kept.push(chunk);
    while (size - start - (kept[0]?.length ?? 0) >= keptBytes) start += kept.shift()?.length ?? 0;
  }
  return { start, kept: Buffer.concat(kept) };
}

/** Stops at the end of the file, if that comes before `end`. */
export async function* chunksOf(bytes: Bytes, start = 0, end = bytes.size): AsyncGenerator<Buffer> {
  for (let at = start; at < Math.min(end, bytes.size); ) {
    const chunk = (await bytes.from(at)).subarray(0, Math.min(end - at, CHUNK_BYTES));
    at += chunk.length;
    yield chunk;
  }
}

export function sliceOf(bytes: Bytes, start: number, end: number): Promise<Buffer> {
  return joined(chunksOf(bytes, start, end));
}

export async function joined(chunks: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}
