import { shortened } from "../../maze-api/words.js";
import { WORLDS } from "../../maze-api/worlds.js";
import type { CompileProblem } from "../../sandbox/program.js";
import type { Finding } from "../report.js";

const MAX_SHOWN = 5;

const METHODS = WORLDS.flatMap(({ api }) => api.map(({ name }) => name)).join("|");

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/';' expected/, "each statement ends with a semicolon. Look at the end of the marked line."],
  [/reached end of file|class, interface, .* expected/, "count your braces: each { needs exactly one }."],
  [new RegExp(`symbol: +variable (${METHODS})\\b`), "this is a method, so it needs parentheses, as in maze.isDone()."],
  [
    new RegExp(`non-static method (${METHODS})\\(`),
    "call it on your variable, not on the class: maze.moveLeft(), with a small m.",
  ],
  [/cannot find symbol[\s\S]*of type (\w+\.)*Maze/, "Maze has no such method. Check its spelling and capital letters."],
  [
    /cannot find symbol/,
    "check the spelling and capital letters, and that it is declared or imported before it is used.",
  ],
  [/constructor Maze in class/, "write new Maze(args[0]): each test passes its maze's name there."],
  [
    /package \S+ (does not exist|is not visible)/,
    "check the spelling and capital letters. If this is an import that you do not need, delete it.",
  ],
  [/should be declared in a file named/, "a public class must have the same name as its file."],
  [
    /non-static .* static context/,
    "main is static, so the methods and fields that it uses directly must be static too.",
  ],
  [/unreported exception/, 'catch the exception, or add "throws Exception" after the parentheses of the method.'],
  [/might not have been initialized/, "give the variable a value where you declare it."],
  [
    /illegal character/,
    "code copied from a document can bring curly quotes or odd spaces along. Type that part again.",
  ],
  [/not supported in -source|preview feature/, "this needs a later version of Java than the assignment allows."],
  [/^Unexpected token/, "look just before this place for a missing bracket, brace, comma or quote."],
  [/^this is TypeScript/, "rename the file so that it ends in .ts, or take the types out."],
  [/would be a package/, 'an import of your own file starts with "./".'],
  [/among the files handed in/, "check the file's name and capital letters, and hand it in too."],
];

export function compileFindings(problems: readonly CompileProblem[]): Finding[] {
  return problems.slice(0, MAX_SHOWN).map(({ message, file, line, column, limit }) => {
    if (limit) return { code: "limit-exceeded", message, file, hint: "make the code shorter and simpler." };
    return {
      code: "compile-error",
      message: `The program does not compile: ${shortened(message, 600)}`,
      file,
      line,
      column,
      hint:
        HINTS.find(([pattern]) => pattern.test(message))?.[1] ??
        "mend the first error first; it often causes the rest.",
    };
  });
}
