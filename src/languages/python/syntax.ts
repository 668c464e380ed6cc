import {
  CONTAINER_TYPE,
  type Context,
  hasRole,
  type ImportedName,
  type Syntax,
  type Token,
  UNKNOWN_TYPE,
} from "../../grader/syntax/tokens.js";
import { parserFor } from "../tree-sitter.js";

const TEXT = String.raw`"""[\s\S]*?(?:"""|$(?![\s\S]))|'''[\s\S]*?(?:'''|$(?![\s\S]))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;
/** Quoted text is matched too, so that a `#` inside it starts no comment. One that begins a line is a docstring. */
const TEXT_OR_COMMENT = new RegExp(String.raw`^[ \t]*r?(?="""|''')(?:${TEXT})|(${TEXT})|#.*`, "gm");
const CONTAINERS = ["list", "dict", "set", "tuple", "str", "deque", "defaultdict"];

export const PYTHON_SYNTAX: Syntax = {
  parse: parserFor("python", { text: /^string_(start|content|end)$/, number: /^(integer|float)$/, isInRemark }),
  queries: {
    preamble: `[(import_statement) (import_from_statement) (future_import_statement)] @preamble
      ((assignment left: (identifier) @_name) @preamble (#match? @_name "^__.+__$"))`,
    declarations: "[(function_definition) (class_definition)] @declaration",
    constructs: `[(while_statement) (for_statement) (for_in_clause)] @loop
      [(import_statement) (import_from_statement)] @import
      [(function_definition) (assignment left: (identifier) right: (lambda))] @function
      (class_definition body: (block (function_definition) @method))
      (class_definition body: (block (decorated_definition (function_definition) @method)))
      (class_definition) @class (call arguments: (_) @arguments)
      [(parameters) (lambda_parameters) (default_parameter) (typed_parameter) (typed_default_parameter)] @variable
      [(assignment) (for_statement) (for_in_clause) (pattern_list) (tuple_pattern) (named_expression)] @variable
      [(as_pattern_target) (list_splat_pattern) (dictionary_splat_pattern)] @variable
      (keyword_argument) @member (assignment left: (attribute) @member)`,
  },
  importedBy,
  declaredType,
  selfNames: ["self", "cls"],
  constructorName: "__init__",
  keywords: { switch: "match" },
  withoutComments: (source: string): string => source.replace(TEXT_OR_COMMENT, "$1"),
};

/** A text that is a statement by itself, as a docstring is, does nothing but explain. */
function isInRemark(within: Context | undefined): boolean {
  return within?.type === "string" && within.outer?.type === "expression_statement";
}

function importedBy(statement: readonly Token[]): ImportedName[] {
  const words = statement.map(({ text }) => text).filter((text) => !["(", ")", "\\"].includes(text));
  const split = words.indexOf("import");
  const module = words.slice(1, split).join("").replace(/^\.+/, "");
  const items = words
    .slice(split + 1)
    .join(" ")
    .replaceAll(" . ", ".");
  return items.split(",").flatMap((item) => {
    const [name = "", alias] = item.trim().split(" as ");
    const full = module ? `${module}.${name}` : name;
    // `import os.path` brings the name `os`.
    const [top = ""] = name.split(".");
    return name ? { local: alias ?? top, means: alias || module ? full : top, full } : [];
  });
}

/** Only what a name is set to tells its type. Whatever else gives it a value makes that unknown. */
function declaredType(tokens: readonly Token[], index: number): string | undefined {
  const text = (at: number): string => tokens[at]?.text ?? "";
  const { within } = tokens[index] as Token;
  const isDeclared = hasRole(within, "variable") || (hasRole(within, "member") && within?.type === "attribute");
  if (!isDeclared || [".", "("].includes(text(index + 1)) || ["=", "in"].includes(text(index - 1))) return undefined;
  const assignment = within?.type === "attribute" ? within.outer : within;
  if (assignment?.type !== "assignment") return UNKNOWN_TYPE;
  let equals = index + 1;
  while (text(equals) !== "=" && tokens[equals]?.line === tokens[index]?.line) equals++;
  let last = equals + 1;
  while (text(last + 1) === ".") last += 2;
  const value = text(last);
  if (["[", "{", ...CONTAINERS].includes(value)) return CONTAINER_TYPE;
  if (value === "None") return undefined;
  return /^\p{Lu}/u.test(value) && text(last + 1) === "(" ? value : UNKNOWN_TYPE;
}
