import { pipeline, Readable, type Transform } from "node:stream";
import { ReadableStream } from "node:stream/web";
import { createGunzip, createInflateRaw, inflateRawSync } from "node:zlib";
import crc32 from "crc-32";
import type { ParsedTarEntry } from "modern-tar";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { explainError, isMemoryShortage } from "../text/errors.js";
import {
  type Bytes,
  bytesIn,
  bytesOfStream,
  CHUNK_BYTES,
  chunksOf,
  joined,
  sliceOf,
  TooManyBytesError,
  UnreadableError,
} from "./bytes.js";

/** The message ends a sentence about the archive: "it is locked with a password". */
export class ArchiveError extends Error {}

export interface ArchiveEntry {
  /** With forward slashes, and with any `..` or leading slash taken out: a name, never a place on a disk. */
  readonly path: string;
  /** As the archive declares it. Reading fails rather than give more. */
  readonly size: number;
  readonly isLink: boolean;
  read(): Promise<Buffer>;
  open(): Promise<Bytes>;
}

interface Listing {
  /** A tar has no index, so these files are kept as it is listed. Reading any other goes through the tar again. */
  mayBeRead?(entry: Pick<ArchiveEntry, "path" | "size">): boolean;
  onFolder?(path: string): void;
}

const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const UTF8_FLAG = 0x800;
const METHODS = { stored: 0, deflated: 8 } as const;
const ZIP_END = "PK\x05\x06";
const ZIP_END_BYTES = 22;
const SEARCH_BYTES = 2 ** 20;
const TAR_MARK_AT = 257;
/** How RAR, 7-Zip, bzip2, xz and Zstandard files begin. */
const OTHER_KINDS = ["Rar!\x1a", "7z\xbc\xaf", "BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd"];

/** Looks through gzip's compression, up to `maxBytes`. Any other archive stays as it is. */
export async function withoutGzip(bytes: Bytes, maxBytes: number): Promise<Bytes> {
  if ((await sliceOf(bytes, 0, 2)).toString("latin1") !== "\x1f\x8b") return bytes;
  try {
    return await bytesOfStream(() => through(chunksOf(bytes), createGunzip({ chunkSize: CHUNK_BYTES })), maxBytes);
  } catch (error) {
    throw error instanceof TooManyBytesError ? error : damaged("it is damaged or cut short", error);
  }
}

/**
 * Lists the files of a zip or a tar one by one, so that a caller can stop at a limit. The content tells which it is,
 * since people rename archives.
 */
export async function* archiveEntries(bytes: Bytes, listing: Listing = {}): AsyncGenerator<ArchiveEntry> {
  const start = (await sliceOf(bytes, 0, 2 * TAR_MARK_AT)).toString("latin1");
  if (OTHER_KINDS.some((signature) => start.startsWith(signature)))
    throw new ArchiveError("it is not a zip, tar or tar.gz file");
  const isTar = start.startsWith("ustar", TAR_MARK_AT);
  try {
    for await (const entry of isTar ? await tarEntries(bytes, listing) : zipEntries(bytes)) {
      const path = plainPath(entry.path);
      if (path === "") continue;
      if (entry.path.endsWith("/")) listing.onFolder?.(path);
      else yield { ...entry, path };
    }
  } catch (error) {
    throw damaged(isTar ? "it is damaged or cut short" : "it is damaged, or is not a zip file", error);
  }
}

function plainPath(path: string): string {
  const parts = path.normalize("NFC").split("/");
  return parts.filter((part) => !["", ".", ".."].includes(part)).join("/");
}

async function tarEntries(bytes: Bytes, { mayBeRead }: Listing): Promise<ArchiveEntry[]> {
  const { createTarDecoder } = await import("modern-tar");
  const decoded = (): AsyncIterable<ParsedTarEntry> =>
    (ReadableStream.from(chunksOf(bytes)) as globalThis.ReadableStream<Uint8Array>).pipeThrough(
      createTarDecoder({ strict: true }),
    );
  const readAgain = async (wanted: number): Promise<Buffer> => {
    let index = 0;
    for await (const { body } of decoded()) {
      // Leaving the loop ends the stream, so the body must have been read by then.
      if (index++ === wanted) return await joined(body);
      await skip(body);
    }
    throw new UnreadableError("the file has changed while it was being read");
  };
  const entries: ArchiveEntry[] = [];
  const byName = new Map<string, ArchiveEntry>();
  for await (const { header, body } of decoded()) {
    const { name, size, type, linkname = "" } = header;
    const index = entries.length;
    let kept = mayBeRead?.({ path: plainPath(name), size }) ? await joined(body) : await skip(body);
    const read = async (): Promise<Buffer> => {
      kept ??= await readAgain(index);
      return kept;
    };
    const own = { size, isLink: type !== "file", read, open: (): Promise<Bytes> => read().then(bytesIn) };
    // A hard link is how tar stores the second name of one file.
    const entry = {
      ...((type === "link" && byName.get(linkname)) || own),
      path: type === "directory" ? `${name}/` : name,
    };
    byName.set(name, entry);
    entries.push(entry);
  }
  return entries;
}

/** Cancelling a short file's body would make the decoder drop the next file's, which then never ends. */
async function skip(body: ParsedTarEntry["body"]): Promise<undefined> {
  await body.pipeTo(new WritableStream());
}

async function* zipEntries(bytes: Bytes): AsyncGenerator<ArchiveEntry> {
  const size = await sizeOfZip(bytes);
  const zip = await yauzl.fromRandomAccessReaderPromise(new ZipReader(bytes), size, {
    decodeStrings: false,
    autoClose: false,
  });
  for await (const entry of zip.eachEntry()) {
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK;
    const read = (): Promise<Buffer> => joined(unpack(zip, bytes, entry));
    const open = (): Promise<Bytes> => bytesOfStream(() => unpack(zip, bytes, entry), entry.uncompressedSize);
    yield { path: nameOf(entry), size: entry.uncompressedSize, isLink, read, open };
  }
}

class ZipReader extends yauzl.RandomAccessReader {
  readonly #bytes: Bytes;

  constructor(bytes: Bytes) {
    super();
    this.#bytes = bytes;
  }

  override read(into: Buffer, offset: number, length: number, at: number, done: (error: Error | null) => void): void {
    sliceOf(this.#bytes, at, at + length).then(
      (slice) => done(slice.copy(into, offset) < length ? new Error("unexpected EOF") : null),
      done,
    );
  }
}

/** Upload forms and mail programs add bytes after a zip's end, which every unzip tool ignores and yauzl refuses. */
async function sizeOfZip(bytes: Bytes): Promise<number> {
  for (let stop = bytes.size; stop >= ZIP_END_BYTES; stop -= SEARCH_BYTES - ZIP_END_BYTES) {
    const start = Math.max(0, stop - SEARCH_BYTES);
    const part = await sliceOf(bytes, start, stop);
    const at = part.lastIndexOf(ZIP_END, -ZIP_END_BYTES, "latin1");
    if (at === -1) continue;
    const commentBytes = part.readUInt16LE(at + ZIP_END_BYTES - 2);
    return Math.min(bytes.size, start + at + ZIP_END_BYTES + commentBytes);
  }
  return bytes.size;
}

function nameOf(entry: Entry): string {
  // macOS writes UTF-8 names without saying so.
  const isUtf8 = Buffer.from(entry.fileNameRaw.toString()).equals(entry.fileNameRaw);
  const flags = entry.generalPurposeBitFlag | (isUtf8 ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
}

async function* unpack(zip: ZipFile, bytes: Bytes, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new ArchiveError("it is locked with a password");
  const { compressionMethod: method, compressedSize, uncompressedSize } = entry;
  let [size, checksum] = [0, 0];
  try {
    if (method !== METHODS.stored && method !== METHODS.deflated)
      throw new Error(`unsupported compression method: ${method}`);
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = chunksOf(bytes, fileDataStart, fileDataStart + compressedSize);
    for await (const chunk of method === METHODS.stored ? packed : inflated(packed, entry)) {
      size += chunk.length;
      if (size > uncompressedSize) break;
      checksum = crc32.buf(chunk, checksum);
      yield chunk;
    }
    if (size !== uncompressedSize) throw new Error("a file in it is not of the size that it declares");
  } catch (error) {
    throw damaged(`it cannot be unpacked (${explainError(error)})`, error);
  }
  if (checksum >>> 0 !== entry.crc32) throw new ArchiveError("it is damaged (a checksum is wrong)");
}

async function* inflated(packed: AsyncIterable<Buffer>, entry: Entry): AsyncGenerator<Buffer> {
  const { compressedSize, uncompressedSize } = entry;
  // Setting up streams for a small file takes longer than unpacking it.
  if (Math.max(compressedSize, uncompressedSize) > CHUNK_BYTES)
    yield* through(packed, createInflateRaw({ chunkSize: CHUNK_BYTES }));
  else yield inflateRawSync(await joined(packed), { maxOutputLength: CHUNK_BYTES });
}

/** Whoever reads the result hears of a failure on either side. */
function through(chunks: AsyncIterable<Buffer>, transform: Transform): AsyncIterable<Buffer> {
  return pipeline(Readable.from(chunks, { objectMode: false }), transform, () => {});
}

function damaged(message: string, cause: unknown): unknown {
  return isMemoryShortage(cause) || cause instanceof UnreadableError ? cause : new ArchiveError(message, { cause });
}
