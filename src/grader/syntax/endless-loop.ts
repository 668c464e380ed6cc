import type { ApiMethod } from "../../maze-api/api.js";
import type { Site } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import { filesOf, type Program } from "../../sandbox/program.js";
import { type Context, codeIfReadable, contextsOf, enclosing, hasRole, type Syntax, type Token } from "./tokens.js";

const CHANGE = /^(\+\+|--|(<<|>>>?|[-+*/%&|^?]{0,2})=)$/;
const JUMPS = ["break", "continue", "return"];
/** Each of these can leave a loop, or run other code, in a way that is not followed here. */
const UNFOLLOWED = ["throw", "yield", "await", "exit", "halt", "::"];
const PURE_METHODS = ["length", "size", "isEmpty", "equals"];

/** A loop with a `break`, or with its condition at the end, may be left in its first turn. */
export type Endless = "once-entered" | "after-one-turn";

/**
 * From when the source proves that the innermost loop at this line goes on for ever: nothing in it changes what it
 * tests. A proof cuts a run short, so whatever is in doubt has none, which only costs time.
 */
export async function proveEndless(program: Program, site: Site, syntax: Syntax): Promise<Endless | undefined> {
  const file = filesOf(program).find(({ path }) => path === site.file);
  const tokens = file && syntax.queries.loops ? await codeIfReadable(file, syntax, syntax.queries.loops) : [];
  const loops = new Set(tokens.flatMap((token) => (token.line === site.line ? (enclosing(token, "loop") ?? []) : [])));
  if (loops.size === 0) return undefined;
  const api = worldOf(program)?.api ?? [];
  const files = await Promise.all(filesOf(program).map((one) => codeIfReadable(one, syntax)));
  const own = ownNames(files.flat());
  let proof: Endless = "once-entered";
  for (const loop of loops) {
    const inside = tokens.filter((token) => [...contextsOf(token)].includes(loop));
    if (!isPlainLoop(loop, inside) || runsOwnCode(inside, own, api) || !testsNothingNew(loop, inside, api))
      return undefined;
    if (inside.some(({ text }) => text === "do" || JUMPS.includes(text))) proof = "after-one-turn";
  }
  return proof;
}

/** Not one that goes through a list, holds another loop, or may be ended by an exception. */
function isPlainLoop(loop: Context, inside: readonly Token[]): boolean {
  const isInTry = inside.slice(0, 1).some((token) => enclosing(token, "try"));
  return (
    !hasRole(loop, "each") &&
    !isInTry &&
    inside.every((token) => enclosing(token, "loop") === loop && !UNFOLLOWED.includes(token.text))
  );
}

/** Calls are told from the library's by their names: one that the program only ever writes after a dot is not its own. */
function ownNames(tokens: readonly Token[]): { methods: Set<string>; classes: Set<string> } {
  const named = (fits: (index: number) => boolean): Set<string> =>
    new Set(tokens.filter(({ kind }, index) => kind === "name" && fits(index)).map(({ text }) => text));
  return {
    methods: named((index) => tokens[index - 1]?.text !== "." || tokens[index + 1]?.text === "="),
    classes: named((index) => ["class", "record", "function"].includes(tokens[index - 1]?.text ?? "")),
  };
}

function runsOwnCode(inside: readonly Token[], own: ReturnType<typeof ownNames>, api: readonly ApiMethod[]): boolean {
  return inside.some(({ text, within }, index) => {
    if (own.classes.has(text) || api.some(({ name, effect }) => effect !== "none" && name === text)) return true;
    if (text !== "(" || !hasRole(within, "arguments")) return false;
    if (hasRole(within?.outer, "construction")) return false;
    return inside[index - 2]?.text !== "." || own.methods.has(inside[index - 1]?.text ?? "");
  });
}

function testsNothingNew(loop: Context, inside: readonly Token[], api: readonly ApiMethod[]): boolean {
  const hasJump = inside.some(({ text }) => JUMPS.includes(text));
  if (hasJump && inside.some(({ text }) => text === "try")) return false;
  const [start = 0, end = 0] = hasRole(loop, "counting")
    ? inside.flatMap(({ text }, index) => (text === ";" ? index : []))
    : [];
  const isTested = (token: Token, index: number): boolean =>
    (index > start && index < end) ||
    [...contextsOf(token)].some(
      (node) =>
        hasRole(node, "condition") &&
        (node.outer === loop || (hasJump && node.start > loop.start && hasRole(node.outer, "branch"))),
    );
  const textAt = (index: number): string => inside[index]?.text ?? "";
  const isQuery = (index: number): boolean => api.some(({ name }) => name === textAt(index));
  const isAssigned = (token: Token, index: number): boolean =>
    CHANGE.test(textAt(index + 1)) ||
    ["++", "--"].includes(textAt(index - 1)) ||
    enclosing(token, "pattern") !== undefined;
  const isUsedElsewhere = (name: string, how: (token: Token, index: number) => boolean): boolean =>
    inside.some((token, index) => index > start && token.text === name && !isTested(token, index) && how(token, index));

  return inside.every((token, index) => {
    if (!isTested(token, index)) return true;
    if (token.kind !== "name") return !CHANGE.test(token.text);
    const next = textAt(index + 1);
    if (next === "(") return isQuery(index) || PURE_METHODS.includes(token.text);
    // Any use of an object may change it, but only a move changes the maze.
    const isObject = [".", "?.", "["].includes(next) && !isQuery(index + 2);
    return !isUsedElsewhere(token.text, isObject ? (): boolean => true : isAssigned);
  });
}
