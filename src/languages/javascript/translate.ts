import type { AnyNode, CallExpression, Function as FunctionNode, Node, Program } from "acorn";
import { ancestor, full } from "acorn-walk";
import MagicString from "magic-string";
import { transform } from "sucrase";
import type { CompileProblem, SourceFile } from "../../sandbox/program.js";
import { packSite } from "../../sandbox/protocol.js";
import { isOverrun } from "../../text/errors.js";
import type { Origin } from "../origin.js";
import { asJavaScript, isJavaScriptName, isTypeScript } from "./as-javascript.js";
import { CodeError } from "./code-error.js";
import type { ModuleInfo } from "./guest/setup.js";

interface Import {
  readonly specifier: string;
  readonly line: number;
  /** An `import` statement, which must be found before anything runs. */
  readonly isStatic: boolean;
}

interface Translated extends Pick<ModuleInfo, "waits"> {
  readonly kind: "translated";
  readonly code: string;
  readonly imports: readonly Import[];
  readonly isEmpty: boolean;
  /** The student's line for each line of `code`, where they differ. */
  readonly lines?: readonly number[];
}

const PRINTERS = new Set(["log", "error", "warn", "info", "debug", "write"]);

/** Turns a module of any kind into one CommonJS function that tells the guest from which line it makes each call. */
export function translate(
  file: SourceFile,
  origin: Origin,
  apiNames: ReadonlySet<string>,
  tsconfig: string | undefined,
): Translated | { readonly kind: "rejected"; readonly problem: CompileProblem } {
  try {
    const { source, tree, lines } = asJavaScript({ ...file, text: file.text.replace(/^#!/, "//") }, tsconfig);
    return { ...rewrite(source, tree, origin, apiNames), lines };
  } catch (error) {
    const cause = isOverrun(error) ? new CodeError("the code is nested too deeply", 1) : error;
    if (!(cause instanceof CodeError)) throw cause;
    const { line, column } = cause;
    const isMisnamed = isJavaScriptName(file.path) && isTypeScript(file.text);
    const message = isMisnamed ? "this is TypeScript, in a file for JavaScript" : cause.message;
    return { kind: "rejected", problem: { file: file.path, line, column, message } };
  }
}

function rewrite(
  source: string,
  tree: Program,
  { fileIndex, role, countsObjects }: Origin,
  apiNames: ReadonlySet<string>,
): Translated {
  const edited = new MagicString(source);
  const imports: Import[] = [];
  const usesPromises = /\b(async|await|Promise|import)\b/.test(source);
  let waits = false;
  let importsDynamically = false;

  // Inner nodes are visited first, so each later wrapper goes outside the earlier ones.
  // The space keeps a wrapper apart from a keyword before it, as in `return[1]`.
  const wrap = (node: Node, opening: string): void => {
    edited.prependRight(node.start, ` ${opening}`).appendLeft(node.end, "))");
  };
  const noteImport = (node: AnyNode | null | undefined, isStatic: boolean): void => {
    if (node?.type === "Literal") imports.push({ specifier: String(node.value), line: lineOf(node), isStatic });
  };
  const noteWait = (ancestors: Node[]): void => {
    waits ||= isTopLevel(ancestors);
  };
  // The mark goes on whatever is worked out last before the call. A call without one falls back on a stack trace,
  // which is right but slow, and slower the deeper the recursion.
  const markSite = ({ callee, arguments: args }: CallExpression): void => {
    if (callee.type !== "MemberExpression" || role === "provided") return;
    const { property, computed, optional } = callee;
    const name = !computed && property.type === "Identifier" ? property.name : "";
    if (!computed && !apiNames.has(name) && !PRINTERS.has(name)) return;
    const mark = `$mazegrade.at(${packSite(fileIndex, lineOf(property))},(`;
    const last = args.at(-1);
    if (last) wrap(last.type === "SpreadElement" ? last.argument : last, mark);
    else if (computed) wrap(property, mark);
    else if (optional) edited.update(property.start, property.end, `[${mark}"${name}"))]`);
    else if (source[property.start - 1] === ".")
      edited.update(property.start - 1, property.end, `[${mark}"${name}"))]`);
  };

  const markStatement = (expression: Node | null | undefined): void => {
    if (!expression || role !== "beside-provided") return;
    wrap(expression, `$mazegrade.lastStatement[0]=${packSite(fileIndex, lineOf(expression))},((`);
  };

  const markLoop = (loop: Node & { body: Node }): void => {
    if (role === "provided") return;
    const mark = `{$mazegrade.lastLoop[0]=${packSite(fileIndex, lineOf(loop))};`;
    edited.prependRight(loop.body.start, mark).appendLeft(loop.body.end, "}");
  };

  ancestor(tree, {
    Function(node, _state, ancestors) {
      if (fileIndex > 0 || !declaresMain(node, ancestors)) return;
      if (node.body.type === "BlockStatement") edited.appendLeft(node.body.start + 1, "$mazegrade.enteredMain();");
      else wrap(node.body, "$mazegrade.enteredMain((");
    },
    CallExpression(node) {
      if (node.callee.type === "Identifier" && node.callee.name === "require") noteImport(node.arguments[0], false);
      markSite(node);
      if (fileIndex === 0 && isMain(node.callee)) wrap(node, "$mazegrade.enteredMain((");
    },
    NewExpression(node) {
      if (countsObjects) wrap(node, "$mazegrade.made((");
    },
    // A promise that a statement drops may fail with nobody to hear of it; see guest/rejections.ts.
    ExpressionStatement({ expression }) {
      const isCall = expression.type === "CallExpression" && expression.callee.type !== "Super";
      if (usesPromises && isCall) wrap(expression, "$mazegrade.watch((");
      if (isCall) markStatement(expression);
    },
    ReturnStatement: ({ argument }) => markStatement(argument),
    ImportDeclaration: (node) => noteImport(node.source, true),
    ExportAllDeclaration: (node) => noteImport(node.source, true),
    ExportNamedDeclaration: (node) => noteImport(node.source, true),
    ImportExpression(node) {
      importsDynamically = true;
      noteImport(node.source, false);
    },
    MetaProperty(node) {
      if (node.meta.name === "import") edited.update(node.start, node.end, "$mazegrade.meta");
    },
    AwaitExpression({ argument }, _state, ancestors) {
      noteWait(ancestors);
      wrap(argument, "$mazegrade.awaited((");
    },
    ForOfStatement(node, _state, ancestors) {
      if (node.await) noteWait(ancestors);
      markLoop(node);
    },
    ForStatement: markLoop,
    WhileStatement: markLoop,
    DoWhileStatement: markLoop,
  });

  // Imports become calls of `require`, which one of the module's own, from createRequire, would hide.
  if (tree.sourceType === "module" && source.includes("createRequire")) {
    full(tree, (node) => {
      if (node.type === "Identifier" && node.name === "require") edited.update(node.start, node.end, "require$");
    });
  }

  let code = edited.toString();
  if (tree.sourceType === "module" || importsDynamically) {
    code = transform(code, { transforms: ["imports"], disableESTransforms: true, keepUnusedImports: true }).code;
  }
  // The inner function lets a module declare its own `require` or `module`.
  code = `(function(exports,require,module,__filename,__dirname,$mazegrade){return(${waits ? "async " : ""}function(){${code}\n}).call(exports)})`;
  return { kind: "translated", code, imports, waits, isEmpty: tree.body.length === 0 };
}

function declaresMain(node: FunctionNode, ancestors: readonly Node[]): boolean {
  const owner = ancestors.findLast((outer) => outer !== node) as Partial<Record<"id" | "key" | "left", AnyNode>>;
  return isMain(node.id) || isMain(owner.id ?? owner.key ?? owner.left);
}

function isMain(node: AnyNode | null | undefined): boolean {
  const name = node?.type === "MemberExpression" ? node.property : node;
  return name?.type === "Identifier" && name.name === "main";
}

function isTopLevel(ancestors: readonly Node[]): boolean {
  return !ancestors.some((node) => node.type.includes("Function"));
}

function lineOf(node: Node): number {
  return node.loc?.start.line ?? 1;
}
