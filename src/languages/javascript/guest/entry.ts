import { openForSolve } from "./maze.js";

type Callable = (...args: unknown[]) => unknown;

/**
 * Finds `solve` or `main` among a module's exports, and gives the call that starts it. `args` begin with the maze's name,
 * if there is one. With `onlyMain`, no function of another name is taken.
 */
export function findEntry(
  exports: unknown,
  { mazeName, args, onlyMain }: { mazeName?: string; args: string[]; onlyMain: boolean },
): (() => unknown) | undefined {
  const start = (entry: Callable, owner: unknown, isMain: boolean): (() => unknown) | undefined => {
    if (onlyMain && !isMain) return undefined;
    if (mazeName !== undefined)
      return () => entry.call(owner, wantsArguments(entry, isMain) ? args : openForSolve(mazeName));
    // An empty list would take the place of a default, as in main(n = 5).
    return () =>
      args.length === 0 && /^[^(]*\(\s*\w+\s*=/.test(String(entry)) ? entry.call(owner) : entry.call(owner, args);
  };
  const methodOf = (owner: unknown): (() => unknown) | undefined => {
    const [solve, main] = [member(owner, "solve"), member(owner, "main")];
    if (isFunction(main)) return start(main, owner, true);
    return isFunction(solve) ? start(solve, owner, false) : undefined;
  };
  const fallback = member(exports, "default") ?? exports;
  if (isFunction(fallback)) return start(fallback, undefined, fallback.name === "main");
  const owners = [exports, fallback, ...(typeof exports === "object" && exports ? Object.values(exports) : [])];
  const found = owners.map(methodOf).find(Boolean);
  if (found || mazeName === undefined) return found;
  // As a last resort, a class whose objects have the method.
  const type = owners.find((owner) => methodOf(member(owner, "prototype"))) as (new () => object) | undefined;
  return type && ((): unknown => methodOf(new type())?.());
}

/** `main` takes the arguments and any other the maze, unless the name of its parameter says otherwise. */
function wantsArguments(entry: Callable, isMain: boolean): boolean {
  const parameter = /^[^(=]*\(\s*(\w+)|^(?:async )?(\w+)\s*=>/.exec(String(entry));
  const name = (parameter?.[1] ?? parameter?.[2] ?? "").toLowerCase();
  return isMain ? name !== "maze" : name === "args" || name === "argv";
}

function member(owner: unknown, name: string): unknown {
  return (typeof owner === "object" && owner) || typeof owner === "function" ? Reflect.get(owner, name) : undefined;
}

function isFunction(value: unknown): value is Callable {
  return typeof value === "function" && !Function.prototype.toString.call(value).startsWith("class");
}
