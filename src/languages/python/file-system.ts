import { unzipSync } from "fflate";
import posix from "path-browserify";
import type { SourceFile } from "../../sandbox/program.js";

/** As Emscripten numbers them. */
export const ERRNO = {
  ...{ EBADF: 8, EEXIST: 20, EINVAL: 28, EISDIR: 31, EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOTDIR: 54 },
  ...{ ENOTEMPTY: 55, ENOTTY: 59, ERANGE: 68, EROFS: 69, ESPIPE: 70 },
};

/** An answer for the program. It is no `Error`, since an import meets many and none needs a stack. */
export class FileError {
  readonly errno: number;

  constructor(code: keyof typeof ERRNO) {
    this.errno = ERRNO[code];
  }
}

export const FOLDER: unique symbol = Symbol("folder");

export interface File {
  /** There may be room to grow beyond `length`. */
  bytes: Uint8Array;
  length: number;
  /** Python tells by it whether two names are of one file. */
  readonly inode: number;
  timesOpen?: number;
  isRemoved?: boolean;
}

export type Entry = File | typeof FOLDER;
/** By whole paths. */
export type Tree = Map<string, Entry>;

export const LIBRARY_FOLDER = "/lib/python3.14";
export const PROGRAM_FOLDER = "/program";
/** Pyodide's own modules, which need its JavaScript. */
const NOT_STANDARD = /^_?pyodide\//;
/** What a name costs, so that the limit on bytes is one on the number of files too. */
const BYTES_PER_ENTRY = 4096;
const MAX_NAME_BYTES = 255;
const MAX_PATH_LENGTH = 1024;
const encoder = new TextEncoder();

export function treeOf(folder: string, files: readonly SourceFile[]): Tree {
  const tree: Tree = new Map([[folder, FOLDER]]);
  for (const { path, text } of files) {
    const bytes = encoder.encode(text);
    add(tree, folder, path, { bytes, length: bytes.length, inode: tree.size });
  }
  return tree;
}

/** The standard library. A module is unpacked when it is first read. */
export function libraryTree(zip: Uint8Array): Tree {
  const tree: Tree = new Map([[LIBRARY_FOLDER, FOLDER]]);
  const note = ({ name, originalSize: length }: { name: string; originalSize: number }): boolean => {
    let bytes: Uint8Array | undefined;
    const file = {
      get bytes(): Uint8Array {
        bytes ??= unzipSync(zip, { filter: (entry) => entry.name === name })[name] ?? new Uint8Array();
        return bytes;
      },
      length,
      inode: tree.size,
    };
    if (name.endsWith(".py") && !NOT_STANDARD.test(name)) add(tree, LIBRARY_FOLDER, name, file);
    return false;
  };
  unzipSync(zip, { filter: note });
  return tree;
}

function add(tree: Tree, folder: string, path: string, file: File): void {
  const whole = posix.join(folder, path);
  tree.set(whole, file);
  for (let above = posix.dirname(whole); !tree.has(above); above = posix.dirname(above)) tree.set(above, FOLDER);
}

/** The code that a process can read, and never change. */
export interface Code {
  library(): Tree;
  readonly program: Tree;
  /** The folder of the file that starts the program. */
  readonly ownFolder: string;
}

/** What a run may do with files that are not code. */
interface FileRules {
  readonly given: readonly SourceFile[];
  readonly bytesAllowed: number;
  /** Comes before each reading or change, and throws where the program may have no files. */
  use(what: string): void;
  isProgramAsking(): boolean;
  overflow(): never;
}

/** The files of one process, all in memory. Those of its test are in "/". */
export class FileSystem {
  readonly #code: Code;
  readonly #rules: FileRules;
  readonly #own: Tree;
  #bytesLeft: number;
  #inodes = 2 ** 20;

  constructor(code: Code, rules: FileRules) {
    this.#code = code;
    this.#rules = rules;
    this.#own = treeOf("/", rules.given).set("/tmp", FOLDER);
    this.#bytesLeft = rules.bytesAllowed;
  }

  get ownFolder(): string {
    return this.#code.ownFolder;
  }

  lookUp(path: string): Entry | undefined {
    return this.#codeAt(path) ?? this.#own.get(this.#keyOf(path));
  }

  find(path: string): Entry {
    const entry = this.lookUp(path);
    if (!entry) throw new FileError("ENOENT");
    return entry;
  }

  /** Imports read code and list folders, and the library looks for files of its own, so every program may do those. */
  permit(path: string, purpose: "read" | "write" | "list"): void {
    const isCode = this.#codeAt(path) !== undefined;
    const readsData = purpose === "read" && !isCode && (this.#rules.isProgramAsking() || this.lookUp(path));
    if (purpose === "write" || readsData) this.#rules.use("open()");
    if (purpose === "write" && isCode) throw new FileError("EROFS");
  }

  childrenOf(path: string): { name: string; entry: Entry }[] {
    const inside = (tree: Tree, folder: string): { name: string; entry: Entry }[] =>
      [...tree]
        .filter(([key]) => key !== folder && key.startsWith(folder) && posix.dirname(key) === folder)
        .map(([key, entry]) => ({ name: posix.basename(key), entry }));
    const code = this.#codeAt(path) ? inside(this.#codeTreeFor(path), path) : [];
    const own = inside(this.#own, this.#keyOf(path)).filter(({ name }) => !code.some((one) => one.name === name));
    return [...code, ...own];
  }

  create(path: string, kind: "file" | "folder"): Entry {
    this.#rules.use("os.mkdir");
    if (this.lookUp(path)) throw new FileError("EEXIST");
    const entry = kind === "folder" ? FOLDER : { bytes: new Uint8Array(), length: 0, inode: this.#inodes++ };
    this.#own.set(this.#freeKey(path), entry);
    this.#spend(BYTES_PER_ENTRY);
    return entry;
  }

  resize(file: File, length: number): void {
    this.#spend(length - file.length);
    if (length > file.bytes.length) {
      const larger = new Uint8Array(Math.max(length, 2 * file.bytes.length));
      larger.set(file.bytes);
      file.bytes = larger;
    }
    file.bytes.fill(0, length, file.length);
    file.length = length;
  }

  remove(path: string, kind: "file" | "folder"): void {
    const entry = this.#changeable(path, "os.remove");
    if ((entry === FOLDER) !== (kind === "folder")) throw new FileError(entry === FOLDER ? "EISDIR" : "ENOTDIR");
    if (entry === FOLDER && (path === "/" || this.childrenOf(path).length > 0)) throw new FileError("ENOTEMPTY");
    this.#own.delete(this.#keyOf(path));
    this.#spend(-BYTES_PER_ENTRY);
    if (entry === FOLDER) return;
    entry.isRemoved = true;
    this.release(entry);
  }

  /** A removed file keeps its bytes for as long as it is open, as a temporary file needs. */
  release(file: File): void {
    if (file.isRemoved && !file.timesOpen) this.resize(file, 0);
  }

  rename(path: string, newPath: string): void {
    const entry = this.#changeable(path, "os.rename");
    const [from, to] = [this.#keyOf(path), this.#freeKey(newPath)];
    if (from === to) return;
    if (from === "/" || to.startsWith(`${from}/`)) throw new FileError("EINVAL");
    if (this.lookUp(newPath)) this.remove(newPath, entry === FOLDER ? "folder" : "file");
    for (const [key, moved] of [...this.#own].filter(([key]) => `${key}/`.startsWith(`${from}/`))) {
      this.#own.delete(key);
      this.#own.set(to + key.slice(from.length), moved);
    }
  }

  #changeable(path: string, what: string): Entry {
    this.#rules.use(what);
    if (this.#codeAt(path)) throw new FileError("EROFS");
    return this.find(path);
  }

  #freeKey(path: string): string {
    const key = this.#keyOf(path);
    if (key.length > MAX_PATH_LENGTH || encoder.encode(posix.basename(key)).length > MAX_NAME_BYTES)
      throw new FileError("ENAMETOOLONG");
    if (this.#own.get(posix.dirname(key)) !== FOLDER) throw new FileError("ENOENT");
    return key;
  }

  #spend(bytes: number): void {
    this.#bytesLeft -= bytes;
    if (this.#bytesLeft < 0) this.#rules.overflow();
  }

  #codeTreeFor(path: string): Tree {
    return path.startsWith(LIBRARY_FOLDER) ? this.#code.library() : this.#code.program;
  }

  #codeAt(path: string): Entry | undefined {
    return this.#codeTreeFor(path).get(path);
  }

  /** The test's files lie beside the program too, in whichever folder it was handed in. */
  #keyOf(path: string): string {
    const { ownFolder } = this.#code;
    return `${path}/`.startsWith(`${ownFolder}/`) ? path.slice(ownFolder.length) || "/" : path;
  }
}
