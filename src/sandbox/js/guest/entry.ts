import { openForSolve } from "./maze.js";

type Callable = (...args: unknown[]) => unknown;

/** Finds `solve` or `main` among a module's exports, and gives the call that starts it. */
export function findEntry(exports: unknown, mazeName: string | undefined): (() => unknown) | undefined {
  const args = mazeName === undefined ? [] : [mazeName];
  const solveWith = (solve: Callable, owner: unknown) => (): unknown =>
    solve.call(owner, mazeName === undefined ? args : openForSolve(mazeName));
  const fallback = member(exports, "default") ?? exports;
  if (isFunction(fallback)) {
    // `main` takes the arguments, unless its own text says that it wants the maze.
    const isMain = fallback.name === "main" && !/^[^(]*\(\s*maze\b/i.test(String(fallback));
    return isMain ? (): unknown => fallback(args) : solveWith(fallback, undefined);
  }
  const owners = [exports, fallback, ...(typeof exports === "object" && exports ? Object.values(exports) : [])];
  for (const owner of owners) {
    const [solve, main] = [member(owner, "solve"), member(owner, "main")];
    if (isFunction(main)) return (): unknown => main.call(owner, args);
    if (isFunction(solve)) return solveWith(solve, owner);
  }
  return undefined;
}

function member(owner: unknown, name: string): unknown {
  return (typeof owner === "object" && owner) || typeof owner === "function" ? Reflect.get(owner, name) : undefined;
}

function isFunction(value: unknown): value is Callable {
  return typeof value === "function" && !Function.prototype.toString.call(value).startsWith("class");
}
