import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  childrenOf,
  type Entry,
  fileEntry,
  folderEntries,
  isClutter,
  linkEntry,
  mayBeRead,
} from "../../../disk/entries.js";
import { type ArchiveEntry, archiveEntries, withoutGzip } from "../../../io/archive.js";
import { type Bytes, UnreadableError } from "../../../io/bytes.js";
import { explainError } from "../../../text/errors.js";
import { cached } from "../../../text/maps.js";
import { isArchiveName } from "../../../text/paths.js";
import { compareText } from "../../../text/words.js";

/** A file or folder of a download, the same whether the download is zipped or unpacked. */
export type Item = FileItem | FolderItem;

export interface FileItem {
  readonly kind: "file";
  readonly name: string;
  readonly entry: Entry;
}

export interface FolderItem {
  readonly kind: "folder";
  readonly name: string;
  children(): Item[];
  /** Every file below it, by its path from here. */
  entries(): Iterable<Entry>;
}

export function isArchive(item: Item): item is FileItem {
  return item.kind === "file" && !item.entry.isLink && isArchiveName(item.name);
}

/** `passOver` is the results folder, which may lie inside. */
export function diskFolder(folder: Buffer, name: string, passOver: string): FolderItem {
  const children = (): Item[] =>
    childrenOf(folder)
      .filter(({ file }) => resolve(file.toString()) !== resolve(passOver))
      .map((child) => diskItem(child.file, child.name, passOver));
  return { kind: "folder", name, children, entries: (): Iterable<Entry> => folderEntries(folder) };
}

export async function archiveFolder(archive: Entry, name: string, maxBytes: number): Promise<FolderItem> {
  const entries: Entry[] = [];
  const folders = new Set<string>();
  // A repository can have thousands of files, which only show that the folder above them is there.
  const onFolder = (path: string): void => {
    const parts = path.split("/");
    const end = parts.findIndex(isClutter);
    if (end !== 0) folders.add((end < 0 ? parts : parts.slice(0, end)).join("/"));
  };
  for await (const entry of archiveEntries(await withoutGzip(await archive.open(), maxBytes), {
    mayBeRead,
    onFolder,
  })) {
    if (isClutter(entry.path)) onFolder(entry.path);
    else entries.push(inDownload(entry));
  }
  return treeOf(name, entries, [...folders]);
}

/** Damage to the download is no fault of a student's, so it must not pass for damage to the student's own zip. */
function inDownload(entry: ArchiveEntry): Entry {
  const fail = (error: unknown): never => {
    throw new UnreadableError(`${entry.path} could not be read from the download: ${explainError(error)}`);
  };
  const open = async (): Promise<Bytes> => {
    const { size, from } = await entry.open().catch(fail);
    return { size, from: (start: number): Promise<Buffer> => from(start).catch(fail) };
  };
  return { ...entry, read: (): Promise<Buffer> => entry.read().catch(fail), open };
}

function diskItem(path: Buffer, name: string, passOver: string): Item {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return diskFolder(path, name, passOver);
    if (stats.isFile()) return { kind: "file", name, entry: fileEntry(path, name) };
  } catch {
    // A link that leads nowhere is listed like any other file that cannot be placed.
  }
  return { kind: "file", name, entry: linkEntry(name) };
}

function treeOf(name: string, entries: readonly Entry[], folders: readonly string[]): FolderItem {
  const children = (): Item[] => {
    const files: Item[] = [];
    const below = new Map<string, { entries: Entry[]; folders: string[] }>();
    const inside = (top: string): { entries: Entry[]; folders: string[] } =>
      cached(below, top, () => ({ entries: [], folders: [] }));
    for (const [top = "", ...rest] of folders.map((path) => path.split("/"))) {
      inside(top).folders.push(...(rest.length > 0 ? [rest.join("/")] : []));
    }
    for (const entry of entries) {
      const [top = "", ...rest] = entry.path.split("/");
      if (rest.length === 0) files.push({ kind: "file", name: top, entry });
      else inside(top).entries.push({ ...entry, path: rest.join("/") });
    }
    return [...files, ...[...below].map(([top, found]) => treeOf(top, found.entries, found.folders))]
      .filter((item) => !isClutter(item.name))
      .sort((first, second) => compareText(first.name, second.name));
  };
  const sorted = (): Entry[] => entries.toSorted((first, second) => compareText(first.path, second.path));
  return { kind: "folder", name, children, entries: sorted };
}

/** The files of some uploads. A lone file goes under the name that its student gave it. */
export function* entriesOf(uploads: readonly { readonly item: Item; readonly file?: string }[]): Generator<Entry> {
  for (const { item, file } of uploads) {
    if (item.kind === "folder") yield* item.entries();
    else yield { ...item.entry, path: file || item.name };
  }
}
