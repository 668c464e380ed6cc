import { EventEmitter } from "events/";
import path from "path-browserify";
import { field, finish, forbid, print, takeSite } from "./channel.js";
import { forbiddenStandIn } from "./forbidden.js";
import { decoded, encoded, NEXT_LINE, readStream } from "./read-stream.js";
import type { RunSetup } from "./setup.js";
import { readAll } from "./standard-input.js";
import { schedule } from "./timers.js";

type Callable = (...args: unknown[]) => unknown;
type Options =
  | string
  | null
  | {
      encoding?: string | null;
      flag?: string;
      flags?: string;
      recursive?: boolean;
      force?: boolean;
      withFileTypes?: boolean;
    };

/** What a name costs, so that the limit on bytes is one on the number of files too. */
const BYTES_PER_ENTRY = 4096;
const FOLDER = null;
const REASONS = {
  ENOENT: "no such file or directory",
  EISDIR: "illegal operation on a directory",
  EEXIST: "file already exists",
  ENOTEMPTY: "directory not empty",
};

/** The files of one run, by each one's whole path. The program seems to run in "/", which holds those of its test. */
const entries = new Map<string, string | typeof FOLDER>();
/** The name behind each file descriptor, after the three standard ones. */
const opened: unknown[] = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
let bytesLeft = 0;
let ownFolder = "/";
export let hasOpenedFile = false;

export function giveFiles(files: NonNullable<RunSetup["files"]>, bytes: number, entryFile: string): void {
  entries.set("/", FOLDER).set("/tmp", FOLDER);
  for (const file of files) entries.set(`/${file.path}`, file.text);
  bytesLeft = bytes;
  ownFolder = path.dirname(entryFile);
}

function keyOf(file: unknown): string {
  if (file === undefined || file === null)
    throw new TypeError(`The "path" argument must be of type string. Received ${file}`);
  const name = String(typeof file === "number" ? opened[file] : file);
  const whole = path.resolve("/", name.startsWith("file://") ? decodeURIComponent(name.slice("file://".length)) : name);
  // The files lie beside the program too, in whichever folder it was handed in.
  return `${whole}/`.startsWith(`${ownFolder}/`) ? whole.slice(ownFolder.length) || "/" : whole;
}

function fail(code: keyof typeof REASONS, syscall: string, file: unknown): never {
  throw Object.assign(new Error(`${code}: ${REASONS[code]}, ${syscall} '${file}'`), { code, syscall, path: file });
}

function existing(file: unknown, syscall: string): string | typeof FOLDER {
  hasOpenedFile = true;
  const entry = entries.get(keyOf(file));
  return entry === undefined ? fail("ENOENT", syscall, file) : entry;
}

function textOf(file: unknown): string {
  return keyOf(file) === opened[0] ? readAll() : (existing(file, "open") ?? fail("EISDIR", "read", file));
}

function costOf(entry: string | typeof FOLDER | undefined): number {
  return entry === undefined ? 0 : BYTES_PER_ENTRY + (entry?.length ?? 0);
}

function store(file: unknown, entry: string | typeof FOLDER): void {
  const key = keyOf(file);
  if (entries.get(path.dirname(key)) !== FOLDER) fail("ENOENT", entry === FOLDER ? "mkdir" : "open", file);
  if (entries.get(key) === FOLDER) fail("EISDIR", "open", file);
  bytesLeft -= costOf(entry) - costOf(entries.get(key));
  if (bytesLeft < 0) finish("limit", takeSite(), field("files"));
  entries.set(key, entry);
}

function write(file: unknown, given: unknown, flag: string): void {
  const data = given instanceof Uint8Array ? decoded(given) : given;
  if (typeof data !== "string") throw new TypeError('The "data" argument must be of type string');
  const key = keyOf(file);
  if (key === opened[1] || key === opened[2]) print(key === opened[1] ? "out" : "err", () => String(data));
  else if (flag.includes("x") && entries.has(key)) fail("EEXIST", "open", file);
  else store(file, `${flag.includes("a") || typeof file === "number" ? (entries.get(key) ?? "") : ""}${data}`);
}

function keysUnder(file: unknown): string[] {
  const start = keyOf(file).replace(/\/?$/, "/");
  return [...entries.keys()].filter((key) => key !== start && key.startsWith(start)).sort();
}

function remove(file: unknown, options?: Options): void {
  const { recursive, force } = settings(options);
  if (!force) existing(file, "unlink");
  if (keyOf(file) === "/" || (keysUnder(file).length > 0 && !recursive)) fail("ENOTEMPTY", "rmdir", file);
  for (const key of [keyOf(file), ...keysUnder(file)]) {
    bytesLeft += costOf(entries.get(key));
    entries.delete(key);
  }
}

function settings(options: Options | undefined): Exclude<Options, string | null> {
  return typeof options === "string" ? { encoding: options } : (options ?? {});
}

function mkdir(file: unknown, options?: Options): void {
  const { recursive } = settings(options);
  if (entries.has(keyOf(file))) {
    if (!recursive) fail("EEXIST", "mkdir", file);
    return;
  }
  if (recursive) mkdir(path.dirname(keyOf(file)), options);
  store(file, FOLDER);
}

function stat(file: unknown): object {
  const entry = existing(file, "stat");
  const size = encodeURI(entry ?? "").replace(/%../g, "%").length;
  return {
    size,
    mtimeMs: 0,
    isFile: () => entry !== FOLDER,
    isDirectory: () => entry === FOLDER,
    isSymbolicLink: () => false,
  };
}

/** Node offers each of these three times: at once, with a callback, and with a promise. */
const OPERATIONS = {
  readFile: (file: unknown, options?: Options): unknown => encoded(textOf(file), settings(options).encoding),
  writeFile: (file: unknown, data: unknown, options?: Options): void =>
    write(file, data, settings(options).flag ?? "w"),
  appendFile: (file: unknown, data: unknown): void => write(file, data, "a"),
  copyFile: (from: unknown, to: unknown): void => store(to, textOf(from)),
  rename(from: unknown, to: unknown): void {
    const text = existing(from, "rename") ?? forbid("fs.rename of a folder");
    store(to, text);
    if (keyOf(from) !== keyOf(to)) remove(from);
  },
  access: (file: unknown): void => void existing(file, "access"),
  readdir(file: unknown, options?: Options): unknown[] {
    existing(file, "scandir");
    const keys = keysUnder(file).filter((key) => path.dirname(key) === keyOf(file));
    return keys.map((key) =>
      settings(options).withFileTypes ? { name: path.basename(key), ...stat(key) } : path.basename(key),
    );
  },
  realpath: (file: unknown): string => path.resolve("/", String(file)),
  ...{ mkdir, stat, lstat: stat, unlink: remove, rm: remove, rmdir: remove },
};

function createReadStream(file: unknown, options?: Options): object {
  let lines: string[] = [];
  let failure: unknown;
  try {
    lines = textOf(file).match(/[^\n]*\n|[^\n]+/g) ?? [];
  } catch (error) {
    failure = error;
  }
  const waiting = lines.values();
  const stream = readStream(() => waiting.next().value ?? "", settings(options).encoding);
  // A stream that could not be opened says so, and never ends.
  if (!failure) return stream;
  const broken = Object.assign(new EventEmitter(), {
    setEncoding: (): object => broken,
    [NEXT_LINE]: (): never => {
      throw failure;
    },
  });
  schedule(() => broken.emit("error", failure), 0);
  return broken;
}

function createWriteStream(file: unknown, options?: Options): object {
  write(file, "", settings(options).flags ?? "w");
  const stream = new EventEmitter();
  const add = (...args: unknown[]): boolean => {
    const callback = args.at(-1);
    if (args[0] !== undefined && typeof args[0] !== "function") write(file, args[0], "a");
    if (typeof callback === "function") schedule(() => callback(), 0);
    return true;
  };
  const end = (...args: unknown[]): void => {
    add(...args);
    for (const event of ["finish", "close"]) schedule(() => stream.emit(event), 0);
  };
  return Object.assign(stream, { write: add, end, close: end });
}

function openSync(file: unknown, flag = "r"): number {
  if (flag.startsWith("r")) existing(file, "open");
  else write(file, "", flag);
  return opened.push(file) - 1;
}

function adapted(suffix: string, adapt: (operation: Callable) => Callable): object {
  return Object.fromEntries(Object.entries(OPERATIONS).map(([name, own]) => [name + suffix, adapt(own as Callable)]));
}

const promises = adapted(
  "",
  (operation) =>
    async (...args) =>
      operation(...args),
);

const MODULES: Record<string, object> = {
  "fs/promises": promises,
  fs: {
    ...adapted("Sync", (operation) => operation),
    ...adapted("", withCallback),
    promises: forbiddenStandIn("fs.promises", () => promises),
    constants: { F_OK: 0, R_OK: 4, W_OK: 2 },
    existsSync: (file: unknown): boolean => file !== undefined && entries.has(keyOf(file)),
    writeSync: (fd: unknown, data: unknown): void => write(fd, data, "a"),
    closeSync: (): void => {},
    ...{ openSync, createReadStream, createWriteStream },
  },
};

/** What `require` gives for a JSON file of this run, if the name is one. */
export function jsonFile(name: string): unknown {
  return name.endsWith(".json") && entries.has(keyOf(name)) ? JSON.parse(textOf(name)) : undefined;
}

/** Node's module of this name on the files of this run, if it is one for files and the program has any. */
export function fileModule(name: string): object | undefined {
  return entries.size > 0 && Object.hasOwn(MODULES, name) ? MODULES[name] : undefined;
}

function withCallback(operation: Callable): Callable {
  return (...args: unknown[]): void => {
    const callback = args.pop();
    if (typeof callback !== "function") throw new TypeError('The "cb" argument must be of type function');
    let outcome: unknown[];
    try {
      outcome = [null, operation(...args)];
    } catch (error) {
      outcome = [error];
    }
    schedule(() => callback(...outcome), 0);
  };
}
