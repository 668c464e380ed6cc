import { EventEmitter } from "events/";
import path from "path-browserify";
import { forbid, print } from "./channel.js";
import { fileModule, jsonFile } from "./files.js";
import { forbiddenStandIn, lacking } from "./forbidden.js";
import { library } from "./libraries.js";
import { Maze } from "./maze.js";
import { performance } from "./performance.js";
import { cursor, process } from "./process.js";
import { createInterface, readAll, readLine } from "./standard-input.js";
import { PROMISED, promisedTimers, timers } from "./timers.js";

type Callable = (...args: unknown[]) => unknown;

const IN_LIBRARY = ["assert", "assert/strict", "buffer", "crypto", "string_decoder", "util"] as const;
const NOT_IN_EVENTS = "addAbortListener EventEmitterAsyncResource getEventListeners getMaxListeners on setMaxListeners";

const OFFERED: Record<string, object> = {
  process,
  readline: { createInterface, promises: { createInterface }, emitKeypressEvents: (): void => {}, ...cursor },
  "readline/promises": { createInterface },
  timers: { ...timers, promises: promisedTimers },
  "timers/promises": promisedTimers,
  tty: { isatty: (): boolean => false },
  util: { promisify },
  os: {
    EOL: "\n",
    ...constants({ platform: "linux", type: "Linux", release: "6", arch: "x64", machine: "x86_64", endianness: "LE" }),
    ...constants({ hostname: "localhost", homedir: "/", tmpdir: "/tmp", userInfo: { username: "student" }, uptime: 0 }),
    ...constants({ availableParallelism: 1, cpus: [{ model: "", speed: 0 }], loadavg: [0, 0, 0] }),
    ...constants({ totalmem: 2 ** 27, freemem: 2 ** 26 }),
  },
  path: { ...path, ...lacking("path", "win32") },
  "path/posix": path,
  url: {
    get URL(): unknown {
      return URL;
    },
    get URLSearchParams(): unknown {
      return URLSearchParams;
    },
    fileURLToPath: (address: unknown): string => decodeURIComponent(String(address).replace("file://", "")),
    pathToFileURL: (file: string): URL => new URL(`file://${path.resolve(file)}`),
  },
  perf_hooks: { performance },
  // Node has no simple way to read a line, so courses teach these two packages.
  "prompt-sync": () => readLine,
  "readline-sync": {
    question: answerTo,
    prompt: answerTo,
    questionInt: (question: unknown): number => Number.parseInt(answerTo(question), 10),
    questionFloat: (question: unknown): number => Number.parseFloat(answerTo(question)),
  },
  // For a program without files, only what touches none: the standard streams, and asking whether the maze is there.
  fs: {
    readFileSync: (file: unknown): string =>
      file === 0 || file === "/dev/stdin" ? readAll() : forbid("fs.readFileSync"),
    writeSync: (fd: unknown, text: unknown): void =>
      fd === 1 || fd === 2 ? print(fd === 1 ? "out" : "err", () => String(text)) : forbid("fs.writeSync"),
    existsSync: (file: unknown): boolean =>
      process.argv.slice(1).some((known) => path.resolve(known) === path.resolve(String(file))) ||
      forbid("fs.existsSync"),
  },
};

/** What an import from outside the submission gives. Importing anything is harmless; using it may be forbidden. */
export function packageNamed(specifier: string, require: Callable): unknown {
  if (specifier === "mazegrade/maze" || /^\..*\/maze(\.[cm]?[jt]s)?$/i.test(specifier))
    return classAsPackage(Maze, "Maze");
  const data = jsonFile(specifier);
  if (data !== undefined) return data;
  if (/^[./]/.test(specifier)) throw new Error(`Cannot find "${specifier}" among the files handed in`);
  const name = specifier.replace(/^node:/, "");
  if (name === "events")
    return classAsPackage(Object.assign(EventEmitter, lacking(name, NOT_IN_EVENTS)), "EventEmitter");
  if (name === "console") return console;
  if (name === "module") return forbiddenStandIn(name, () => ({ createRequire: (): Callable => require }));
  const own = fileModule(name) ?? (Object.hasOwn(OFFERED, name) ? OFFERED[name] : undefined);
  const inLibrary = IN_LIBRARY.filter((known) => known === name).map((known) => () => library("node").modules[known]);
  return forbiddenStandIn(name, ...(own ? [() => own] : []), ...inLibrary);
}

/** The class is also the package, so that every way of importing it works. */
function classAsPackage(type: object, name: string): unknown {
  return Object.assign(type, { __esModule: true, [name]: type, default: type });
}

function answerTo(question: unknown): string {
  return readLine(question) ?? "";
}

function constants(values: Record<string, unknown>): object {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, (): unknown => value]));
}

/** The library's own looks for the promised form under another key than Node's. */
function promisify(original: Callable & { [PROMISED]?: Callable }): Callable {
  return (
    original[PROMISED] ??
    function (this: unknown, ...args: unknown[]): Promise<unknown> {
      return new Promise((resolve, reject) =>
        original.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value))),
      );
    }
  );
}
promisify.custom = PROMISED;
