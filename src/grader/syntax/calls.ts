import { cached, groupedBy } from "../../text/maps.js";
import { stemOf } from "../../text/paths.js";
import { CONTAINER_TYPE, type Context, enclosing, hasRole, type Syntax, type Token, UNKNOWN_TYPE } from "./tokens.js";
import { type Code, importedNames, variablesIn } from "./used-code.js";

/** A function or method of the student's. */
export interface Routine {
  readonly node: Context;
  readonly name: string;
  readonly owner: string | undefined;
  /** Set where overloads are told apart by it. */
  readonly arity: number | undefined;
  /** It has no body, so a call of it runs a method of some other class. */
  readonly isAbstract?: boolean;
  /** It goes by the name of its class. */
  readonly isConstructor?: boolean;
}

export function routinesIn(tokens: readonly Token[], classes: ReadonlyMap<Context, string>, syntax: Syntax): Routine[] {
  const found = new Map<Context, Routine>();
  tokens.forEach((token, index) => {
    const node = token.within;
    if (!node || !(hasRole(node, "function") || hasRole(node, "method"))) return;
    // The last name comes after any return type. In `this.walk = () => ...` the name is not the node's own.
    const name = token.kind === "name" ? token.text : token.text === "=" && !found.has(node) && tokens[index - 1]?.text;
    const owner = enclosing(token, "class");
    const arity = hasRole(node, "implicit") ? countIn(tokens, index + 1) : undefined;
    const className = owner && classes.get(owner);
    const isConstructor = !!className && name === syntax.constructorName;
    if (name) found.set(node, { node, name: isConstructor ? className : name, owner: className, arity, isConstructor });
    const known = found.get(node);
    if (known && token.text === ";") found.set(node, { ...known, isAbstract: true });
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

interface Targets {
  readonly targets: readonly Routine[];
  readonly isSure: boolean;
}

const NONE: Targets = { targets: [], isSure: true };
const DOTS = [".", "?.", "::"];

/** Says which routines a name in the code may call, as far as the syntax shows. */
export class Calls {
  readonly #byName: ReadonlyMap<string, Routine[]>;
  readonly #classes: ReadonlyMap<Context, string>;
  readonly #classNames: ReadonlySet<string>;
  readonly #hasBoundMethods: boolean;
  readonly #selfNames: readonly string[];
  /** What the code calls the program's modules that it imports whole. */
  readonly #ownModules: ReadonlySet<string>;
  readonly #variables: ReadonlySet<string>;
  /** The types that variables are declared with: by their name, and by their class and name. */
  readonly #types = new Map<string, Set<string>>();

  constructor(
    routines: readonly Routine[],
    classes: ReadonlyMap<Context, string>,
    codes: readonly Code[],
    syntax: Syntax,
  ) {
    this.#hasBoundMethods = syntax.selfNames !== undefined;
    this.#selfNames = syntax.selfNames ?? ["this"];
    const imported = codes.flatMap(({ tokens }) => importedNames(tokens, syntax));
    const stems = codes.map(({ file }) => stemOf(file.path));
    this.#ownModules = new Set(
      imported.flatMap(({ local, means }) => (stems.includes(means.split(".").at(-1) ?? "") ? local : [])),
    );
    this.#byName = groupedBy(routines, ({ name }) => name);
    this.#classes = classes;
    this.#classNames = new Set(classes.values());
    this.#variables = new Set(codes.flatMap(({ tokens }) => variablesIn(tokens)));
    for (const { tokens } of codes) {
      tokens.forEach((token, index) => {
        const type = token.kind === "name" && (syntax.declaredType ?? declaredType)(tokens, index);
        if (!type) return;
        for (const key of [token.text, `${this.#classAt(token)} ${token.text}`])
          cached(this.#types, key, () => new Set()).add(type);
      });
    }
  }

  at(tokens: readonly Token[], index: number): Targets {
    const token = tokens[index] as Token;
    const named = token.kind === "name" && this.#byName.get(token.text);
    if (!named) return NONE;
    let next = index + 1;
    while (
      hasRole(tokens[index + 1]?.within, "generics") &&
      tokens[next] &&
      enclosing(tokens[next] as Token, "generics")
    )
      next++;
    const isCall = tokens[next]?.text === "(" && hasRole(tokens[next]?.within, "arguments");
    const count = isCall ? countIn(tokens, next) : undefined;
    const fitting = named.filter(({ arity }) => arity === undefined || count === undefined || arity === count);
    const before = tokens[index - 1]?.text ?? "";
    // Where a method knows its object by a parameter, it can be passed on as it is.
    const isBound =
      this.#hasBoundMethods && hasRole(token.within?.outer, "arguments") && !DOTS.includes(tokens[next]?.text ?? "");
    if (DOTS.includes(before))
      return isCall || isBound || before === "::" ? this.#onObject(fitting, tokens, index) : NONE;

    // A function is also called by whatever it is passed to, unless the name is a variable's too.
    const isBorrowed = tokens[next]?.text === "." && /^(call|apply|bind)$/.test(tokens[next + 1]?.text ?? "");
    const isPassed = (hasRole(token.within, "arguments") || isBorrowed) && !this.#variables.has(token.text);
    const bare = fitting.filter(({ node, isConstructor }) =>
      isFunction(node) ? isCall || isPassed : isCall && (isConstructor || hasRole(node, "implicit")),
    );
    const isAround = ({ node }: Routine): boolean => isFunction(node) && enclosing(token, "function") === node;
    const [targets = []] = [
      bare.filter(isAround),
      bare.filter(({ owner }) => owner === this.#classAt(token)),
      bare,
    ].filter(({ length }) => length > 0);
    return withOverriders(targets, fitting);
  }

  #onObject(fitting: readonly Routine[], tokens: readonly Token[], index: number): Targets {
    if (this.#ownModules.has(tokens[index - 2]?.text ?? "")) {
      const functions = fitting.filter(({ node, isConstructor }) => isConstructor || isFunction(node));
      return { targets: functions, isSure: functions.length === 1 };
    }
    const methods = fitting.filter(({ node }) => hasRole(node, "method"));
    const types = this.#receiverTypes(tokens, index);
    const declared = methods.filter(({ owner }) => types.includes(owner));
    if (types.length === 1 && declared.length > 0) return withOverriders(declared, methods);
    const mayBeOwn = types.some((type) => type === UNKNOWN_TYPE || type === undefined || this.#classNames.has(type));
    return { targets: mayBeOwn ? methods : [], isSure: false };
  }

  /** The types that the object before the name at `index` may have. None where it is surely the library's. */
  #receiverTypes(tokens: readonly Token[], index: number): (string | undefined)[] {
    const textAt = (at: number): string => tokens[at]?.text ?? "";
    const here = this.#classAt(tokens[index] as Token);
    const end = textAt(index - 2) === "!" ? index - 3 : index - 2;
    const at = beforeBrackets(tokens, end, "[]");
    const name = textAt(at);
    if (name === "super" || textAt(beforeBrackets(tokens, at, "()")) === "super") return [];
    if (this.#selfNames.includes(name)) return [textAt(at - 1) === "." ? textAt(at - 2) : here];
    const declared = this.#types.get(`${here} ${name}`) ?? this.#types.get(name);
    if (declared) return [...declared].map((type) => (type === CONTAINER_TYPE && at < end ? UNKNOWN_TYPE : type));
    if (this.#classNames.has(name)) return [name];
    // A chain that starts at a class of the library's, as System.out does, stays in the library.
    let head = beforeBrackets(tokens, at, "()[]");
    while (DOTS.includes(textAt(head - 1))) head = beforeBrackets(tokens, head - 2, "()[]");
    return /^\p{Lu}/u.test(textAt(head)) && !this.#classNames.has(textAt(head)) && !this.#types.has(textAt(head))
      ? []
      : [UNKNOWN_TYPE];
  }

  #classAt(token: Token): string | undefined {
    const node = enclosing(token, "class");
    return node && this.#classes.get(node);
  }
}

/** A query may have no way to tell a function from a method but to capture each method as both. */
function isFunction(node: Context): boolean {
  return hasRole(node, "function") && !hasRole(node, "method");
}

function withOverriders(targets: readonly Routine[], alike: readonly Routine[]): Targets {
  const all = targets.some(({ isAbstract }) => isAbstract) ? alike.filter(({ isAbstract }) => !isAbstract) : targets;
  return { targets: all, isSure: all.length === 1 };
}

/** The index of the token before any such brackets that close at `end`. `pairs` has each opening one before its closing one. */
function beforeBrackets(tokens: readonly Token[], end: number, pairs: string): number {
  const sideOf = (index: number): number =>
    tokens[index]?.text.length === 1 ? pairs.indexOf(tokens[index].text) % 2 : -1;
  let index = end;
  for (let depth = 0; index > 0 && (depth > 0 || sideOf(index) === 1); index--) {
    depth += Number(sideOf(index) === 1) - Number(sideOf(index) === 0);
  }
  return index;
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
  const colon = text(index + 1) === "?" ? index + 2 : index + 1;
  if (text(colon) === ":" && text(colon + 2) === "[" && text(colon + 3) === "]") return CONTAINER_TYPE;
  if (text(colon) === ":" && /^\p{Lu}/u.test(text(colon + 1)) && text(colon + 2) !== ".") return text(colon + 1);
  if (text(index + 1) !== "=") return undefined;
  return text(index + 2) === "new" ? text(index + 3) : text(index + 2) === "[" ? CONTAINER_TYPE : undefined;
}
