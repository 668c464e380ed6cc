import { type LimitName, MAX_CALLERS, type Trace } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import { type CompileProblem, filesOf, lineAt, type Program } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { counted, shortened } from "../../text/words.js";
import type { Hints, Language } from "../language.js";
import { type Cause, CHECK_THE_LOOP, CODES, ourLimit, placeOf } from "./finding.js";
import { misfitFinding, refuseBrokenProvided, replacedHint } from "./provided-files.js";

/** What went wrong with the way a run ended, or nothing if the program ended by itself. */
export function endingFinding(trace: Trace, limits: Limits, { hints }: Language): Cause | undefined {
  const found = describeEnding(trace, limits, hints);
  return found && { ...placeOf(trace.ending.at), ...found };
}

function describeEnding({ ending, maze, isPrinted, hasFiles }: Trace, limits: Limits, hints: Hints): Cause | undefined {
  switch (ending.kind) {
    case "returned":
    case "exited":
    case "arrived":
      return undefined;
    case "halted": {
      const hint =
        ending.code === "wrong-maze-name"
          ? `write ${hints.opening}: each test passes its maze's name there.`
          : undefined;
      return { code: ending.code, message: ending.message, hint };
    }
    case "crashed":
      return {
        code: CODES.crashed,
        message: `Your program crashed: ${ending.error}`,
        callers: ending.stack.length > 1 ? ending.stack.slice(1, 1 + MAX_CALLERS) : undefined,
        hint: hints.crash(ending.error) ?? "read the error, then look at the values that this line uses.",
      };
    case "limit":
      return describeLimit(ending.limit, limits, hints);
    case "forbidden":
      return describeRefusal(ending.what, hints, hasFiles);
    case "waiting":
      return {
        code: CODES["waited-for-input"],
        message: "Your program waited for input that never comes.",
        hint: "nobody types while a program is graded. Remove the question or the pause.",
      };
    case "no-entry":
      return {
        code: CODES["missing-main"],
        message: "Your program has no place to start.",
        hint: hints.entry(maze !== undefined && !isPrinted),
      };
  }
}

function describeRefusal(what: string, hints: Hints, hasFiles = false): Cause {
  if (hints.reachesOutside(what) && !(hasFiles && hints.isAboutFiles(what))) {
    return {
      code: CODES.forbidden,
      message: `Your program used ${what}, which is not allowed here.`,
      hint: `a graded program cannot use ${hasFiles ? "" : "files, "}the network, other programs, threads or reflection. Do without it.`,
    };
  }
  return ourLimit({
    code: CODES.forbidden,
    message: `Your program used ${what}, which the grader cannot run.`,
    hint: hints.lacking ?? "check its spelling. If that is right, do without it to get your marks at once.",
  });
}

function describeLimit(limit: LimitName, limits: Limits, hints: Hints): Cause {
  const exceeded = (message: string, hint: string): Cause => ({ code: CODES["limit-exceeded"], message, hint });
  const stopped = (reason: string, hint: string = CHECK_THE_LOOP): Cause =>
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
        "Your program did not end, and was stopped in an endless loop.",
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
        hints.tooLarge ?? "look for a list, an array or a text that grows without end.",
      );
    case "files":
      return exceeded(
        `Your program wrote more than ${limits.filesMb} MB to files, and was stopped.`,
        "look for a loop that writes, or makes new files, without end.",
      );
    case "browser-stack":
      return ourLimit(
        exceeded(
          "Your program's calls went deeper than this browser has room for. The real grader has much more.",
          "if a function calls itself, check that it has a case in which it stops. If it has, your program may well be right.",
        ),
      );
    case "depth":
      return exceeded(
        "Your program's calls went too deep (a stack overflow).",
        hints.tooDeep ?? "a method that calls itself needs a case in which it stops doing so.",
      );
  }
}

/** For a check that needed output which was dropped. `consequence` goes on with the sentence. */
export function outputCutFinding({ outputCharacters }: Limits, consequence = ""): Cause {
  return ourLimit({
    code: CODES["limit-exceeded"],
    message: `Your program printed more than the ${counted(outputCharacters, "character")} that are kept${consequence}.`,
    hint: "take out what you print for debugging.",
  });
}

const MAX_COMPILE_ERRORS_SHOWN = 5;

export function compileFindings(problems: readonly CompileProblem[], program: Program, { hints }: Language): Cause[] {
  for (const { message, file, line } of problems) {
    const name = hints.missingLibrary?.(message, program);
    if (!name) continue;
    // The other errors follow from this one, and say nothing.
    const lacking = `The program uses the package ${name}, which the grader does not have.`;
    const hint =
      "if it is yours, hand it in too. If not, do without it and delete its import to get your marks at once.";
    return [ourLimit({ code: CODES["compile-error"], message: lacking, file, line, hint })];
  }
  refuseBrokenProvided(problems, program, hints);
  // An error in the student's own code is the likelier cause of one in the instructor's.
  const own = problems.filter(({ file }) => !program.provided?.some(({ path }) => path === file));
  if (own.length === 0) return problems.slice(0, MAX_COMPILE_ERRORS_SHOWN).map(misfitFinding);
  // What we know of our Maze says nothing of the course's own.
  const world = program.provided?.some(({ path }) => stemOf(path) === "Maze") ? undefined : worldOf(program);
  return own.slice(0, MAX_COMPILE_ERRORS_SHOWN).map(({ message, file, line, column, limit }) => {
    const hint = limit === "left-out" ? undefined : "make the code shorter and simpler.";
    if (limit) return ourLimit({ code: CODES["limit-exceeded"], message, file, hint });
    const source = lineAt(filesOf(program), { file, line }) ?? "";
    return {
      code: CODES["compile-error"],
      message: `The program does not compile: ${shortened(message, 600)}`,
      file,
      line,
      column,
      hint:
        replacedHint(message, program) ??
        hints.compile(message, source, world) ??
        "mend the first error first; it often causes the rest.",
    };
  });
}
