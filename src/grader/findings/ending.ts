import type { Ending, LimitName, Trace } from "../../maze-api/trace.js";
import { counted } from "../../maze-api/words.js";
import type { Limits } from "../../sandbox/limits.js";
import type { LanguageName } from "../../sandbox/program.js";
import type { Finding } from "../report.js";
import { ourLimit } from "./our-limit.js";

const CHECK_THE_LOOP =
  "look for a loop whose condition never becomes false, and check that each turn changes what it tests.";
const MAX_CALLERS = 4;

/** What no graded program may do. Anything else that the sandbox refuses may be harmless, and is a limit of ours. */
const REACHES_OUTSIDE: readonly RegExp[] = [
  /\bjava\.(io\.(File|RandomAccessFile|Print)|util\.(Formatter|logging\.\w+Handler|prefs)|nio\.(file|channels))|\((File|Path)\)$/,
  /\bjavax?\.(net|rmi|sql|naming|management|script|tools)\.|\b(sun|jdk|mazegrade)\./,
  /\bjava\.lang\.(Process|Runtime\.|System\.(load|setSecurity)|Thread\b|Class|Module|reflect|invoke|foreign)/,
  /\bjava\.util\.(Timer|ServiceLoader|concurrent\.\w*(Executor|Future|ForkJoin))/,
  /^(fs|net|https?2?|tls|dgram|dns|child_process|cluster|worker_threads|vm|inspector|fetch|WebSocket|Worker)\b/,
  /^process\.(binding|dlopen|kill)\b/,
];
/** These lie in the same packages, but only hold a value or tell of the program itself. */
const HARMLESS =
  /\bjava\.(sql\.(Timestamp|Date|Time)\b|lang\.(Runtime\.version|invoke\.MethodHandles\.lookup|Thread\.\w+ExceptionHandler))/;

const CRASH_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^NullPointerException/, "a variable holds null here. Give it an object, with new, before you use it."],
  [/IndexOutOfBounds/, "indexes run from 0 to the length minus 1."],
  [/^ArithmeticException/, "check that you do not divide by zero."],
  // The second form is what a call of an import that does not exist gives.
  [
    /not a (function|constructor)|property 'call' of undefined/,
    "check the spelling and capital letters of what this line calls. If it is imported, check that the import matches the export: braces for a named one, none for a default.",
  ],
  [/among the files handed in/, "check the file's name and capital letters, and hand it in too."],
  [/^ReferenceError/, "check the spelling of the name, and that it is declared or imported before it is used."],
  [/of (undefined|null)/, "the value before the dot or bracket does not exist. Check where it gets its value."],
];

/** What went wrong with the way a run ended, or nothing if the program ended by itself. */
export function endingFinding({ ending, maze }: Trace, limits: Limits, language: LanguageName): Finding | undefined {
  const found = describe(ending, limits, language, maze !== undefined);
  return found && { ...found, file: ending.at?.file, line: ending.at?.line };
}

function describe(ending: Ending, limits: Limits, language: LanguageName, hasMaze: boolean): Finding | undefined {
  switch (ending.kind) {
    case "returned":
    case "exited":
      return undefined;
    case "halted": {
      const hint =
        ending.code === "wrong-maze-name"
          ? "write new Maze(args[0]): each test passes its maze's name there."
          : undefined;
      return { code: ending.code, message: ending.message, hint };
    }
    case "crashed":
      return {
        code: "crashed",
        message: `Your program crashed: ${ending.error}`,
        callers: ending.stack.length > 1 ? ending.stack.slice(1, 1 + MAX_CALLERS) : undefined,
        hint:
          CRASH_HINTS.find(([pattern]) => pattern.test(ending.error))?.[1] ??
          "read the error, then look at the values that this line uses.",
      };
    case "limit":
      return describeLimit(ending.limit, limits);
    case "forbidden":
      return describeRefusal(ending.what);
    case "waiting":
      return {
        code: "waited-for-input",
        message: "Your program waited for input that never comes.",
        hint: "nobody types while a program is graded. Remove the question or the pause.",
      };
    case "no-entry":
      return {
        code: "missing-main",
        message: "Your program has no place to start.",
        hint: entryHint(language, hasMaze),
      };
  }
}

function describeRefusal(what: string): Finding {
  if (REACHES_OUTSIDE.some((pattern) => pattern.test(what)) && !HARMLESS.test(what)) {
    return {
      code: "forbidden",
      message: `Your program used ${what}, which is not allowed here.`,
      hint: "a graded program cannot use files, the network, other programs, threads or reflection. Do without it.",
    };
  }
  return ourLimit({
    code: "forbidden",
    message: `Your program used ${what}, which the grader cannot run.`,
    hint: "check its spelling. If that is right, do without it to get your marks at once.",
  });
}

function describeLimit(limit: LimitName, limits: Limits): Finding {
  const exceeded = (message: string, hint: string): Finding => ({ code: "limit-exceeded", message, hint });
  const stopped = (reason: string, hint: string = CHECK_THE_LOOP): Finding =>
    exceeded(`Your program did not end, and was stopped after ${reason}.`, hint);
  switch (limit) {
    case "calls":
      return stopped(`${counted(limits.calls, "call")} to the maze`);
    case "moves":
      return stopped(counted(limits.moves, "move"));
    case "fuel":
      return stopped(`${counted(limits.fuel, "step")} of computation`);
    case "library":
      return stopped("too much work inside library calls, such as copying a long text or searching a long list");
    case "loop":
      return exceeded(
        "Your program did not end, and was stopped in a loop that never can.",
        "nothing inside this loop changes what it tests. Check that it moves, or changes a variable of its condition.",
      );
    case "fuel-in-all":
      return ourLimit(
        exceeded(
          `Your program was still making progress after ${counted(limits.fuelInAll, "step")} of computation, and was stopped.`,
          "do less between moves. To pause, sleep instead of counting in a loop.",
        ),
      );
    case "time":
      return ourLimit(
        stopped(
          `more than ${counted(limits.wallMs / 1000, "second")} by the clock, which a busy computer can cause too`,
        ),
      );
    case "memory":
      return exceeded(
        `Your program used more than ${limits.memoryMb} MB of memory, and was stopped.`,
        "look for a list, an array or a text that grows without end.",
      );
    case "depth":
      return exceeded(
        "Your program's calls went too deep (a stack overflow).",
        "a method that calls itself needs a case in which it stops doing so.",
      );
  }
}

function entryHint(language: LanguageName, hasMaze: boolean): string {
  const script = `write "export" before your function: export function ${hasMaze ? "solve(maze), or export function " : ""}main(args).`;
  return {
    java: "the class named after the file needs public static void main(String[] args).",
    ts: script,
    js: script,
  }[language];
}
