import type { Ending, LimitName, Trace } from "../../maze-api/trace.js";
import { counted } from "../../maze-api/words.js";
import type { Limits } from "../../sandbox/limits.js";
import type { LanguageName } from "../../sandbox/program.js";
import type { Finding } from "../report.js";

const CHECK_THE_LOOP =
  "look for a loop whose condition never becomes false, and check that each turn changes what it tests.";
const MAX_CALLERS = 4;

const CRASH_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^NullPointerException/, "a variable holds null here. Give it an object, with new, before you use it."],
  [/IndexOutOfBounds/, "indexes run from 0 to the length minus 1."],
  [/^ArithmeticException/, "check that you do not divide by zero."],
  // The second form is what a call of an import that does not exist gives.
  [
    /not a (function|constructor)|property 'call' of undefined/,
    "check the spelling and capital letters of what this line calls. If it is imported, check that the import matches the export: braces for a named one, none for a default.",
  ],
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
      return { code: "limit-exceeded", ...describeLimit(ending.limit, limits) };
    case "forbidden":
      return {
        code: "forbidden",
        message: `Your program used ${ending.what}, which is not allowed here.`,
        hint: "a graded program cannot use files, windows, the network, threads, reflection or outside packages. Do without it.",
      };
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

function describeLimit(limit: LimitName, limits: Limits): { message: string; hint: string } {
  const stopped = (reason: string): string => `Your program did not end, and was stopped after ${reason}.`;
  switch (limit) {
    case "calls":
      return { message: stopped(`${counted(limits.calls, "call")} to the maze`), hint: CHECK_THE_LOOP };
    case "moves":
      return { message: stopped(counted(limits.moves, "move")), hint: CHECK_THE_LOOP };
    case "fuel":
      return { message: stopped(`${counted(limits.fuel, "step")} of computation`), hint: CHECK_THE_LOOP };
    case "time":
      return { message: stopped(`more than ${counted(limits.wallMs / 1000, "second")}, twice`), hint: CHECK_THE_LOOP };
    case "memory":
      return {
        message: `Your program used more than ${limits.memoryMb} MB of memory, and was stopped.`,
        hint: "look for a list, an array or a text that grows without end.",
      };
    case "depth":
      return {
        message: "Your program's calls went too deep (a stack overflow).",
        hint: "a method that calls itself needs a case in which it stops doing so.",
      };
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
