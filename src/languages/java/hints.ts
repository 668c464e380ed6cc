import { type Hints, hintFor } from "../../grader/language.js";
import type { World } from "../../maze-api/world.js";
import { filesOf, type Program } from "../../sandbox/program.js";
import { allOf } from "../../text/words.js";
import { noSuchMethodHint } from "../method-slips.js";

export const JAVA_HINTS: Hints = {
  compile(message: string, source: string, world: World | undefined): string | undefined {
    const move = world?.api.find(({ name, returns }) => returns === "void" && source.includes(name));
    if (move && USES_VOID.test(message))
      return `a move returns nothing here, so ${move.name}() cannot be tested or stored. Check getRow() or getColumn() before you move.`;
    const [, unknown] = /symbol: +method (\w+)\(.*of type (\w+\.)*Maze\b/s.exec(message) ?? [];
    if (world && unknown && !world.withheld?.includes(unknown)) return noSuchMethodHint(unknown, world);
    return hintFor(message, [...(world ? mazeHints(world) : []), ...COMPILE_HINTS]);
  },
  mayComeFromElsewhere: (message: string): boolean => !BAD_SYNTAX.test(message),
  crash: (error: string): string | undefined => hintFor(error, CRASH_HINTS),
  opening: "new Maze(args[0])",
  entry: (): string => "the class named after the file needs public static void main(String[] args).",
  reachesOutside: (what: string): boolean =>
    REACHES_OUTSIDE.some((pattern) => pattern.test(what)) && !HARMLESS.test(what),
  isAboutFiles: (what: string): boolean => /\bjava\.(io|nio)\.|\.get(Resource|ClassLoader)/.test(what),
  missingLibrary(message: string, program: Program): string | undefined {
    const name = LIBRARY.exec(message)?.[1];
    if (!name) return undefined;
    const own = filesOf(program).flatMap(({ text }) => /^\s*package\s+(\w+(\.\w+)?)/m.exec(text)?.[1] ?? []);
    return own.some((start) => name.startsWith(start)) ? undefined : name;
  },
  wrongFile: (name: string): string | undefined =>
    hintFor(name, [
      [/\.class$/, "a .class file is compiled code. Hand in the .java file, which Eclipse keeps in src."],
    ]),
};

/** Only for a program that is given a Maze. Without one, a class or method of these names is the student's own. */
function mazeHints({ api, withheld = [] }: World): [RegExp, string][] {
  const offered = allOf([...new Set(api.map(({ name }) => name))]);
  const methodAfter = (start: string): RegExp => new RegExp(`${start} (${api.map(({ name }) => name).join("|")})\\b`);
  return [
    ...withheld.map((name): [RegExp, string] => [
      new RegExp(`symbol: +method ${name}\\(.*(of type|class) (\\w+\\.)*Maze`, "s"),
      `this assignment's Maze does not have ${name}. It has ${offered}.`,
    ]),
    [methodAfter("symbol: +variable"), "this is a method, so it needs parentheses, as in maze.isDone()."],
    [methodAfter("non-static method"), "call it on your variable, not on the class: maze.moveLeft(), with a small m."],
    [/cannot find symbol.*of type (\w+\.)*Maze/s, "Maze has no such method. Check its spelling and capital letters."],
    [/constructor Maze in class/, "write new Maze(args[0]): each test passes its maze's name there."],
  ];
}

/** What javac says of a file before it looks at any other. */
const BAD_SYNTAX =
  /^([^\n:]* expected$|illegal (start|character)|reached end of file|unclosed|not a statement|invalid method declaration|.* should be declared in a file|.* not supported in -source)/m;

/** Each way in which javac says that the result of a void method was used. */
const USES_VOID =
  /\bvoid cannot be|'void' type not allowed|(operand|first|second) type:? +void\b|(variable|expression).*\bvoid\b/;

const COMPILE_HINTS: [RegExp, string][] = [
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
  [
    /should be declared in a file named/,
    "a public class must have the same name as its file. If the assignment names this file, rename the class.",
  ],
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
];

/** How the packages of libraries begin. Any other that is missing was misspelt, or is the student's own. */
const LIBRARY = /^package ((org|com|edu|io|net|javafx|junit|lombok|acm|processing)(\.[\w.]+)?) does not exist/;

const CRASH_HINTS: [RegExp, string][] = [
  [/^NullPointerException/, "a variable holds null here. Give it an object, with new, before you use it."],
  [/IndexOutOfBounds/, "indexes run from 0 to the length minus 1."],
  [/^ArithmeticException/, "check that you do not divide by zero."],
  [
    /^(FileNotFound|NoSuchFile)Exception/,
    "only this test's own files are there, with no folder before their names. Open the name that your program is given, such as args[0]. If it is given none, read System.in.",
  ],
  [
    /^NoSuchElementException(: No line found)?$/,
    "there was nothing left to take. Ask hasNextLine(), hasNext() or isEmpty() first.",
  ],
  [
    /^(InputMismatch|NumberFormat)Exception/,
    "what was read here is not a number. After nextInt(), the rest of that line is still waiting for nextLine().",
  ],
];

const REACHES_OUTSIDE: readonly RegExp[] = [
  /\bjava\.(io\.(File|RandomAccessFile|Print)|util\.(Formatter|logging\.\w+Handler|prefs)|nio\.(file|channels))|\((File|Path)\)$/,
  /\bjavax?\.(net|rmi|sql|naming|management|script|tools)\.|\b(sun|jdk|mazegrade)\./,
  /\bjava\.lang\.(Process|Runtime\.|System\.(load|setSecurity)|Thread\b|Class|Module|reflect|invoke|foreign)/,
  /\bjava\.util\.(Timer|ServiceLoader|concurrent\.\w*(Executor|Future|ForkJoin))/,
];

/** These lie in the same packages, but only hold a value or tell of the program itself. */
const HARMLESS =
  /\bjava\.(sql\.(Timestamp|Date|Time)\b|lang\.(Runtime\.version|invoke\.MethodHandles\.lookup|Thread\.\w+ExceptionHandler))/;
