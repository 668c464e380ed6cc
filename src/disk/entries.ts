import { lstatSync, type PathLike, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { MAX_SOURCE_BYTES } from "../grader/submission/submission.js";
import { type Bytes, bytesIn, bytesOfFile } from "../io/bytes.js";
import { decodeText } from "../text/decode.js";
import { isArchiveName } from "../text/paths.js";
import { compareText } from "../text/words.js";

/** A file that was handed in, from a folder or an archive, and not yet read. */
export interface Entry {
  /** Relative to the submission, with forward slashes. */
  readonly path: string;
  readonly size: number;
  /** A link that is not followed. */
  readonly isLink: boolean;
  read(): Buffer | Promise<Buffer>;
  /** For an archive, of which little may ever be needed. */
  open(): Promise<Bytes>;
}

export interface DiskEntry extends Entry {
  read(): Buffer;
}

const PASSED_OVER = new Set(["__MACOSX", "node_modules", "site-packages", "__pycache__", "Thumbs.db", "desktop.ini"]);

/** What tools leave behind. Hidden names include `.git`, macOS's `._P6.java`, and the grader that a handout carries. */
export function isClutter(path: string): boolean {
  return path.split("/").some((name) => name.startsWith(".") || PASSED_OVER.has(name));
}

/** Whether grading may need a file's bytes. Any other file is only listed. */
export function mayBeRead({ path, size }: Pick<Entry, "path" | "size">): boolean {
  return !isClutter(path) && (size <= MAX_SOURCE_BYTES || isArchiveName(path));
}

export function fileEntry(file: PathLike, path: string): DiskEntry {
  const stats = statSync(file);
  const [size, isPipe] = [stats.size, !stats.isFile()];
  const read = (): Buffer => readFileSync(file);
  const open = async (): Promise<Bytes> => (isPipe ? bytesIn(read()) : bytesOfFile(file, size));
  return { path, size, isLink: false, read, open };
}

export function linkEntry(path: string): DiskEntry {
  const read = (): Buffer => Buffer.alloc(0);
  return { path, size: 0, isLink: true, read, open: async (): Promise<Bytes> => bytesIn(read()) };
}

/** What is in a folder, without clutter. Paths stay bytes, since a name that is not UTF-8 would not survive as text. */
export function childrenOf(folder: Buffer): { name: string; file: Buffer }[] {
  return readdirSync(folder, "buffer")
    .map((bytes) => ({
      name: decodeText(bytes).normalize("NFC"),
      file: Buffer.concat([folder, Buffer.from(sep), bytes]),
    }))
    .filter(({ name }) => !isClutter(name))
    .sort((first, second) => compareText(first.name, second.name));
}

/** Lists a folder's files, the nearest to the top first. A link counts only if it leads to a file inside the folder. */
export function* folderEntries(folder: PathLike): Generator<DiskEntry> {
  const root = realpathSync.native(folder, "buffer");
  const pending: [prefix: string, folder: Buffer][] = [["", root]];
  for (const [prefix, inner] of pending) {
    for (const { name, file } of childrenOf(inner)) {
      // On Windows a folder's own listing calls OneDrive's folders links, and only this tells them apart.
      const stats = lstatSync(file);
      if (stats.isDirectory()) pending.push([`${prefix}${name}/`, file]);
      else
        yield stats.isFile() || leadsToFileIn(root, file) ? fileEntry(file, prefix + name) : linkEntry(prefix + name);
    }
  }
}

function leadsToFileIn(root: Buffer, link: Buffer): boolean {
  try {
    return realpathSync.native(link, "latin1").startsWith(root.toString("latin1") + sep) && statSync(link).isFile();
  } catch {
    return false;
  }
}
