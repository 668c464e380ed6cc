import type { Language } from "../../grader/language.js";
import type { Runtime, RuntimeOptions } from "../../sandbox/runtime.js";
import { withoutSlashComments } from "../slash-comments.js";
import { parserFor } from "../tree-sitter.js";
import { PARTIAL_CLASSES, WHOLE_CLASSES } from "./allowed.js";
import { isFromHandout } from "./handout-mark.js";
import { JAVA_HINTS } from "./hints.js";
import { packageFolderOf } from "./packages.js";
import { fittedTo, isCopy } from "./provided-files.js";
import { JAVA_RELEASE, jdkFor } from "./release.js";

export const java: Language = {
  name: "java",
  title: "Java",
  extensions: [".java"],
  family: {
    extensions: [".java"],
    usesJail: true,
    start: async (options: RuntimeOptions): Promise<Runtime> => new (await import("./runtime.js")).JavaRuntime(options),
  },
  settings: { javaRelease: JAVA_RELEASE },
  probe: "public class Probe { public static void main(String[] args) { new Maze(args[0]).moveRight(); } }",
  reservedNames:
    `abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package private
    protected public return short static strictfp super switch synchronized this throw throws transient true try void
    volatile while yield clone equals finalize getClass hashCode notify notifyAll toString wait Maze`.split(/\s+/),
  isFromHandout,
  folderOf: packageFolderOf,
  isCopy,
  fitted: fittedTo,
  syntax: {
    parse: parserFor("java", {
      text: /^(string_literal|string_fragment|character_literal)$/,
      number: /(integer|floating_point)_literal$/,
    }),
    queries: {
      preamble: "[(package_declaration) (import_declaration)] @preamble",
      declarations: `(class_body [(_) (ERROR)] @declaration)
        (program [(declaration) (method_declaration) (local_variable_declaration) (block) (switch_expression) (ERROR)] @declaration)`,
      loops: `[(while_statement) (do_statement)] @loop (for_statement) @loop @counting (enhanced_for_statement) @loop @each
        [(try_statement) (try_with_resources_statement)] @try
        [(if_statement) (switch_expression) (switch_label) (switch_rule)] @branch
        (parenthesized_expression) @condition [(pattern) (type_pattern) (record_pattern)] @pattern
        (argument_list) @arguments (object_creation_expression) @construction`,
      constructs: `[(while_statement) (do_statement) (for_statement) (enhanced_for_statement)] @loop
        (import_declaration) @import [(method_declaration) (constructor_declaration)] @method @implicit
        [(class_declaration) (interface_declaration) (enum_declaration) (record_declaration)] @class
        (formal_parameters) @parameters (argument_list) @arguments (type_arguments) @generics (enum_constant) @type`,
    },
    implicitImports: ["java.lang"],
    knownNames: new Set([...WHOLE_CLASSES, ...Object.keys(PARTIAL_CLASSES)].map((name) => name.replaceAll("/", "."))),
    withoutComments: withoutSlashComments,
    addedByIde: /^package[\w.]+;/,
  },
  hints: JAVA_HINTS,
  tool: jdkFor,
  handout: async (...given) => (await import("./handout.js")).javaHandout(...given),
};
