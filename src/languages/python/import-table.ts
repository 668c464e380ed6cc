// Everything that CPython's WebAssembly can call. Whatever is not named here or in file-calls.ts ends the run.
import type { Random } from "../../maze-api/random.js";
import { FILE_CALLS } from "./file-calls.js";
import type { Memory } from "./memory.js";
import type { OpenFiles } from "./open-files.js";

/** What one boot, compilation or run has in the place of an operating system. Its methods end it by throwing. */
export interface Process {
  readonly files: OpenFiles;
  readonly random: Random;
  /** Looks at the clock, which moves it. */
  nowMs(): number;
  /** One of the two counters has run out. */
  poll(): void;
  /** The size to which the memory may grow, if it may have this much. */
  allowMemory(bytes: number): number;
  exit(code: number): never;
  refuse(what: string): never;
}

export interface Caller {
  readonly memory: Memory;
  readonly process: Process;
}

/** A parameter of 64 bits comes as a bigint. */
export type SystemCall = (caller: Caller, ...args: never[]) => unknown;

const ENVIRONMENT = [
  ...["PYTHONHOME=/", "PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED=1", "PYTHONDONTWRITEBYTECODE=1"],
  ...["PYTHONNOUSERSITE=1", "TZ=UTC", "HOME=/"],
];
const DAY_MS = 86_400_000;

const SYSTEM_CALLS: Record<string, SystemCall> = {
  // The counters call this one.
  emscripten_debugger: ({ process }) => process.poll(),
  exit: ({ process }, code: number) => process.exit(code),
  proc_exit: ({ process }, code: number) => process.exit(code),
  emscripten_resize_heap({ memory, process }, wanted: number): number {
    const bytes = wanted >>> 0;
    memory.growTo(Math.min(process.allowMemory(bytes), Math.max(bytes, 1.25 * memory.bytes.length)));
    return 1;
  },
  _emscripten_get_progname: ({ memory }, at: number) => memory.setText(at, "python"),
  environ_sizes_get({ memory }, countAt: number, sizeAt: number): void {
    memory.setWords(countAt, ENVIRONMENT.length);
    memory.setWords(sizeAt, ENVIRONMENT.join(" ").length + 1);
  },
  environ_get({ memory }, listAt: number, textsAt: number): void {
    let at = textsAt;
    for (const [index, setting] of ENVIRONMENT.entries()) {
      memory.setWords(listAt + 4 * index, at);
      at += memory.setText(at, setting);
    }
  },
  random_get({ memory, process }, at: number, length: number): void {
    const bytes = memory.bytes.subarray(at, at + length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = process.random() * 256;
  },
  clock_time_get: ({ memory, process }, _clock: number, _precision: bigint, at: number) =>
    memory.setLong(at, BigInt(Math.round(process.nowMs() * 1000)) * 1000n),
  clock_res_get: ({ memory }, _clock: number, at: number) => memory.setLong(at, 1000),
  emscripten_date_now: ({ process }) => process.nowMs(),
  emscripten_get_now: ({ process }) => process.nowMs(),
  _tzset_js({ memory }, offsetAt: number, hasSummerAt: number, nameAt: number, summerNameAt: number): void {
    for (const at of [offsetAt, hasSummerAt]) memory.setWords(at, 0);
    for (const at of [nameAt, summerNameAt]) memory.setText(at, "UTC");
  },
  _localtime_js: writeDate,
  _gmtime_js: writeDate,
  _mktime_js: readDate,
  _timegm_js: readDate,
};

/** These touch nothing. Most say that Pyodide's JavaScript has nothing to add. */
const CONSTANTS: Record<string, number | null> = {
  ...{ _maybe_poll_async: null, Jsv_GetError_import: null, __hiwire_deduplicate_new: null },
  ...{ _Py_emscripten_runtime: 0, _Py_CheckEmscriptenSignals_Helper: 0, _try_fcntl64: 0, emscripten_asm_const_int: 0 },
  ...{ emscripten_set_up_async_input_device_js: 0, emscripten_runtime_keepalive_push: 0 },
  ...{ emscripten_runtime_keepalive_pop: 0, __syscall_getuid32_js: 0, __syscall_umask_js: 0 },
  // `selectors` cannot be imported unless polling succeeds.
  __syscall_poll: 0,
  emscripten_get_heap_max: 2 ** 31 - 1,
};

export function importTable(cpython: WebAssembly.Module, caller: () => Caller): WebAssembly.Imports {
  const calls = new Map(Object.entries({ ...SYSTEM_CALLS, ...FILE_CALLS }));
  // Pointers to the functions of OpenGL, which nothing uses.
  const nowhere = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  const functionFor = (name: string): ((...args: never[]) => unknown) => {
    const call = calls.get(name);
    if (call) return (...args) => call(caller(), ...args);
    if (name in CONSTANTS) return () => CONSTANTS[name];
    return () => caller().process.refuse(`the system call ${name.replace(/^_*(syscall_|emscripten_)?|_js$/g, "")}`);
  };
  const table: WebAssembly.Imports = {};
  for (const { module, name, kind } of WebAssembly.Module.imports(cpython)) {
    table[module] ??= {};
    table[module][name] = kind === "global" ? nowhere : functionFor(name);
  }
  return table;
}

/** Fills in C's `struct tm`. Local time is UTC. */
function writeDate({ memory }: Caller, seconds: bigint, at: number): void {
  const date = new Date(Number(seconds) * 1000);
  const year = date.getUTCFullYear();
  const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
  const dayOfYear = Math.floor((date.getTime() - new Date(0).setUTCFullYear(year)) / DAY_MS);
  memory.setWords(at, ...time, date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay(), dayOfYear, 0, 0);
}

function readDate(caller: Caller, at: number): bigint {
  const field = (index: number): number => caller.memory.word(at + 4 * index) | 0;
  const ms = Date.UTC(field(5) + 1900, field(4), field(3), field(2), field(1), field(0));
  const seconds = BigInt(Number.isNaN(ms) ? -1 : ms / 1000);
  writeDate(caller, seconds, at);
  return seconds;
}
