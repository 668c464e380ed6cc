import { worldOf } from "../../maze-api/worlds.js";
import { type CompileProblem, filesOf, lineAt, type Program } from "../../sandbox/program.js";
import { shortened } from "../../text/words.js";
import type { Language } from "../language.js";
import { type Cause, CODES, ourLimit } from "./finding.js";

const MAX_SHOWN = 5;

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
  return problems.slice(0, MAX_SHOWN).map(({ message, file, line, column, limit }) => {
    if (limit)
      return ourLimit({ code: CODES["limit-exceeded"], message, file, hint: "make the code shorter and simpler." });
    const source = lineAt(filesOf(program), { file, line }) ?? "";
    return {
      code: CODES["compile-error"],
      message: `The program does not compile: ${shortened(message, 600)}`,
      file,
      line,
      column,
      hint: hints.compile(message, source, worldOf(program)) ?? "mend the first error first; it often causes the rest.",
    };
  });
}
