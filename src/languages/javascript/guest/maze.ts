import type { Value } from "../../../maze-api/api.js";
import { NO_SITE } from "../../../sandbox/protocol.js";
import { ask, field, mailboxStub, takeSite } from "./channel.js";
import type { GuestMethod } from "./setup.js";

type Stub = (...args: unknown[]) => Value | undefined;

export let isOpen = false;
let isOpeningForSolve = false;
let usualName: string | undefined;

/** A course's own class may never be told the maze's name. */
export function openUnnamedAs(name: string | undefined): void {
  usualName = name;
}

/** Gets its methods from the world's API when the run starts. */
export class Maze {
  constructor(name: unknown = usualName) {
    isOpen = true;
    ask("open", isOpeningForSolve ? NO_SITE : takeSite(), field(`${name}`) + field(isOpeningForSolve));
  }
}

export function openForSolve(name: string): Maze {
  isOpeningForSolve = true;
  const maze = new Maze(name);
  isOpeningForSolve = false;
  return maze;
}

export function defineApi(api: readonly GuestMethod[]): void {
  const overloads = new Map<string, Stub[]>();
  let slot = 0;
  for (const [index, method] of api.entries()) {
    const { hasEffect, arity, returns } = method;
    const ownSlot = hasEffect || arity > 0 ? 0 : ++slot;
    const stub = arity > 0 || returns === "string" ? askingStub(index, method) : mailboxStub(index, ownSlot, returns);
    const byArity = overloads.get(method.name) ?? [];
    byArity[method.arity] = stub;
    overloads.set(method.name, byArity);
  }
  for (const [name, byArity] of overloads) {
    const [first, second] = byArity.filter(Boolean) as [Stub, Stub?];
    const value: Stub = second ? (...args) => (byArity[args.length] ?? first)(...args) : first;
    Object.defineProperty(Maze.prototype, name, { value, writable: true, configurable: true });
  }
}

function askingStub(index: number, { arity, returns }: GuestMethod): Stub {
  return (...args: unknown[]): Value | undefined => {
    const site = takeSite();
    let fields = "";
    for (let position = 0; position < arity; position++) fields += field(args[position]);
    const answer = ask(index, site, fields);
    return returns === "void" ? undefined : answer;
  };
}
