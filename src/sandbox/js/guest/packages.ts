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
    apply: (): never => forbid(name),
    construct: (): never => forbid(name),
    get(_target: unknown, key: string | symbol): unknown {
      if (key === "__esModule") return true;
      if (key === "default") return proxy;
      if (key === "then" || typeof key === "symbol") return undefined;
      return Object.hasOwn(offered, key) ? Reflect.get(offered, key) : tripwire(`${name}.${key}`);
    },
  });
  return proxy;
}

/** The class is also the package, so that every way of importing it works. */
function mazePackage(): unknown {
  return Object.assign(Maze, { __esModule: true, Maze, default: Maze });
}
