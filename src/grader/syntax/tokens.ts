import type { SourceFile } from "../../sandbox/program.js";
import { cached } from "../../text/maps.js";

/** A word, sign, number, text or comment of the source. */
export interface Token {
  readonly kind: "comment" | "text" | "number" | "name" | "sign";
  readonly text: string;
  /** The offset of its first character. */
  readonly start: number;
  /** Counted from 1. */
  readonly line: number;
  /** The innermost syntax node around it. */
  readonly within: Context | undefined;
}

export interface Context {
  /** As the grammar names it. Code that serves every language goes by `roles` instead. */
  readonly type: string;
  /** The names under which the query captured it. */
  readonly roles?: readonly string[];
  readonly start: number;
  readonly outer: Context | undefined;
}

/** A name that an import brings. */
export interface ImportedName {
  /** What the code calls it, or "*" for all that a module has. */
  readonly local: string;
  /** The dotted name that this stands for. */
  readonly means: string;
  /** All that the import names, which may be more. */
  readonly full: string;
}

/** The type of any list, set or map of the library's. */
export const CONTAINER_TYPE = "Array";
/** The type of a value where the syntax does not show it. */
export const UNKNOWN_TYPE = "?";

/** How one language's source is read. */
export interface Syntax {
  /** Carries on past syntax errors, and gives nothing where the parser gives up. `query` is a tree-sitter query. */
  parse(text: string, query?: string): Promise<Token[] | undefined>;
  /** Each names syntax nodes by their roles, in captures that are the same in every language. */
  readonly queries: {
    /** What may stand before a header comment: @preamble, or @may-be-preamble if it holds one of `preambleWords`. */
    readonly preamble: string;
    /** Each function, field or class, as @declaration. */
    readonly declarations: string;
    /**
     * @loop (also @counting or @each), @condition, @branch, @try, @pattern, @arguments and @construction.
     * Without it no loop is proved endless, which suits a language whose conditions can test any object.
     */
    readonly loops?: string;
    /**
     * @loop, @import, @class, @parameters, @arguments and @generics, and what declares a @variable or
     * any other @type by a name of its own. A @member is a field or an argument that is given a value by its name.
     * A @function is called by its bare name, and a @method
     * on an object. One that is also @implicit can be called both ways, and shares its name with its overloads.
     */
    readonly constructs: string;
  };
  /** The packages whose classes need no import. */
  readonly implicitImports?: readonly string[];
  /** For a language whose imports give modules by dotted names, and can rename what they bring. */
  importedBy?(statement: readonly Token[]): ImportedName[];
  /**
   * For a language that declares no types: the class of what the name at `index` is given there, if it is given a value.
   * That may be `CONTAINER_TYPE` or `UNKNOWN_TYPE`.
   */
  declaredType?(tokens: readonly Token[], index: number): string | undefined;
  /** What a method calls its own object, if not `this`. */
  readonly selfNames?: readonly string[];
  /** The method that a call of a class by its bare name runs. */
  readonly constructorName?: string;
  /** Its own word for a keyword that a rubric can name. */
  readonly keywords?: Readonly<Record<string, string>>;
  /** The full names of the library's usual classes. */
  readonly knownNames?: ReadonlySet<string>;
  readonly preambleWords?: RegExp;
  /** For telling a starter from work, which is done for every student and must not wait for the parser. */
  withoutComments(text: string): string;
  /** What an IDE adds to a starter, as it looks with no comments or spaces. */
  readonly addedByIde?: RegExp;
}

export class UnreadableSourceError extends Error {
  readonly file: string;

  constructor(file: string) {
    super(`The code of ${file} is too tangled for the grader to read.`);
    this.file = file;
  }
}

const known = new WeakMap<SourceFile, Map<string | undefined, Promise<Token[] | undefined>>>();

/**
 * Code is matched on its tokens and never on its text, so that a comment or a string cannot pass for it. Keywords count
 * as signs. Where the parser gives up or crashes, this throws an `UnreadableSourceError`.
 */
export async function tokensOf(file: SourceFile, syntax: Syntax, query?: string): Promise<readonly Token[]> {
  const byQuery = cached(known, file, () => new Map<string | undefined, Promise<Token[] | undefined>>());
  const parsed = (): Promise<Token[] | undefined> => cached(byQuery, query, () => syntax.parse(file.text, query));
  // Any earlier reading serves where no query is given. A file that failed once took seconds, and is not tried again.
  const [first = parsed()] = byQuery.values();
  const tokens = (await first) && (await (query === undefined ? first : parsed()));
  if (!tokens) throw new UnreadableSourceError(file.path);
  return tokens;
}

export async function codeOf(file: SourceFile, syntax: Syntax, query?: string): Promise<Token[]> {
  return (await tokensOf(file, syntax, query)).filter(({ kind }) => kind !== "comment");
}

/** For a use that can do without a file, such as a hint. One that cannot be read has no tokens. */
export function codeIfReadable(file: SourceFile, syntax: Syntax, query?: string): Promise<Token[]> {
  return codeOf(file, syntax, query).catch((error: unknown) => {
    if (error instanceof UnreadableSourceError) return [];
    throw error;
  });
}

export function hasRole(context: Context | undefined, role: string): boolean {
  return context?.roles?.includes(role) ?? false;
}

export function* contextsOf({ within }: Token): Generator<Context> {
  for (let context = within; context; context = context.outer) yield context;
}

/** The innermost node around a token that has this role. */
export function enclosing(token: Token, role: string): Context | undefined {
  for (const context of contextsOf(token)) if (hasRole(context, role)) return context;
  return undefined;
}
