import { type Hints, hintFor } from "../../grader/language.js";
import type { SourceFile } from "../../sandbox/program.js";
import { methodSlipHint } from "../method-slips.js";
import { snakeCase } from "./snake-case.js";

export const PYTHON_HINTS: Hints = {
  compile: (message: string, source: string): string | undefined =>
    hintFor(message, COMPILE_HINTS) ??
    hintFor(source.replace(/"[^"]*"|'[^']*'|#.*/g, ""), LINE_HINTS) ??
    hintFor(message, SYNTAX_HINTS),
  crash: (error: string): string | undefined => hintFor(error, [...COMPILE_HINTS, ...CRASH_HINTS]),
  opening: "Maze(sys.argv[1])",
  tooDeep:
    "this is Python's recursion limit, which is far higher here than at home. A function that calls itself needs a case in which it stops doing so.",
  tooLarge:
    "look for a list or a text that grows without end, or a recursion that copies one at each call and does not stop.",
  lacking:
    "if it is a file of yours, check its name and hand it in too. If not, do without it to get your marks at once.",
  entry: (hasMaze: boolean): string =>
    `${hasMaze ? "define solve(maze) at the left margin, with that spelling and that one parameter. Or " : ""}call your function at the end of the file, as in main(). Check the spelling of: if __name__ == "__main__":`,
  reachesOutside: (what: string): boolean => REACHES_OUTSIDE.some((pattern) => pattern.test(what)),
  isAboutFiles: (what: string): boolean => ABOUT_FILES.test(what),
  silentSlip: async (...given) =>
    (await methodSlipHint(...given, { usedAsAValue: USED_AS_A_VALUE, spelling: snakeCase })) ??
    copiedMazeHint(given[0]),
  wrongFile: (name: string): string | undefined =>
    hintFor(name, [
      [/\.ipynb$/i, "a notebook cannot be graded. Export it as a Python script, and hand in the .py file."],
      [/\.pyc$/i, "a .pyc file is compiled code. Hand in the .py file."],
    ]),
};

const COMPILE_HINTS: [RegExp, string][] = [
  [/^TabError/, "some lines are indented with tabs and others with spaces. Indent every line with spaces alone."],
  [
    /expected an indented block/,
    "after a line that ends in a colon, indent the next one. If it does nothing yet, write pass.",
  ],
  [
    /^IndentationError/,
    "the lines of one block must start in the same column. Line this one up with those that it belongs to.",
  ],
  [
    /Missing parentheses in call to 'print'/,
    'that is Python 2\'s print. Python 3 needs parentheses, as in print("Hello").',
  ],
  [/expected ':'/, "a line that starts with if, elif, else, for, while or def ends with a colon."],
  [
    /was never closed|unmatched '|does not match opening/,
    "count your brackets: each opening one needs one that closes it.",
  ],
  [/unterminated .*string/, "a text needs the same quotation mark at its end as at its start."],
  [
    /invalid (non-printable )?character/,
    "code copied from a document can bring curly quotes or odd spaces along. Type that part again.",
  ],
  [/Maybe you meant '=='/, "= gives a variable a value. To compare two values, write ==."],
  [
    /outside (function|loop)|not properly in loop/,
    "check this line's indentation: it has to be inside its function or loop.",
  ],
];

/** Habits from other languages, of which Python says only that the syntax is invalid. */
const LINE_HINTS: [RegExp, string][] = [
  [/&&|\|\||!(?=[A-Za-z(])/, "Python writes and, or and not, where other languages have &&, || and !."],
  [/\belse +if\b/, "Python writes elif for else if."],
  [/\w(\+\+|--)\s*$/, "Python has no ++ or --. Write += 1 or -= 1."],
  [/\bnew +[A-Z]/, "Python has no new. Call the class itself, as in Maze(sys.argv[1])."],
  [/^\s*(\/\/|\/\*)/, "a comment starts with # in Python."],
];

const SYNTAX_HINTS: [RegExp, string][] = [
  [
    /^SyntaxError: invalid syntax$/,
    "look at this place and just before it for a missing colon, bracket, comma or quote.",
  ],
];

const CRASH_HINTS: [RegExp, string][] = [
  [/name '(true|false|null|none)' is not/, "Python writes True, False and None, each with a capital letter."],
  [/name '(raw_input|xrange)' is not/, "that is Python 2. Python 3 has input() and range()."],
  [/name 'self' is not/, "a method needs self as its first parameter, as in def step(self)."],
  [/Did you mean: 'self\./, "inside a class, its own methods and fields need self. before their names."],
  [/Did you forget to import/, "import the module at the top of the file."],
  [
    /name '(move|turn|can|get|is)_?[A-Za-z_]+' is not defined$/,
    "check its spelling. If it is a method of the maze, write maze. before it.",
  ],
  [/^NameError/, "check the spelling and capital letters, and that the name is given a value before this line runs."],
  [
    /^UnboundLocalError/,
    "a function that sets a variable has its own. To change the one outside, write global and its name first.",
  ],
  [
    /Maze\.\w+\(\) missing \d+ required positional arguments?: 'self'/,
    "call it on your variable, not on the class: write maze with a small m.",
  ],
  [
    /required positional arguments?: 'self'/,
    "call it on an object, not on the class. Parentheses make one, as in Walker().",
  ],
  [/Maze\.\w+\(\) takes 1 positional argument but/, "this method takes nothing between its parentheses."],
  [
    /\w\.\w+\(\) takes (0 positional arguments but 1|1 positional argument but 2|2 positional arguments but 3|3 positional arguments but 4)/,
    "a method gets its object as an extra first argument. Check that its def begins with self, as in def step(self).",
  ],
  [
    /^(Type|Attribute)Error: .*'(method|function|builtin_function_or_method)'/,
    "a method or function is used here without being called. Add parentheses after its name.",
  ],
  [/'Maze' object has no attribute/, "Maze has no such method. Check its spelling and capital letters."],
  [
    /'(int|bool|str|list|tuple)' object is not callable/,
    "this is a value and not a function. Check that no variable has the name of one.",
  ],
  [/'NoneType'/, "a value is None here. A function gives None where it ends without a return."],
  [
    /'float' object cannot be interpreted|must be integers.*not float/,
    "/ always gives a fraction. For a whole number, divide with //.",
  ],
  [
    /unhashable type: '(list|set|dict)'/,
    "what is in a set, or is a dict's key, must not be able to change. Use a tuple, as in (row, column), or a frozenset.",
  ],
  [
    /unhashable type/,
    "a class with __eq__ needs __hash__ too, to be in a set or a dict. For a dataclass, write @dataclass(frozen=True).",
  ],
  [/can only concatenate str/, 'turn the number into a text with str(), or write f"row {row}".'],
  [/^IndexError: pop from/, "there was nothing left to take. Test that it is not empty first."],
  [/^IndexError/, "indexes run from 0 to the length minus 1."],
  [/^KeyError/, "the dict or set does not have this. Test with in before you look it up or take it out."],
  [/^ZeroDivisionError/, "check that you do not divide by zero."],
  [/^EOFError/, "the input has ended, so there was no line left for input() to read."],
  [/would wait for ever/, "a Queue counts as true even when it is empty. Write while not queue.empty()."],
  [
    /^(ModuleNotFound|Import)Error/,
    "check the spelling and capital letters. If it is a file of yours, hand it in too.",
  ],
  [
    /^FileNotFoundError/,
    "only this test's own files are there, with no folder before their names. Open the name that your program is given, such as sys.argv[1]. If it is given none, read standard input.",
  ],
];

const ABOUT_FILES = /^(open\(\)|os\.(mkdir|remove|rename))$/;

const REACHES_OUTSIDE = [
  ABOUT_FILES,
  /^(_?socket(server)?|ssl|http|ftplib|imaplib|poplib|smtplib|xmlrpc|webbrowser|requests)\b/,
  /^(subprocess|_posixsubprocess|pty|multiprocessing|concurrent|threading|_thread|_?ctypes)\b/,
  /^os\.(system|popen|fork|exec|spawn|posix_spawn|kill)/,
  /^the (system call (socket|connect|getaddrinfo|lookup_name|system)|grader's own code)$/,
];

/** Where a method is used as if it were an answer. Passing it on, or keeping it in a list, is none of these. */
const USED_AS_A_VALUE = [
  ...["expression_statement", "not_operator", "boolean_operator", "binary_operator", "comparison_operator"].map(
    (parent) => `(${parent} (attribute) @value)`,
  ),
  "(_ condition: (attribute) @value) (_ condition: (parenthesized_expression (attribute) @value))",
].join(" ");

function copiedMazeHint(files: readonly SourceFile[]): string | undefined {
  return files.some(({ text }) => /^[^#\n]*\b(deep)?copy\((self\.)?maze\)/m.test(text))
    ? "a copy of a Maze is the same maze, so each move that you try on it is really made. Read the board into lists or sets of your own, and search those."
    : undefined;
}
