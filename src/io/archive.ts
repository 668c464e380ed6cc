import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import crc32 from "crc-32";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { errorCode, explainError, isMemoryShortage } from "../text/errors.js";

/** The message ends a sentence about the archive: "it is locked with a password". */
export class ArchiveError extends Error {}
export class ArchiveTooLargeError extends Error {}

export interface ArchiveEntry {
  /** With forward slashes, and with any `..` or leading slash taken out: a name, never a place on a disk. */
  readonly path: string;
  /** As the archive declares it. Reading fails rather than give more. */
  readonly size: number;
  readonly isLink: boolean;
  read(): Promise<Buffer>;
}

const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const UTF8_FLAG = 0x800;
const ZIP_END = "PK\x05\x06";
const ZIP_END_BYTES = 22;
const TAR_MARK_AT = 257;
/** How RAR, 7-Zip, bzip2, xz and Zstandard files begin. */
const OTHER_KINDS = ["Rar!\x1a", "7z\xbc\xaf", "BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd"];

/** A tar has no index, so a compressed one is unpacked whole, up to `maxBytes`. Any other archive stays as it is. */
export async function withoutGzip(bytes: Buffer, maxBytes: number): Promise<Buffer> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: Math.max(1, maxBytes), chunkSize: 2 ** 20 });
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw new ArchiveTooLargeError("it unpacks to too much");
    throw damaged("it is damaged or cut short", error);
  }
}

/**
 * Lists the files of a zip or a tar one by one, so that a caller can stop at a limit. The content tells which it is,
 * since people rename archives.
 */
export async function* archiveEntries(bytes: Buffer, onFolder?: (path: string) => void): AsyncGenerator<ArchiveEntry> {
  if (OTHER_KINDS.some((signature) => bytes.toString("latin1", 0, signature.length) === signature))
    throw new ArchiveError("it is not a zip, tar or tar.gz file");
  const isTar = bytes.toString("latin1", TAR_MARK_AT, TAR_MARK_AT + 5) === "ustar";
  try {
    for await (const entry of isTar ? tarEntries(bytes) : zipEntries(bytes)) {
      const parts = entry.path.normalize("NFC").split("/");
      const path = parts.filter((part) => !["", ".", ".."].includes(part)).join("/");
      if (path === "") continue;
      if (parts.at(-1) === "") onFolder?.(path);
      else yield { ...entry, path };
    }
  } catch (error) {
    throw damaged(isTar ? "it is damaged or cut short" : "it is damaged, or is not a zip file", error);
  }
}

async function* tarEntries(bytes: Buffer): AsyncGenerator<ArchiveEntry> {
  const { unpackTar } = await import("modern-tar");
  const entries = await unpackTar(bytes, { strict: true });
  const contents = new Map<string, Uint8Array | undefined>();
  for (const { header, data: own } of entries) {
    // A hard link is how tar stores the second name of one file.
    const data = header.type === "link" ? contents.get(header.linkname ?? "") : own;
    contents.set(header.name, data);
    const path = header.type === "directory" ? `${header.name}/` : header.name;
    yield { path, size: data?.length ?? 0, isLink: !data, read: async (): Promise<Buffer> => Buffer.from(data ?? []) };
  }
}

async function* zipEntries(bytes: Buffer): AsyncGenerator<ArchiveEntry> {
  const zip = await yauzl.fromBufferPromise(upToZipEnd(bytes), { decodeStrings: false });
  for await (const entry of zip.eachEntry()) {
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK;
    const read = (): Promise<Buffer> => unpack(zip, entry);
    yield { path: nameOf(entry), size: entry.uncompressedSize, isLink, read };
  }
}

/** Upload forms and mail programs add bytes after a zip's end, which every unzip tool ignores and yauzl refuses. */
function upToZipEnd(bytes: Buffer): Buffer {
  const at = bytes.lastIndexOf(ZIP_END, -ZIP_END_BYTES, "latin1");
  if (at === -1) return bytes;
  const commentBytes = bytes.readUInt16LE(at + ZIP_END_BYTES - 2);
  return bytes.subarray(0, at + ZIP_END_BYTES + commentBytes);
}

function nameOf(entry: Entry): string {
  // macOS writes UTF-8 names without saying so.
  const isUtf8 = Buffer.from(entry.fileNameRaw.toString()).equals(entry.fileNameRaw);
  const flags = entry.generalPurposeBitFlag | (isUtf8 ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new ArchiveError("it is locked with a password");
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) chunks.push(chunk);
  } catch (error) {
    throw damaged(`it cannot be unpacked (${explainError(error)})`, error);
  }
  const bytes = Buffer.concat(chunks);
  if (crc32.buf(bytes) >>> 0 !== entry.crc32) throw new ArchiveError("it is damaged (a checksum is wrong)");
  return bytes;
}

function damaged(message: string, cause: unknown): unknown {
  return isMemoryShortage(cause) ? cause : new ArchiveError(message, { cause });
}
