import { forbid } from "./channel.js";

/**
 * Stands for a package or a global. Calling a member that no source offers is forbidden by its name.
 * The sources are asked in turn, so a later one may be a library that is not loaded yet.
 */
export function forbiddenStandIn(name: string, ...offered: (() => object)[]): unknown {
  // An arrow function could not be the target of `new`.
  function target(): void {}
  const proxy: unknown = new Proxy(target, {
    apply(_target: unknown, _this: unknown, args: unknown[]): unknown {
      const callable = offered[0]?.();
      return typeof callable === "function" ? callable(...args) : forbid(name);
    },
    construct: (): never => forbid(name),
    get(_target: unknown, key: string | symbol): unknown {
      if (key === "__esModule") return true;
      if (key === "default") return proxy;
      if (key === "then" || typeof key === "symbol") return undefined;
      // An imported function is called as f.call(undefined, ...) once it is translated.
      if (key === "call") return Function.prototype.call;
      for (const source of offered)
        if (key in source() && !(key in Object.prototype)) return Reflect.get(source(), key);
      return forbiddenStandIn(`${name}.${key}`);
    },
  });
  return proxy;
}

/** For the members that Node has on an object of ours and we do not, so that using one is not taken for a misspelling. */
export function lacking(owner: string, members: string): Record<string, unknown> {
  return Object.fromEntries(members.split(" ").map((name) => [name, forbiddenStandIn(`${owner}.${name}`)]));
}
