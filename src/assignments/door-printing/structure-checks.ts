import * as z from "zod";
import { type Check, failed, PASSED, undecided, type Verdict } from "../../grader/checks/check.js";
import { CODES, withReviewRequest } from "../../grader/findings/finding.js";
import { type Context, codeOf, contextsOf, type Token } from "../../grader/syntax/tokens.js";
import { MAX_COUNTED_OBJECTS } from "../../sandbox/protocol.js";
import { counted } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import { type OutputFacts, type OutputOptions, outputCheck } from "./output-check.js";
import { afterBrackets, afterEachNew, findSequence, helpersOf, type SourceFacts, sourceCheck } from "./source-check.js";

interface Options {
  readonly file: string;
  readonly class: string;
}

/** The file has `main`, and creates an object of the class. */
export const mainCreates: Check<Options> = sourceCheck(
  { name: "main-creates", title: "main creates the controller", options: { file: z.string(), class: z.string() } },
  async ({ work, file, code, syntax }: SourceFacts, { class: name }: Options): Promise<Verdict> => {
    const main = code.find((token, index) => token.text === "main" && isDeclared(code, index));
    if (!main) {
      const form = work.language === "java" ? "public static void main(String[] args)" : "export function main(args)";
      const message = `${file.path} has no main.`;
      return failed({ code: CODES["missing-main"], message, file: file.path, hint: `add ${form}.` });
    }
    if (creates(code, name)) return PASSED;
    const place = { file: file.path, line: main.line };
    const elsewhere = (fact: string, task = "decide whether that counts"): Verdict =>
      undecided({ code: PRINTING_CODES["created-elsewhere"], message: withReviewRequest(fact, task), ...place });
    const own = work.required.get(name);
    if (own && findSequence(code, [name, "."]) && creates(await codeOf(own, syntax), name)) {
      return elsewhere(`A method of ${name} creates the object.`);
    }
    for (const helper of helpersOf(work, code)) {
      if (creates(await codeOf(helper, syntax), name)) {
        return elsewhere(`${helper.path} creates the ${name}.`);
      }
    }
    if (findSequence(code, ["extends", name])) {
      return elsewhere(`${file.path} extends ${name}.`, "decide whether that counts as creating one");
    }
    return failed({
      code: PRINTING_CODES["missing-creation"],
      message: `${file.path} does not create a ${name}.`,
      ...place,
      hint: `write new ${name}(...) in main.`,
    });
  },
);

function isDeclared(code: readonly Token[], index: number): boolean {
  const [before, after] = [code[index - 1]?.text ?? "", code[index + 1]?.text];
  return (
    ["void", "function", "static", "async"].includes(before) ||
    after === "=" ||
    code[index]?.within?.type === "method_definition" ||
    (after === ":" && before !== "?")
  );
}

function creates(code: readonly Token[], name: string): boolean {
  return (
    afterEachNew(code, name).some((next) => code[next]?.text !== "[") ||
    findSequence(code, [name, "::", "new"]) !== undefined
  );
}

/** The file creates a two-dimensional array of the class. */
export const createsGrid: Check<Options> = sourceCheck(
  {
    name: "creates-grid",
    title: "The controller creates the array of tiles",
    options: { file: z.string(), class: z.string() },
  },
  async ({ work, file, code, syntax }: SourceFacts, { class: name }: Options): Promise<Verdict> => {
    const isJava = work.language === "java";
    const hasGrid = isJava ? hasJavaGrid : hasScriptGrid;
    if (hasGrid(code, name)) return PASSED;
    const unclear = (fact: string, path: string): Verdict =>
      undecided({ code: PRINTING_CODES["grid-unclear"], message: withReviewRequest(fact, "decide"), file: path });
    for (const helper of helpersOf(work, code)) {
      if (hasGrid(await codeOf(helper, syntax), name))
        return unclear(`The array of ${name} is created in ${helper.path}, not in ${file.path}.`, helper.path);
    }
    if (isJava && hasJavaLists(code, name)) {
      return unclear(`${file.path} keeps each ${name} in lists, not in a two-dimensional array.`, file.path);
    }
    if (!isJava && uses(code, name) && arraysIn(code) > 1) {
      return unclear(`${file.path} has arrays and uses ${name}, but it is not clear that they form a grid.`, file.path);
    }
    return failed({
      code: PRINTING_CODES["missing-grid"],
      message: `${file.path} does not create a two-dimensional array of ${name}.`,
      file: file.path,
      hint: isJava ? `write new ${name}[n][n].` : `build an array of rows, each an array of new ${name}(...).`,
    });
  },
);

function hasJavaGrid(code: readonly Token[], name: string): boolean {
  const isCreated = afterEachNew(code, name).some(
    (next) => code[next]?.text === "[" && code[afterBrackets(code, next)]?.text === "[",
  );
  // GenericTile[][] maze = { { ... } } creates one without `new`, and the brackets may stand on either side of the name.
  const isInitialised = (index: number): boolean => {
    const declaration = code.slice(index + 1, index + 8).map(({ kind, text }) => (kind === "name" ? "" : text));
    return declaration.join("") === "[][]={";
  };
  const isCollected = findSequence(code, [name, "[", "]", "[", "]", "::", "new"]) !== undefined;
  return isCreated || isCollected || code.some(({ text }, index) => text === name && isInitialised(index));
}

/** `List<List<Tile>>`, `List<Tile[]>` or `List<Tile>[]`, with any kind of collection. */
function hasJavaLists(code: readonly Token[], name: string): boolean {
  const levelsAround = (token: Token): number =>
    [...contextsOf(token)].filter(({ type }) => type === "type_arguments" || type === "array_type").length;
  return code.some((token, index) => token.text === name && code[index - 1]?.text === "<" && levelsAround(token) >= 2);
}

/** With no types to go by: the file uses the class, makes arrays, and treats one as an array of arrays. */
function hasScriptGrid(code: readonly Token[], name: string): boolean {
  const isIndexedTwice = [
    ["]", "["],
    ["]", ".", "push"],
    ["Array", "<", "Array"],
  ].some((texts) => findSequence(code, texts));
  return (isIndexedTwice || makesRows(code, name)) && uses(code, name) && arraysIn(code) > 1;
}

/** Whether an array is made again and again, and then holds the class or is itself put into an array. */
function makesRows(code: readonly Token[], name: string): boolean {
  const repeatsAround = (token: Token): Context[] => [...contextsOf(token)].filter(repeats);
  const textAt = (index: number): string => code[index]?.text ?? "";
  const stored = new Set(
    code
      .filter((_, index) => ["push(", "]="].includes(textAt(index - 2) + textAt(index - 1)))
      .flatMap(({ kind, text }) => (kind === "name" ? text : [])),
  );
  // The repeats that have the class one repeat further in.
  const aroundRows = new Set(
    code.filter(({ text }) => text === name).flatMap((token) => repeatsAround(token).slice(1)),
  );
  return code.some((maker, index) => {
    // A literal's own brackets do not repeat it.
    const outer = makesArray(code, index) ? repeatsAround(maker)[maker.text === "[" ? 1 : 0] : undefined;
    if (!outer) return false;
    const start = textAt(index - 1) === "new" ? index - 1 : index;
    const isStored = textAt(start - 1) === "=" && stored.has(textAt(start - 2));
    return (
      isStored ||
      aroundRows.has(outer) ||
      findSequence(code.slice(index, index + 12), ["fill", "(", "new", name]) !== undefined
    );
  });
}

function repeats({ type }: { readonly type: string }): boolean {
  return /^((for|for_in|while)_statement|arrow_function|function_expression|array)$/.test(type);
}

function uses(code: readonly Token[], name: string): boolean {
  const isImported = (token: Token): boolean =>
    [...contextsOf(token)].some(({ type }) => ["import_statement", "object_pattern"].includes(type));
  return code.some((token, index) => token.text === name && !isImported(token) && code[index + 2]?.text !== "require");
}

function arraysIn(code: readonly Token[]): number {
  return code.filter((_, index) => makesArray(code, index)).length;
}

function makesArray(code: readonly Token[], index: number): boolean {
  const text = code[index]?.text;
  if (text === "[") return code[index]?.within?.type === "array";
  return text === "map" || (text === "Array" && code[index + 1]?.text !== "<");
}

interface ObjectOptions extends OutputOptions {
  readonly class: string;
}

/** An object is really made for each tile while the program runs. `new GenericTile[n][n]` alone makes none. */
export const createsObjects: Check<ObjectOptions> = outputCheck(
  { name: "creates-objects", title: "Creates the tiles", options: { class: z.string() } },
  async ({ context, usual, ending }: OutputFacts, { n, class: name }: ObjectOptions): Promise<Verdict> => {
    const count = usual.trace.made?.find(({ className }) => className === name)?.count ?? 0;
    const wanted = Math.max(1, Math.min(usual.tileCount, n * n, MAX_COUNTED_OBJECTS));
    if (count >= wanted) return PASSED;
    // Unless it tripped over an empty place, a run that broke off says nothing about how the array is filled.
    if (ending && usual.size === 0 && !/null|undefined/i.test(ending.message)) return failed(ending);
    const file = context.work.required.get(name);
    const code = file ? await codeOf(file, context.language.syntax) : [];
    if (file && !findSequence(code, ["class", name]) && !findSequence(code, ["record", name])) {
      return undecided({
        code: PRINTING_CODES["tiles-not-counted"],
        message: withReviewRequest(`${name} is not a class`, "check that tiles are created"),
        file: file.path,
      });
    }
    return failed(...(ending && usual.size === 0 ? [ending] : []), {
      code: PRINTING_CODES["tiles-not-created"],
      message: `While it ran, your program created ${count === 0 ? `no ${name} object` : `only ${counted(count, `${name} object`)}`}.`,
      hint:
        ending || usual.summary.tiles.length > 0
          ? `a new array is empty. Fill each of its places with new ${name}(...).`
          : `check that for n = ${n}, which is odd, your program reaches a line that fills the array with new ${name}(...).`,
    });
  },
);
