import { readLevelFile } from "../../games/disk/level-entries.js";
import { startingBoard, toLurd } from "../../maze-api/apples/board.js";
import type { Level } from "../../maze-api/apples/level.js";
import type { SearchLimit } from "../../maze-api/apples/solver/budget.js";
import { solve as search } from "../../maze-api/apples/solver/solve.js";
import { InputError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { counted } from "../../text/words.js";
import { EXIT, type ExitCode, STOP_SIGNALS } from "../exit-codes.js";
import { paintOut } from "../terminal.js";

interface Flags {
  readonly level?: number;
  readonly timeLimit: number;
  readonly memoryLimit: number;
  readonly format: string;
}

type Result = { readonly level: number; readonly label?: string } & (
  | { readonly status: "solved"; readonly moves: number; readonly solution: string }
  | { readonly status: "unsolvable" }
  | { readonly status: "gave-up"; readonly limit: SearchLimit }
);

/** The rest is for Node itself, and for arrays that are outgrown but not yet collected. */
const SEARCH_SHARE_OF_MEMORY = 0.7;

export async function solve(file: string, flags: Flags): Promise<ExitCode> {
  const levels = readLevelFile(file).map((level, index) => ({ level, number: index + 1 }));
  const chosen = levels.filter(({ number }) => number === (flags.level ?? number));
  if (chosen.length === 0) {
    const cause = `there is no level ${flags.level}: this file has ${counted(levels.length, "level")}`;
    throw new InputError(cause, { file });
  }
  const forTwo = chosen.find(({ level }) => level.mice.length > 1);
  if (forTwo) throw new InputError(`level ${forTwo.number} is for two players, and only one can be solved`, { file });
  // A search never yields, so a handler would hear Ctrl-C only after it. There is nothing to tidy up.
  for (const signal of STOP_SIGNALS) process.removeAllListeners(signal);

  const results: Result[] = [];
  for (const { level, number } of chosen) {
    const result = resultOf(level, number, flags);
    results.push(result);
    if (flags.format !== "text") continue;
    await new Promise((resolve) => process.stdout.write(describe(result, level, flags), resolve));
  }
  const solved = results.filter(({ status }) => status === "solved").length;
  if (flags.format === "json") process.stdout.write(jsonText({ levels: results }));
  else if (results.length > 1) process.stdout.write(`\nSolved ${solved} of ${counted(results.length, "level")}.\n`);
  return solved === results.length ? EXIT.ok : EXIT.failed;
}

function resultOf(level: Level, number: number, { timeLimit, memoryLimit }: Flags): Result {
  const board = startingBoard(level);
  const deadlineMs = performance.now() + 1000 * timeLimit;
  const solution = search(board, {
    maxBytes: memoryLimit * 2 ** 20 * SEARCH_SHARE_OF_MEMORY,
    isOutOfTime: (): boolean => performance.now() > deadlineMs,
  });
  const name = { level: number, label: Number(level.label) === number ? undefined : level.label };
  if (solution.status !== "solved") return { ...name, ...solution };
  return { ...name, status: "solved", moves: solution.moves.length, solution: toLurd(board, solution.moves) };
}

function describe(result: Result, { title }: Level, { timeLimit, memoryLimit }: Flags): string {
  const own = title ?? (result.label && `labelled ${result.label} in the file`);
  const name = `Level ${result.level}${own ? ` (${own})` : ""}`;
  switch (result.status) {
    case "solved": {
      const pushes = counted(result.solution.replace(/[a-z]/g, "").length, "push", "pushes");
      return `${name}: ${paintOut.green(counted(result.moves, "move"))}, ${pushes}\n  ${result.solution}\n`;
    }
    case "unsolvable":
      return `${name}: ${paintOut.red("unsolvable")}. No moves store every apple.\n`;
    case "gave-up": {
      const [spent, flag] =
        result.limit === "memory"
          ? [`at ${memoryLimit} MB`, "--memory-limit"]
          : [`after ${counted(timeLimit, "second")}`, "--time-limit"];
      return `${name}: ${paintOut.yellow("gave up")} ${spent}. It may have a solution: raise ${flag}.\n`;
    }
  }
}
