import type { HandoutParts, Language } from "../../grader/language.js";
import type { ProgramSettings } from "../../sandbox/program.js";
import type { Runtime } from "../../sandbox/runtime.js";
import { jsonText } from "../../text/printable.js";
import { parserFor, withoutSlashComments } from "../tree-sitter.js";
import { SCRIPT_HINTS } from "./hints.js";
import { ambientTypings } from "./typings.js";

const EDITOR_SETTINGS = {
  compilerOptions: { target: "ES2022", module: "preserve", strict: true, allowJs: true, noEmit: true, types: [] },
};

/** In a file that is badly broken, its parent is an error and not the program. */
const TOP_STATEMENT = "[(lexical_declaration) (variable_declaration) (expression_statement)] @may-be-preamble";

export const javascript: Language = {
  name: "js",
  title: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  family: {
    extensions: [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json"],
    usesJail: false,
    start: async (): Promise<Runtime> => new (await import("./runtime.js")).JsRuntime(),
  },
  probe: "export function solve(maze) { maze.moveRight(); }",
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
    },
    preambleWords: /^(require|.use strict.)$/,
    withoutComments: withoutSlashComments,
  },
  hints: SCRIPT_HINTS,
  async handout(settings: ProgramSettings): Promise<HandoutParts> {
    const world = (await import("../../maze-api/worlds.js")).worldOf(settings);
    const typings = world && { "maze.d.ts": ambientTypings(world) };
    return { files: { "tsconfig.json": jsonText(EDITOR_SETTINGS), ...typings } };
  },
};

export const typescript: Language = {
  ...javascript,
  name: "ts",
  title: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  probe: "export function solve(maze: Maze): void { maze.moveRight(); }",
};
