import { shortened } from "../../maze-api/words.js";
import type { World } from "../../maze-api/world.js";
import { worldNamed } from "../../maze-api/worlds.js";
import { type CompileProblem, filesOf, type Program } from "../../sandbox/program.js";
import type { Finding } from "../report.js";
import { ourLimit } from "./our-limit.js";

const MAX_SHOWN = 5;

type Hint = readonly [RegExp, string];

/** Only for a program that is given a Maze. Without one, a class or method of these names is the student's own. */
function mazeHints({ api }: World): Hint[] {
  const methods = api.map(({ name }) => name).join("|");
  return [
    [
      new RegExp(`symbol: +variable (${methods})\\b`),
      "this is a method, so it needs parentheses, as in maze.isDone().",
    ],
    [
      new RegExp(`non-static method (${methods})\\(`),
      "call it on your variable, not on the class: maze.moveLeft(), with a small m.",
    ],
    [
      /cannot find symbol[\s\S]*of type (\w+\.)*Maze/,
      "Maze has no such method. Check its spelling and capital letters.",
    ],
    [/constructor Maze in class/, "write new Maze(args[0]): each test passes its maze's name there."],
  ];
}

/** Each way in which javac says that the result of a void method was used. */
const USES_VOID =
  /\bvoid cannot be|'void' type not allowed|(operand|first|second) type:? +void\b|(variable|expression).*\bvoid\b/;

const HINTS: readonly Hint[] = [
  [USES_VOID, "this method returns nothing (void), so call it as a statement of its own."],
  [/';' expected/, "each statement ends with a semicolon. Look at the end of the marked line."],
  [/reached end of file|class, interface, .* expected/, "count your braces: each { needs exactly one }."],
  [
    /symbol: +(method ((get|add|remove)(First|Last)|reversed)\([\s\S]*List\b|variable IO\b)/,
    "this needs a later version of Java than the assignment allows.",
  ],
  [
    /cannot find symbol/,
    "check the spelling and capital letters, and that it is declared or imported before it is used.",
  ],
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

/** How the packages of libraries begin. Any other that is missing was misspelt, or is the student's own. */
const LIBRARY = /^package ((org|com|edu|io|net|javafx|junit|lombok|acm|processing)(\.[\w.]+)?) does not exist/;

/** The errors that follow from a missing library say nothing, so it is the only finding. */
function missingLibrary(problems: readonly CompileProblem[], program: Program): Finding | undefined {
  const own = filesOf(program).flatMap(({ text }) => /^\s*package\s+(\w+(\.\w+)?)/m.exec(text)?.[1] ?? []);
  for (const { message, file, line } of problems) {
    const name = LIBRARY.exec(message)?.[1];
    if (!name || own.some((start) => name.startsWith(start))) continue;
    return ourLimit({
      code: "compile-error",
      message: `The program uses the package ${name}, which the grader does not have.`,
      file,
      line,
      hint: "if it is yours, hand it in too. If not, do without it and delete its import to get your marks at once.",
    });
  }
  return undefined;
}

export function compileFindings(problems: readonly CompileProblem[], program: Program): Finding[] {
  const lacking = missingLibrary(problems, program);
  if (lacking) return [lacking];
  const world = program.world === undefined ? undefined : worldNamed(program.world);
  const hints = [...(world ? mazeHints(world) : []), ...HINTS];
  return problems.slice(0, MAX_SHOWN).map(({ message, file, line, column, limit }) => {
    if (limit) return ourLimit({ code: "limit-exceeded", message, file, hint: "make the code shorter and simpler." });
    const text =
      filesOf(program)
        .find(({ path }) => path === file)
        ?.text.split("\n")[(line ?? 0) - 1] ?? "";
    const move = world?.api.find(({ name, returns }) => returns === "void" && text.includes(name));
    const moveHint =
      move &&
      USES_VOID.test(message) &&
      `a move returns nothing here, so ${move.name}() cannot be tested or stored. Check getRow() or getColumn() before you move.`;
    return {
      code: "compile-error",
      message: `The program does not compile: ${shortened(message, 600)}`,
      file,
      line,
      column,
      hint:
        moveHint ||
        (hints.find(([pattern]) => pattern.test(message))?.[1] ??
          "mend the first error first; it often causes the rest."),
    };
  });
}
