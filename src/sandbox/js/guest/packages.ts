import { assert } from "./assert.js";
import { forbid } from "./channel.js";
import { format, plain } from "./format.js";
import { Maze } from "./maze.js";
import { process } from "./node-globals.js";
import { createInterface, readLine } from "./standard-input.js";
import { schedule } from "./time.js";

const OFFERED: Record<string, object> = {
  process,
  readline: { createInterface },
  "readline/promises": { createInterface },
  "timers/promises": {
    setTimeout: (delayMs: unknown, value: unknown): Promise<unknown> =>
      new Promise((resolve) => schedule(() => resolve(value), delayMs)),
  },
  util: { format, inspect: plain },
  os: { EOL: "\n" },
  path: { sep: "/", basename: (path: unknown): string => String(path).replace(/^.*\//, "") },
  url: {
    fileURLToPath: (url: unknown): string => String(url).replace("file://", ""),
    pathToFileURL: (path: unknown): object => ({ href: `file://${path}`, toString: (): string => `file://${path}` }),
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
export function packageNamed(specifier: string): unknown {
  if (specifier === "mazegrade/maze" || /^\..*\/maze(\.[cm]?[jt]s)?$/i.test(specifier)) return mazePackage();
  if (/^[./]/.test(specifier)) throw new Error(`Cannot find "${specifier}" among the files handed in`);
  const name = specifier.replace(/^node:/, "");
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
function mazePackage(): unknown {
  return Object.assign(Maze, { __esModule: true, Maze, default: Maze });
}
