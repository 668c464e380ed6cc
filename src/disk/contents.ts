import { canUse } from "../grader/language.js";
import { type Contents, MAX_SOURCE_BYTES, type SubmittedFile, sourceFile } from "../grader/submission/submission.js";
import { TooManyBytesError } from "../io/bytes.js";
import { LANGUAGES } from "../languages/languages.js";
import { isArchiveName } from "../text/paths.js";
import { counted, describeBytes } from "../text/words.js";
import { type Entry, isClutter, mayBeRead } from "./entries.js";

export const MAX_TOTAL_SOURCE_BYTES = 8 * 2 ** 20;
export const MAX_SOURCE_FILES = 1_000;
const MAX_FILES = 10_000;
/** For one submission's archives together, and for all that is unpacked from them. */
export const MAX_ARCHIVE_BYTES = 200 * 2 ** 20;
const MAX_ARCHIVE_NESTING = 3;

/** A submission beyond one of these limits. It is not read, and the rest of the class is graded. */
class TooMuchError extends Error {}

/** Each archive that is too large costs as much to look into as a whole submission may. */
const MAX_ARCHIVES_GIVEN_UP = 3;

/** Reads a submission's source into memory, through any archives. Nothing of it is ever written to a disk. */
export async function readContents(entries: Iterable<Entry> | AsyncIterable<Entry>): Promise<Contents> {
  const collector = new Collector();
  try {
    await collector.addAll(entries, "", 0);
    const { files, excesses } = collector;
    const [refusal] = excesses;
    return refusal && files.every(({ text }) => text === undefined) ? { files: [], refusal } : { files };
  } catch (error) {
    if (!(error instanceof TooMuchError)) throw error;
    return { files: [], refusal: error.message };
  }
}

/** Also true for `P6.java.txt` and `P6.JAVA`, which a rubric may forgive. */
function looksLikeSource(path: string): boolean {
  const name = path.toLowerCase().replace(/\.txt$/, "");
  return LANGUAGES.some((language) => canUse(language, name));
}

class Collector {
  readonly files: SubmittedFile[] = [];
  /** Why each archive that was too large was given up. */
  readonly excesses: string[] = [];
  #used = { files: 0, sources: 0, sourceBytes: 0 };
  #archiveBytes = 0;

  async addAll(entries: Iterable<Entry> | AsyncIterable<Entry>, prefix: string, nesting: number): Promise<void> {
    for await (const entry of entries) {
      if (isClutter(entry.path)) continue;
      if (++this.#used.files > MAX_FILES) throw new TooMuchError(`it has more than ${counted(MAX_FILES, "file")}`);
      const path = prefix + entry.path;
      if (entry.isLink) this.files.push({ path, flaw: "is a link, which is not followed" });
      else if (isArchiveName(path)) await this.#addArchive(entry, path, nesting);
      // An IDE can export sources as a jar, but most jars are libraries, whose files would count against the limits.
      else if (/\.jar$/i.test(path)) this.files.push({ path, flaw: "is not opened", isUnread: true });
      else if (looksLikeSource(path)) await this.#addSource(entry, path);
      else this.files.push({ path, bytes: entry.size });
    }
  }

  async #addSource(entry: Entry, path: string): Promise<void> {
    if (entry.size > MAX_SOURCE_BYTES) {
      this.files.push({ path, flaw: `is larger than the limit of ${describeBytes(MAX_SOURCE_BYTES)}`, isUnread: true });
      return;
    }
    this.#used.sourceBytes += entry.size;
    if (++this.#used.sources > MAX_SOURCE_FILES || this.#used.sourceBytes > MAX_TOTAL_SOURCE_BYTES) {
      const limits = `${counted(MAX_SOURCE_FILES, "source file")} or ${describeBytes(MAX_TOTAL_SOURCE_BYTES)} of source`;
      throw new TooMuchError(`it has more than ${limits}`);
    }
    this.files.push(sourceFile(path, await entry.read()));
  }

  /** An archive that is too large is left shut, so that it does not keep the work beside it from being graded. */
  async #addArchive(entry: Entry, path: string, nesting: number): Promise<void> {
    const [count, used] = [this.files.length, { ...this.#used }];
    try {
      await this.#unpack(entry, path, nesting);
    } catch (error) {
      if (!(error instanceof TooMuchError) || this.excesses.push(error.message) > MAX_ARCHIVES_GIVEN_UP) throw error;
      this.#used = used;
      this.files.splice(count, Number.POSITIVE_INFINITY, { path, flaw: "is too large to be opened", isUnread: true });
    }
  }

  async #unpack(entry: Entry, path: string, nesting: number): Promise<void> {
    const leaveShut = (flaw: string): void => void this.files.push({ path, flaw, isUnread: true, bytes: entry.size });
    if (nesting === MAX_ARCHIVE_NESTING) return leaveShut(`was not opened: it lies within ${nesting} other archives`);
    const tooMuch = new TooMuchError(`its archives come to more than ${describeBytes(MAX_ARCHIVE_BYTES)}`);
    const bytesLeft = MAX_ARCHIVE_BYTES - this.#archiveBytes;
    if (entry.size > bytesLeft) throw tooMuch;
    const { ArchiveError, archiveEntries, withoutGzip } = await import("../io/archive.js");
    try {
      this.#archiveBytes += entry.size;
      const bytes = await withoutGzip(await entry.open(), bytesLeft);
      this.#archiveBytes += bytes.size - entry.size;
      await this.addAll(archiveEntries(bytes, { mayBeRead }), `${path}/`, nesting + 1);
    } catch (error) {
      if (error instanceof TooManyBytesError) throw tooMuch;
      if (!(error instanceof ArchiveError)) throw error;
      leaveShut(`could not be opened: ${error.message}`);
    }
  }
}
