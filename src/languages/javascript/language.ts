import posix from "path-browserify";
import type { HandoutParts, Language } from "../../grader/language.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { SourceFile } from "../../sandbox/program.js";
import type { Runtime } from "../../sandbox/runtime.js";
import { hasMostOf } from "../../text/maps.js";
import { jsonText } from "../../text/printable.js";
import { platform } from "../platform.js";
import { withoutSlashComments } from "../slash-comments.js";
import { parserFor } from "../tree-sitter.js";
import { SCRIPT_HINTS } from "./hints.js";
import { ambientTypings } from "./typings.js";

const EDITOR_SETTINGS = {
  compilerOptions: { target: "ES2022", module: "preserve", strict: true, allowJs: true, noEmit: true, types: [] },
};

/** In a file that is badly broken, its parent is an error and not the program. */
const TOP_STATEMENT = "[(lexical_declaration) (variable_declaration) (expression_statement)] @may-be-preamble";

const PLAYGROUND_FILES = ["quickjs.wasm", "js-guest.js", "js-node.js", "js-intl.js", "tree-sitter-typescript.wasm"];

const FUNCTION = "[(arrow_function) (function_expression)]";

const OFFERED_NAME = /(?:\b(?:function|class|export (?:const|let|var)) +|\bexports\.)([\w$]+)/g;

/** A module may have been moved and changed, while one of the student's own may share a name such as util.js. */
function isCopy(file: SourceFile, provided: SourceFile, first: SourceFile): boolean {
  const namesIn = ({ text }: SourceFile): string[] =>
    [...withoutSlashComments(text).matchAll(OFFERED_NAME)].map(([, name = ""]) => name);
  return (
    posix.dirname(file.path) === posix.dirname(first.path) ||
    file.text === provided.text ||
    hasMostOf(namesIn(file), namesIn(provided))
  );
}

export const javascript: Language = {
  name: "js",
  title: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  family: {
    extensions: [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json"],
    usesJail: false,
    start: (): Promise<Runtime> =>
      platform.startRuntime({
        engine: "QuickJS",
        bundle: "js-worker",
        stackSizeMb: 64,
      }),
  },
  probe: "export function solve(maze) { maze.moveRight(); }",
  reservedNames: ["constructor", "prototype", "then", "toJSON", "valueOf"],
  isCopy,
  syntax: {
    // TypeScript's grammar reads both languages.
    parse: parserFor("typescript", { text: /^(string|string_fragment|regex)$/, number: /^number$/ }),
    queries: {
      preamble: `(import_statement) @preamble (program ${TOP_STATEMENT}) (ERROR ${TOP_STATEMENT})`,
      declarations: `(class_body [(_) (ERROR)] @declaration) (function_declaration) @declaration
        (program [(declaration) (export_statement) (statement_block) (ERROR)] @declaration)`,
      loops: `[(while_statement) (do_statement)] @loop (for_statement) @loop @counting (for_in_statement) @loop @each
        (try_statement) @try [(if_statement) (switch_statement) (switch_case)] @branch
        (parenthesized_expression) @condition [(object_pattern) (array_pattern) (rest_pattern)] @pattern
        (arguments) @arguments (new_expression) @construction`,
      constructs: `[(while_statement) (do_statement) (for_statement) (for_in_statement)] @loop
        [(import_statement) (export_statement source: (_)) (call_expression function: (import))] @import
        ((call_expression function: (identifier) @_name) @import (#eq? @_name "require"))
        [(function_declaration) (generator_function_declaration) (function_expression)] @function
        [(variable_declarator value: ${FUNCTION}) (assignment_expression left: (identifier) right: ${FUNCTION})] @function
        (variable_declarator value: (call_expression function: (identifier) arguments: (arguments ${FUNCTION}))) @function
        [(method_definition) (pair value: ${FUNCTION}) (public_field_definition value: ${FUNCTION})] @method
        (assignment_expression left: (member_expression) right: ${FUNCTION}) @method
        [(class_declaration) (abstract_class_declaration) (variable_declarator value: (object))] @class
        [(type_alias_declaration) (interface_declaration) (enum_declaration)] @type
        [(required_parameter) (optional_parameter) (arrow_function parameter: (_)) (array_pattern) (object_pattern)] @variable
        (variable_declarator) @variable (arguments) @arguments (type_arguments) @generics`,
    },
    preambleWords: /^(require|.use strict.)$/,
    withoutComments: withoutSlashComments,
  },
  hints: SCRIPT_HINTS,
  playgroundFiles: PLAYGROUND_FILES,
  async handout({ programSettings }: Rubric): Promise<HandoutParts> {
    const world = (await import("../../maze-api/worlds.js")).worldOf(programSettings);
    const typings = world && { "maze.d.ts": ambientTypings(world) };
    return { files: { "tsconfig.json": jsonText(EDITOR_SETTINGS), ...typings } };
  },
};

export const typescript: Language = {
  ...javascript,
  name: "ts",
  title: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  // The compiler is larger than all the rest together, and JavaScript hardly ever needs it.
  playgroundFiles: [...PLAYGROUND_FILES, "js-tsc.cjs"],
  probe: "export function solve(maze: Maze): void { maze.moveRight(); }",
};
