// Who is at fault, and what a student is told, when something goes wrong in one of the instructor's files.
import type { Trace } from "../../maze-api/trace.js";
import type { CompileProblem, Program, SourceFile } from "../../sandbox/program.js";
import { SetupError } from "../../sandbox/runtime.js";
import { stemOf } from "../../text/paths.js";
import { shortened } from "../../text/words.js";
import type { Hints } from "../language.js";
import { languageNamed } from "../language.js";
import type { Finding } from "../report.js";
import type { Rubric } from "../rubric/rubric.js";
import { type Cause, CHECK_THE_LOOP, CODES } from "./finding.js";

const IN_PROVIDED_CODE =
  "this happened in the course's own code, as it used yours. Check that yours has the names that it expects, and returns what it should.";
const IN_PROVIDED_LOOP =
  "the course's own code may call yours again and again until it is at the goal, so check that yours moves, and not in a circle. If it has a loop, check that its condition becomes false.";

/** An error that no student's code can have caused is a fault of the rubric, and gives no mark. */
export function refuseBrokenProvided(problems: readonly CompileProblem[], program: Program, hints: Hints): void {
  const isIn = (files: readonly SourceFile[], { file }: CompileProblem): boolean =>
    files.some(({ path }) => path === file);
  if (!program.provided) return;
  const dependent = dependentFiles(program);
  const broken = problems.find(
    (one) => isIn(program.provided ?? [], one) && !(isIn(dependent, one) && hints.mayComeFromElsewhere?.(one.message)),
  );
  if (!broken) return;
  const place = `${broken.file}${broken.line ? `, line ${broken.line},` : ""}`;
  throw new SetupError(
    `The instructor's file ${place} does not compile, which is not this program's fault: ${broken.message}`,
  );
}

/** The provided files that name a file or class of the student's, at once or through each other. No other can be broken by them. */
function dependentFiles({ required, others, provided = [] }: Program): SourceFile[] {
  const names = [...required, ...others].flatMap(({ path, text }) => [
    stemOf(path),
    ...(text.match(/(?<=\b(?:class|interface|enum|record) +)[\w$]+/g) ?? []),
  ]);
  const found: SourceFile[] = [];
  for (const name of names) {
    const users = provided.filter((file) => !found.includes(file) && file.text.includes(name));
    found.push(...users);
    names.push(...users.map(({ path }) => stemOf(path)));
  }
  return found;
}

/** For a student who has added to their copy of one of the instructor's files. */
export function replacedHint(message: string, { provided = [] }: Program): string | undefined {
  const lastWord = message.trimEnd().split(/\W/).at(-1);
  const file = message.includes("\n") && provided.find(({ path }) => stemOf(path) === lastWord);
  if (!file) return undefined;
  return `check the spelling and capital letters. The tests use the course's own ${file.path}, so what you add to your copy is not there.`;
}

export function misfitFinding({ message, file, line, column }: CompileProblem): Cause {
  return {
    code: CODES["compile-error"],
    message: `Your code does not fit the course's file ${file}${line ? `, line ${line}` : ""}: ${shortened(message, 600)}`,
    ...{ file, line, column },
    hint: "that file stays as it is, so change yours. Give your class and its methods exactly the names, parameters and return types that this line uses.",
  };
}

/** A call that the sandbox refused in the instructor's own file is a fault of the rubric, and gives no mark. */
export function refuseProvidedCall({ ending }: Trace, { provided = [] }: Program): void {
  if (ending.kind !== "forbidden" || !provided.some(({ path }) => path === ending.at?.file)) return;
  throw new SetupError(
    `The instructor's file ${ending.at?.file}, line ${ending.at?.line}, uses ${ending.what}, which no graded program can. That is not this program's fault. ` +
      "A provided file cannot read the maze or draw it. It has to call the grader's Maze instead.",
  );
}

/** Where the instructor's code is part of the program, the usual hint can point at lines that the student does not have. */
export function hintBesideProvided(
  { code, file, hint }: Pick<Finding, "code" | "file" | "hint">,
  program: Program | undefined,
  { catalogue }: Rubric,
): string | undefined {
  if (!program?.provided) return hint;
  if (code === CODES.crashed && !file)
    return `${IN_PROVIDED_CODE} ${languageNamed(program.language, catalogue).hints.sharing ?? ""}`.trimEnd();
  const isDriven = program.provided.some(({ path }) => path === program.main);
  return isDriven && hint?.startsWith(CHECK_THE_LOOP) ? IN_PROVIDED_LOOP : hint;
}
