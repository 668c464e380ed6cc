import { decodeText, describeBytes } from "../../io/text.js";
import { isZipName } from "../../io/zip-name.js";
import { counted } from "../../maze-api/words.js";
import { belongsTo, LANGUAGES } from "../../sandbox/languages.js";
import { type Entry, isClutter } from "./entries.js";
import {
  MAX_FILES,
  MAX_SOURCE_BYTES,
  MAX_SOURCE_FILES,
  MAX_TOTAL_SOURCE_BYTES,
  MAX_ZIP_BYTES,
  MAX_ZIP_NESTING,
  TooMuchError,
} from "./limits.js";

export interface SubmittedFile {
  readonly path: string;
  /** Present for source code that can be used. */
  readonly text?: string;
  /** Why it cannot be used, as the end of a sentence: "is empty". */
  readonly flaw?: string;
}

export interface Contents {
  readonly files: readonly SubmittedFile[];
  /** Set when the submission is beyond a limit, and none of it is used. */
  readonly refusal?: string;
  /** The file that the caller pointed at, which then wins over any other candidate. */
  readonly chosen?: string;
}

/** How PDF, RTF, zip (Word's too), class, old Word, PNG and JPEG files begin. */
const SIGNATURES = ["%PDF-", "{\\rtf", "PK\x03\x04", "\xca\xfe\xba\xbe", "\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff"];
/** Old Windows editors end a file with it. */
const CTRL_Z = 0x1a;

/** Reads a submission into memory, through any zips. Nothing of it is ever written to a disk. */
export async function readContents(entries: Iterable<Entry> | AsyncIterable<Entry>): Promise<Contents> {
  const collector = new Collector();
  try {
    await collector.addAll(entries, "", 0);
    return { files: collector.files };
  } catch (error) {
    if (!(error instanceof TooMuchError)) throw error;
    return { files: [], refusal: error.message };
  }
}

export function sourceFile(path: string, bytes: Buffer): SubmittedFile {
  const start = bytes.toString("latin1", 0, 8);
  if (SIGNATURES.some((signature) => start.startsWith(signature))) return { path, flaw: "is not plain text" };
  const text = decodeText(bytes.at(-1) === CTRL_Z ? bytes.subarray(0, -1) : bytes);
  return text.trim() === "" ? { path, text, flaw: "is empty" } : { path, text };
}

/** Also true for `P6.java.txt` and `P6.JAVA`, which a rubric may forgive. */
function looksLikeSource(path: string): boolean {
  const name = path.toLowerCase().replace(/\.txt$/, "");
  return Object.values(LANGUAGES).some(({ family }) => belongsTo(family, name));
}

class Collector {
  readonly files: SubmittedFile[] = [];
  #seen = 0;
  #sources = 0;
  #sourceBytes = 0;
  #zipBytes = 0;

  async addAll(entries: Iterable<Entry> | AsyncIterable<Entry>, prefix: string, nesting: number): Promise<void> {
    for await (const entry of entries) {
      if (isClutter(entry.path)) continue;
      if (++this.#seen > MAX_FILES) throw new TooMuchError(`it has more than ${counted(MAX_FILES, "file")}`);
      const path = prefix + entry.path;
      if (entry.isLink) this.files.push({ path, flaw: "is a link, which is not followed" });
      else if (isZipName(path)) await this.#addZip(entry, path, nesting);
      else if (looksLikeSource(path)) await this.#addSource(entry, path);
      else this.files.push({ path });
    }
  }

  async #addSource(entry: Entry, path: string): Promise<void> {
    if (entry.size > MAX_SOURCE_BYTES) {
      this.files.push({ path, flaw: `is larger than the limit of ${describeBytes(MAX_SOURCE_BYTES)}` });
      return;
    }
    this.#sourceBytes += entry.size;
    if (++this.#sources > MAX_SOURCE_FILES || this.#sourceBytes > MAX_TOTAL_SOURCE_BYTES) {
      const limits = `${counted(MAX_SOURCE_FILES, "source file")} or ${describeBytes(MAX_TOTAL_SOURCE_BYTES)} of source`;
      throw new TooMuchError(`it has more than ${limits}`);
    }
    this.files.push(sourceFile(path, await entry.read()));
  }

  async #addZip(entry: Entry, path: string, nesting: number): Promise<void> {
    if (nesting === MAX_ZIP_NESTING) {
      this.files.push({ path, flaw: `was not opened: it lies within ${MAX_ZIP_NESTING} other zips` });
      return;
    }
    this.#zipBytes += entry.size;
    if (this.#zipBytes > MAX_ZIP_BYTES)
      throw new TooMuchError(`its zips come to more than ${describeBytes(MAX_ZIP_BYTES)}`);
    const { DamagedZipError, zipEntries } = await import("../../io/zip.js");
    try {
      await this.addAll(zipEntries(await entry.read()), `${path}/`, nesting + 1);
    } catch (error) {
      if (!(error instanceof DamagedZipError)) throw error;
      this.files.push({ path, flaw: `could not be opened: ${error.message}` });
    }
  }
}
