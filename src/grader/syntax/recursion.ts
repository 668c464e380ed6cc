import { cached, groupedBy } from "../../text/maps.js";
import { type Context, contextsOf, enclosing, hasRole, type Token } from "./tokens.js";
import { type Code, classesIn } from "./used-code.js";

/** A function or method of the student's. */
interface Routine {
  readonly node: Context;
  readonly name: string;
  readonly owner: string | undefined;
  /** Set where overloads are told apart by it. */
  readonly arity: number | undefined;
}

export interface RecursiveCall {
  readonly code: Code;
  readonly token: Token;
  /** The syntax leaves no doubt about which routine each call on the circle means. */
  readonly isSure: boolean;
}

interface Edge extends RecursiveCall {
  readonly from: Routine;
  readonly to: Routine;
}

/**
 * A call that leads back to its own routine, directly or not. A name alone does not make one: an overload, or a method
 * that passes the call on to a list, has the same name. One that is sure is preferred to one that depends on types.
 */
export function findRecursion(codes: readonly Code[]): RecursiveCall | undefined {
  const classes = new Map(codes.flatMap(({ tokens }) => classesIn(tokens)));
  const routines = new Map(codes.flatMap(({ tokens }) => routinesIn(tokens, classes)).map((one) => [one.node, one]));
  const calls = new Calls([...routines.values()], classes, codes);
  const edges = codes.flatMap((code) =>
    code.tokens.flatMap((token, index): Edge[] => {
      const { targets, isSure } = calls.at(code.tokens, index);
      const callers = targets.length > 0 ? [...contextsOf(token)].flatMap((node) => routines.get(node) ?? []) : [];
      return callers.flatMap((from) => targets.map((to) => ({ code, token, from, to, isSure })));
    }),
  );
  const unsure = (edge: Edge | undefined): RecursiveCall | undefined => edge && { ...edge, isSure: false };
  return edgeOnCircle(edges.filter(({ isSure }) => isSure)) ?? unsure(edgeOnCircle(edges));
}

function edgeOnCircle(edges: readonly Edge[]): Edge | undefined {
  const leaving = groupedBy(edges, ({ from }) => from);
  const reachable = new Map<Routine, Set<Routine>>();
  const reachedFrom = (start: Routine): Set<Routine> => {
    const reached = new Set([start]);
    for (const routine of reached) for (const { to } of leaving.get(routine) ?? []) reached.add(to);
    return reached;
  };
  return edges.find(({ from, to }) => cached(reachable, to, () => reachedFrom(to)).has(from));
}

function routinesIn(tokens: readonly Token[], classes: ReadonlyMap<Context, string>): Routine[] {
  const found = new Map<Context, Routine>();
  tokens.forEach((token, index) => {
    const node = token.within;
    if (!node || !(hasRole(node, "function") || hasRole(node, "method"))) return;
    // The last name comes after any return type. In `this.walk = () => ...` the name is not the node's own.
    const name = token.kind === "name" ? token.text : token.text === "=" && !found.has(node) && tokens[index - 1]?.text;
    const owner = enclosing(token, "class");
    const arity = hasRole(node, "implicit") ? countIn(tokens, index + 1) : undefined;
    if (name) found.set(node, { node, name, owner: owner && classes.get(owner), arity });
  });
  return [...found.values()];
}

/** How many items the list has that opens at `index`. Nothing where it takes any number. */
function countIn(tokens: readonly Token[], index: number): number | undefined {
  const list = tokens[index]?.within;
  if (tokens[index]?.text !== "(") return undefined;
  let commas = 0;
  for (let at = index + 1; at < tokens.length; at++) {
    const { text, within } = tokens[at] as Token;
    if (text === "..." && hasRole(list, "parameters")) return undefined;
    if (within === list && text === ")") return at === index + 1 ? 0 : commas + 1;
    if (within === list && text === ",") commas++;
  }
  return undefined;
}

const UNKNOWN = "?";

/** Says which routines a name in the code may call. */
class Calls {
  readonly #byName: ReadonlyMap<string, Routine[]>;
  readonly #classes: ReadonlyMap<Context, string>;
  readonly #classNames: ReadonlySet<string>;
  /** The types that variables of each name are declared with, anywhere in the program. */
  readonly #types = new Map<string, Set<string>>();

  constructor(routines: readonly Routine[], classes: ReadonlyMap<Context, string>, codes: readonly Code[]) {
    this.#byName = groupedBy(routines, ({ name }) => name);
    this.#classes = classes;
    this.#classNames = new Set(classes.values());
    for (const { tokens } of codes) {
      tokens.forEach(({ kind, text }, index) => {
        const type = kind === "name" && declaredType(tokens, index);
        if (type) cached(this.#types, text, () => new Set()).add(type);
      });
    }
  }

  at(tokens: readonly Token[], index: number): { targets: Routine[]; isSure: boolean } {
    const token = tokens[index] as Token;
    const [before, after] = [tokens[index - 1]?.text ?? "", tokens[index + 1]];
    const named = (token.kind === "name" && this.#byName.get(token.text)) || [];
    const isCall = after?.text === "(" && hasRole(after.within, "arguments");
    const isPassed =
      hasRole(token.within, "arguments") ||
      (after?.text === "." && /^(call|apply|bind)$/.test(tokens[index + 2]?.text ?? ""));
    if (named.length === 0 || !(isCall || isPassed || before === "::")) return { targets: [], isSure: true };
    const count = isCall ? countIn(tokens, index + 1) : undefined;
    const fitting = named.filter(({ arity }) => arity === undefined || count === undefined || arity === count);
    const node = enclosing(token, "class");
    const here = node && this.#classes.get(node);
    const ownedBy = (pool: Routine[], owner: string | undefined): Routine[] =>
      pool.filter((one) => one.owner === owner);

    if (![".", "?.", "::"].includes(before)) {
      const bare = fitting.filter((one) => hasRole(one.node, "function") || (isCall && hasRole(one.node, "implicit")));
      const targets = ownedBy(bare, here).length > 0 ? ownedBy(bare, here) : bare;
      return { targets, isSure: targets.length === 1 };
    }
    const methods = fitting.filter((one) => hasRole(one.node, "method"));
    const receiver = receiverAt(tokens, index - 2);
    if (receiver === "super") return { targets: [], isSure: true };
    const types = receiver === "this" ? [here] : this.#typesOf(receiver);
    const declared = types.flatMap((type) => ownedBy(methods, type));
    if (types.length === 1 && declared.length > 0) return { targets: declared, isSure: declared.length === 1 };
    const mayBeOwn = types.some((type) => type === UNKNOWN || type === undefined || this.#classNames.has(type));
    return { targets: mayBeOwn ? methods : [], isSure: false };
  }

  #typesOf(receiver: string): string[] {
    // A capital letter starts the name of a class, on which a static method is called.
    return [...(this.#types.get(receiver) ?? [/^\p{Lu}/u.test(receiver) ? receiver : UNKNOWN])];
  }
}

/** The name that stands before a dot, past any indexes. */
function receiverAt(tokens: readonly Token[], end: number): string {
  let index = end;
  for (let depth = 0; index > 0 && (depth > 0 || tokens[index]?.text === "]"); index--) {
    depth += Number(tokens[index]?.text === "]") - Number(tokens[index]?.text === "[");
  }
  return tokens[index]?.text ?? "";
}

/** The type that the name at `index` is declared with there: before it, after a colon, or by what it starts as. */
function declaredType(tokens: readonly Token[], index: number): string | undefined {
  const text = (at: number): string => tokens[at]?.text ?? "";
  let before = index - 1;
  while (text(before) === "]" && text(before - 1) === "[") before -= 2;
  const generics = tokens[before]?.within;
  if (text(before) === ">" && generics && hasRole(generics, "generics")) {
    while ((tokens[before]?.start ?? -1) >= generics.start) before--;
  }
  if (tokens[before]?.kind === "name" && text(before) !== "var" && text(index + 1) !== "(") return text(before);
  if (text(index + 1) === ":" && /^\p{Lu}/u.test(text(index + 2)) && text(index + 3) !== ".") return text(index + 2);
  if (text(index + 1) !== "=") return undefined;
  return text(index + 2) === "new" ? text(index + 3) : text(index + 2) === "[" ? "Array" : undefined;
}
