import crc32 from "crc-32";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { explainError } from "./system-error.js";

export class DamagedZipError extends Error {}

export interface ZipEntry {
  /** With forward slashes, and with any `..` or leading slash taken out: a name, never a place on a disk. */
  readonly path: string;
  /** As the zip declares it. Reading fails rather than give more. */
  readonly size: number;
  readonly isLink: boolean;
  read(): Promise<Buffer>;
}

const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const UTF8_FLAG = 0x800;

/** Lists a zip's files one by one, so that a caller can stop at a limit. Nothing is unpacked until it is read. */
export async function* zipEntries(bytes: Buffer, onFolder?: (path: string) => void): AsyncGenerator<ZipEntry> {
  try {
    const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      const path = name
        .split("/")
        .filter((part) => !["", ".", ".."].includes(part))
        .join("/");
      if (name.endsWith("/") && path !== "") onFolder?.(path);
      if (name.endsWith("/") || path === "") continue;
      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK;
      yield { path, size: entry.uncompressedSize, isLink, read: (): Promise<Buffer> => unpack(zip, entry) };
    }
  } catch (error) {
    throw new DamagedZipError("it is damaged, or is not a zip file", { cause: error });
  }
}

function nameOf(entry: Entry): string {
  // macOS writes UTF-8 names without saying so.
  const isUtf8 = Buffer.from(entry.fileNameRaw.toString()).equals(entry.fileNameRaw);
  const flags = entry.generalPurposeBitFlag | (isUtf8 ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false).normalize("NFC");
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new DamagedZipError("it is locked with a password");
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) chunks.push(chunk);
  } catch (error) {
    throw new DamagedZipError(`it cannot be unpacked (${explainError(error)})`, { cause: error });
  }
  const bytes = Buffer.concat(chunks);
  if (crc32.buf(bytes) >>> 0 !== entry.crc32) throw new DamagedZipError("it is damaged (a checksum is wrong)");
  return bytes;
}
