import { assert } from "./assert.js";
import { forbid } from "./channel.js";
import { performance } from "./clock.js";
import { EventEmitter } from "./events.js";
import { format, plain } from "./format.js";
import { Maze } from "./maze.js";
import { process } from "./node-globals.js";
import { path, url } from "./paths.js";
import { createInterface, readLine } from "./standard-input.js";
import { sleep } from "./timers.js";

type Callable = (...args: unknown[]) => unknown;

const OFFERED: Record<string, object> = {
  process,
  readline: { createInterface, promises: { createInterface } },
  "readline/promises": { createInterface },
  "timers/promises": { setTimeout: sleep },
  util: { format, inspect: plain, promisify },
  os: { EOL: "\n" },
  path,
  url,
  perf_hooks: { performance },
  crypto: {
    randomInt: (first: number, end?: number): number =>
      end === undefined ? Math.floor(Math.random() * first) : first + Math.floor(Math.random() * (end - first)),
  },
  assert,
  "assert/strict": Object.assign(assert.bind(null), assert, {
    equal: assert.strictEqual,
    notEqual: assert.notStrictEqual,
  }),
  // Node has no simple way to read a line, so courses teach these two packages.
  "prompt-sync": () => readLine,
  "readline-sync": {
    question: readLine,
    prompt: readLine,
    questionInt: (question: unknown): number => Number.parseInt(readLine(question), 10),
  },
  fs: {
    readFileSync: (file: unknown): string =>
      file === 0 || file === "/dev/stdin" ? `${readLine()}\n` : forbid("fs.readFileSync"),
  },
};

/** What an import from outside the submission gives. Importing anything is harmless; using it is forbidden. */
export function packageNamed(specifier: string, require: Callable): unknown {
  if (specifier === "mazegrade/maze" || /^\..*\/maze(\.[cm]?[jt]s)?$/i.test(specifier))
    return classAsPackage(Maze, "Maze");
  if (/^[./]/.test(specifier)) throw new Error(`Cannot find "${specifier}" among the files handed in`);
  const name = specifier.replace(/^node:/, "");
  if (name === "events") return classAsPackage(EventEmitter, "EventEmitter");
  if (name === "module") return tripwire(name, { createRequire: (): Callable => require });
  return tripwire(name, Object.hasOwn(OFFERED, name) ? OFFERED[name] : undefined);
}

export function tripwire(name: string, offered: object = {}): unknown {
  // An arrow function could not be the target of `new`.
  function target(): void {}
  const proxy: unknown = new Proxy(target, {
    apply: (_target: unknown, _this: unknown, args: unknown[]): unknown =>
      typeof offered === "function" ? offered(...args) : forbid(name),
    construct: (): never => forbid(name),
    get(_target: unknown, key: string | symbol): unknown {
      if (key === "__esModule") return true;
      if (key === "default") return proxy;
      if (key === "then" || typeof key === "symbol") return undefined;
      // An imported function is called as f.call(undefined, ...) once it is translated.
      if (key === "call" && !Object.hasOwn(offered, key)) return Function.prototype.call;
      return Object.hasOwn(offered, key) ? Reflect.get(offered, key) : tripwire(`${name}.${key}`);
    },
  });
  return proxy;
}

/** The class is also the package, so that every way of importing it works. */
function classAsPackage(type: object, name: string): unknown {
  return Object.assign(type, { __esModule: true, [name]: type, default: type });
}

/** `setTimeout` and `question` do not take a callback of the usual form, so they carry their own promised version. */
function promisify(original: Callable & { promised?: Callable }): Callable {
  return (
    original.promised ??
    function (this: unknown, ...args: unknown[]): Promise<unknown> {
      return new Promise((resolve, reject) =>
        original.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value))),
      );
    }
  );
}
