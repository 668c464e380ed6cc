import { type Hints, hintFor } from "../../grader/language.js";
import { methodSlipHint } from "../method-slips.js";

export const SCRIPT_HINTS: Hints = {
  compile: (message: string): string | undefined => hintFor(message, COMPILE_HINTS),
  crash: (error: string): string | undefined => hintFor(error, CRASH_HINTS),
  opening: "new Maze(args[0])",
  sharing: 'It sees only what you export by name, as with "export class" or "export function".',
  entry: (hasMaze: boolean): string =>
    `write "export" before your function: export function ${hasMaze ? "solve(maze), or export function " : ""}main(args).`,
  reachesOutside: (what: string): boolean => REACHES_OUTSIDE.some((pattern) => pattern.test(what)),
  isAboutFiles: (what: string): boolean => /^fs\b/.test(what),
  silentSlip: (...given) => methodSlipHint(...given, { usedAsAValue: USED_AS_A_VALUE }),
};

/** An `import` statement misses its file before the run, and `require` during it. */
const MISSING_FILE: [RegExp, string] = [
  /among the files handed in/,
  "check the file's name and capital letters, and hand it in too.",
];

const COMPILE_HINTS: [RegExp, string][] = [
  [/';' expected/, "each statement ends with a semicolon. Look at the end of the marked line."],
  [/reached end of file/, "count your braces: each { needs exactly one }."],
  [/^Unexpected token/, "look just before this place for a missing bracket, brace, comma or quote."],
  [/^this is TypeScript/, "rename the file so that it ends in .ts, or take the types out."],
  [/would be a package/, 'an import of your own file starts with "./".'],
  MISSING_FILE,
];

const CRASH_HINTS: [RegExp, string][] = [
  // The second form is what a call of an import that does not exist gives.
  [
    /not a (function|constructor)|property 'call' of undefined/,
    "check the spelling and capital letters of what this line calls. If it is imported, check that the import matches the export: braces for a named one, none for a default.",
  ],
  MISSING_FILE,
  [
    /ENOENT/,
    "only this test's own files are there, with no folder before their names. Open the name that your program is given, such as process.argv[2]. If it is given none, read standard input.",
  ],
  [/^ReferenceError/, "check the spelling of the name, and that it is declared or imported before it is used."],
  [/of (undefined|null)/, "the value before the dot or bracket does not exist. Check where it gets its value."],
];

const REACHES_OUTSIDE = [
  /^(fs|net|https?2?|tls|dgram|dns|child_process|cluster|worker_threads|vm|inspector|fetch|WebSocket|Worker)\b/,
  /^process\.(binding|dlopen|kill)\b/,
];

/** Where a member is used as if it were an answer. Passing a method on, or binding it, is none of these. */
const USED_AS_A_VALUE = ["binary_expression", "unary_expression", "parenthesized_expression", "expression_statement"]
  .map((parent) => `(${parent} (member_expression) @value)`)
  .join(" ");
