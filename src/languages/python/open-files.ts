import posix from "path-browserify";
import type { Stream } from "../../maze-api/trace.js";
import { type Entry, type File, FileError, type FileSystem, FOLDER } from "./file-system.js";

interface Terminal {
  print(stream: Stream, bytes: Uint8Array): void;
  /** Gives nothing at the end of the input. */
  readLine(): string | undefined;
}

interface Opened {
  readonly path: string;
  readonly entry: Entry;
  readonly flags: number;
  position: number;
  /** Of a folder that is being listed. */
  children?: { name: string; entry: Entry }[];
}

type Target = Opened | Stream | "in" | "null";

const FLAGS = { writes: 0o3, creates: 0o100, isNew: 0o200, empties: 0o1000, appends: 0o2000, isFolder: 0o200000 };
const STREAMS = ["in", "out", "err"] as const;
const DEVICES = new Map(STREAMS.map((stream) => [`/dev/std${stream}`, stream]));
const MAX_OPEN_FILES = 1024;
const encoder = new TextEncoder();

/** What one process has open, by descriptor. */
export class OpenFiles {
  readonly system: FileSystem;
  workingFolder: string;
  readonly #terminal: Terminal;
  readonly #opened: (Target | undefined)[] = [...STREAMS];
  #restOfLine: Uint8Array = new Uint8Array();

  constructor(system: FileSystem, terminal: Terminal) {
    this.system = system;
    this.workingFolder = system.ownFolder;
    this.#terminal = terminal;
  }

  resolve(path: string, folder?: number): string {
    if (path === "") throw new FileError("ENOENT");
    return posix.resolve(folder === undefined ? this.workingFolder : this.#seekable(folder).path, path);
  }

  enter(path: string): void {
    if (this.system.find(path) !== FOLDER) throw new FileError("ENOTDIR");
    this.workingFolder = path;
  }

  open(path: string, flags: number): number {
    return this.#add(path === "/dev/null" ? "null" : (DEVICES.get(path) ?? this.#openEntry(path, flags)));
  }

  duplicate(descriptor: number): number {
    return this.#add(this.#at(descriptor));
  }

  close(descriptor: number): void {
    const entry = this.entryOf(descriptor);
    this.#opened[descriptor] = undefined;
    if (!entry || entry === FOLDER) return;
    entry.timesOpen = (entry.timesOpen ?? 1) - 1;
    this.system.release(entry);
  }

  entryOf(descriptor: number): Entry | undefined {
    const opened = this.#at(descriptor);
    return typeof opened === "string" ? undefined : opened.entry;
  }

  read(descriptor: number, buffer: Uint8Array): number {
    const opened = this.#at(descriptor);
    if (opened === "in") return this.#readInput(buffer);
    if (typeof opened === "string") return 0;
    const { bytes, length } = fileOf(opened);
    const part = bytes.subarray(opened.position, Math.min(length, opened.position + buffer.length));
    buffer.set(part);
    opened.position += part.length;
    return part.length;
  }

  write(descriptor: number, bytes: Uint8Array): void {
    const opened = this.#at(descriptor);
    if (opened === "out" || opened === "err") this.#terminal.print(opened, bytes);
    if (typeof opened === "string") return;
    const file = writable(opened);
    const start = opened.flags & FLAGS.appends ? file.length : opened.position;
    opened.position = start + bytes.length;
    this.system.resize(file, Math.max(file.length, opened.position));
    file.bytes.set(bytes, start);
  }

  seek(descriptor: number, offset: number, from: number): number {
    const opened = this.#seekable(descriptor);
    const position = offset + ([0, opened.position, opened.entry === FOLDER ? 0 : opened.entry.length][from] ?? 0);
    if (position < 0 || !Number.isSafeInteger(position)) throw new FileError("EINVAL");
    opened.position = position;
    return position;
  }

  truncate(descriptor: number, length: number): void {
    if (length < 0) throw new FileError("EINVAL");
    this.system.resize(writable(this.#seekable(descriptor)), length);
  }

  nextChildren(descriptor: number, count: number): { name: string; entry: Entry }[] {
    const opened = this.#seekable(descriptor);
    opened.children ??= this.system.childrenOf(opened.path);
    const next = opened.children.slice(opened.position, opened.position + count);
    opened.position += next.length;
    return next;
  }

  #add(opened: Target): number {
    const descriptor = [...this.#opened, undefined].indexOf(undefined);
    if (descriptor >= MAX_OPEN_FILES) throw new FileError("EMFILE");
    this.#opened[descriptor] = opened;
    const entry = this.entryOf(descriptor);
    if (entry && entry !== FOLDER) entry.timesOpen = (entry.timesOpen ?? 0) + 1;
    return descriptor;
  }

  #openEntry(path: string, flags: number): Opened {
    const isChange = flags & (FLAGS.writes | FLAGS.creates | FLAGS.empties);
    this.system.permit(path, isChange ? "write" : flags & FLAGS.isFolder ? "list" : "read");
    const isNew = flags & FLAGS.creates && (flags & FLAGS.isNew || !this.system.lookUp(path));
    const entry = isNew ? this.system.create(path, "file") : this.system.find(path);
    if (entry === FOLDER) {
      if (isChange) throw new FileError("EISDIR");
    } else {
      if (flags & FLAGS.isFolder) throw new FileError("ENOTDIR");
      if (flags & FLAGS.empties) this.system.resize(entry, 0);
    }
    return { path, entry, flags, position: 0 };
  }

  /** A line at a time, as from a keyboard. */
  #readInput(buffer: Uint8Array): number {
    if (this.#restOfLine.length === 0) {
      const line = this.#terminal.readLine();
      this.#restOfLine = encoder.encode(line === undefined ? "" : `${line}\n`);
    }
    const part = this.#restOfLine.subarray(0, buffer.length);
    buffer.set(part);
    this.#restOfLine = this.#restOfLine.subarray(part.length);
    return part.length;
  }

  #at(descriptor: number): Target {
    const opened = this.#opened[descriptor];
    if (!opened) throw new FileError("EBADF");
    return opened;
  }

  #seekable(descriptor: number): Opened {
    const opened = this.#at(descriptor);
    if (typeof opened === "string") throw new FileError("ESPIPE");
    return opened;
  }
}

function fileOf({ entry }: Opened): File {
  if (entry === FOLDER) throw new FileError("EISDIR");
  return entry;
}

function writable(opened: Opened): File {
  if (!(opened.flags & FLAGS.writes)) throw new FileError("EBADF");
  return fileOf(opened);
}
