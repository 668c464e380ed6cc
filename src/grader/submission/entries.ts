import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { compareText } from "../../maze-api/words.js";

/** A file that was handed in, from a folder or a zip, and not yet read. */
export interface Entry {
  /** Relative to the submission, with forward slashes. */
  readonly path: string;
  readonly size: number;
  /** A link that is not followed. */
  readonly isLink: boolean;
  read(): Buffer | Promise<Buffer>;
}

export interface DiskEntry extends Entry {
  read(): Buffer;
}

const PASSED_OVER = new Set(["__MACOSX", "node_modules", "Thumbs.db", "desktop.ini"]);

/** What tools leave behind. Hidden names include `.git`, macOS's `._P6.java`, and the grader that a handout carries. */
export function isClutter(path: string): boolean {
  return path.split("/").some((name) => name.startsWith(".") || PASSED_OVER.has(name));
}

export function fileEntry(file: string, path: string): DiskEntry {
  return { path, size: statSync(file).size, isLink: false, read: (): Buffer => readFileSync(file) };
}

/** Lists a folder's files, the nearest to the top first. A link counts only if it leads to a file inside the folder. */
export function* folderEntries(folder: string): Generator<DiskEntry> {
  const root = realpathSync(folder);
  const pending = [""];
  for (const prefix of pending) {
    const children = readdirSync(join(root, prefix), { withFileTypes: true });
    for (const child of children.sort((first, second) => compareText(first.name, second.name))) {
      if (isClutter(child.name)) continue;
      const file = join(root, prefix, child.name);
      const path = (prefix + child.name).normalize("NFC");
      if (child.isDirectory()) pending.push(`${prefix}${child.name}/`);
      else if (child.isFile() || (child.isSymbolicLink() && leadsToFileIn(root, file))) yield fileEntry(file, path);
      else yield { path, size: 0, isLink: true, read: (): Buffer => Buffer.alloc(0) };
    }
  }
}

function leadsToFileIn(root: string, link: string): boolean {
  try {
    return realpathSync(link).startsWith(root + sep) && statSync(link).isFile();
  } catch {
    return false;
  }
}
