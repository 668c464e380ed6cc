import { NO_SITE } from "../../../sandbox/protocol.js";
import type * as IntlLibrary from "../libraries/intl.js";
import type * as NodeLibrary from "../libraries/node.js";
import { field, finish } from "./channel.js";

interface Libraries {
  node: typeof NodeLibrary;
  intl: typeof IntlLibrary;
}

export type LibraryName = keyof Libraries;

const loaded: Partial<Libraries> = {};
const lazyGlobals = new Map<string, () => unknown>();

export function addLibrary<Name extends LibraryName>(name: Name, load: () => Libraries[Name]): void {
  // A library may look for the real global before it makes its own, or set that itself.
  for (const global of lazyGlobals.keys()) Reflect.deleteProperty(globalThis, global);
  loaded[name] = load();
  for (const [global, make] of lazyGlobals) defineLazyGlobal(global, make);
}

/** Most programs need none. Asking for one that is not there ends the run, which the host then starts again with it. */
export function library<Name extends LibraryName>(name: Name): Libraries[Name] {
  return loaded[name] ?? finish("needs", NO_SITE, field(name));
}

/** A global that is worked out when it is read, and that a program may replace. */
export function defineLazyGlobal(name: string, make: () => unknown): void {
  lazyGlobals.set(name, make);
  Object.defineProperty(globalThis, name, {
    configurable: true,
    enumerable: false,
    get: make,
    set(value: unknown): void {
      Object.defineProperty(globalThis, name, { value, configurable: true, writable: true, enumerable: true });
    },
  });
}
