import { EventEmitter } from "events/";
import type { Stream } from "../../../maze-api/trace.js";
import { field, finish, print, takeSite } from "./channel.js";
import { hrtime, look } from "./clock.js";
import { lacking } from "./forbidden.js";
import { decoded } from "./read-stream.js";
import { watch } from "./rejections.js";
import { standardInput } from "./standard-input.js";

type Callback = (...args: unknown[]) => unknown;

const NODE_VERSION = "20.0.0";
const NO_MEMORY = { rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 };

/** Output is no terminal, so these draw nothing. They are there for programs that animate their board. */
export const cursor = { cursorTo: done, moveCursor: done, clearLine: done, clearScreenDown: done };

/** It tells of one made-up machine. */
export const process = Object.assign(new EventEmitter(), {
  ...{ argv: ["node"], argv0: "node", execArgv: [], execPath: "node", title: "node", env: {}, pid: 1, ppid: 0 },
  ...{ platform: "linux", arch: "x64", version: `v${NODE_VERSION}`, versions: { node: NODE_VERSION } },
  release: { name: "node" },
  exitCode: undefined as unknown,
  stdin: standardInput(),
  stdout: writer("out", 1),
  stderr: writer("err", 2),
  exit(code: unknown = process.exitCode): never {
    const site = takeSite();
    sayExit(code);
    return finish("exited", site, field(Number(code) | 0));
  },
  nextTick,
  hrtime,
  uptime: (): number => look() / 1000,
  cwd: (): string => "/",
  memoryUsage: Object.assign((): object => ({ ...NO_MEMORY }), { rss: (): number => 0 }),
  cpuUsage: (): object => ({ user: 0, system: 0 }),
  resourceUsage: (): object => ({ maxRSS: 0, userCPUTime: 0, systemCPUTime: 0 }),
  emitWarning: (warning: unknown): void => print("err", () => `Warning: ${warning}\n`),
  ...lacking("process", "abort allowedNodeEnvironmentFlags binding chdir config dlopen features kill openStdin report"),
  ...lacking("process", "availableMemory constrainedMemory getActiveResourcesInfo getBuiltinModule loadEnvFile umask"),
  ...lacking(
    "process",
    "getuid geteuid getgid getegid getgroups setSourceMapsEnabled setUncaughtExceptionCaptureCallback",
  ),
});

/** Says whether anyone listened, since a listener may have started more work. */
export function sayBeforeExit(): boolean {
  return sayOnce("beforeExit", process.exitCode);
}

export function sayExit(code: unknown): void {
  sayOnce("exit", code);
}

function sayOnce(event: string, code: unknown): boolean {
  const listeners = process.listeners(event);
  process.removeAllListeners(event);
  for (const listener of listeners) listener(code ?? 0);
  return listeners.length > 0;
}

function nextTick(callback: Callback, ...args: unknown[]): void {
  watch(Promise.resolve().then(() => callback(...args)));
}

/** For a method whose last argument may be a function that waits for it. */
function done(...args: unknown[]): boolean {
  const callback = args.at(-1);
  if (typeof callback === "function") nextTick(callback as Callback);
  return true;
}

function writer(stream: Stream, fd: number): object {
  const write = (text: unknown, encoding?: unknown, callback?: unknown): boolean => {
    const shown = text instanceof Uint8Array ? decoded(text) : text;
    print(stream, () => String(shown));
    return encoding === undefined || done(callback ?? encoding);
  };
  return Object.assign(new EventEmitter(), cursor, {
    ...{ fd, columns: 80, rows: 24, writable: true, write, cork: done, uncork: done, setDefaultEncoding: done },
    end: (text: unknown = ""): boolean => (typeof text === "function" ? done(text) : write(text)),
    ...lacking(`process.std${stream}`, "destroy pipe"),
    getWindowSize: (): number[] => [80, 24],
    getColorDepth: (): number => 1,
    hasColors: (): boolean => false,
  });
}
