import { codeIfReadable, type Syntax, type Token } from "../../grader/syntax/tokens.js";
import { filesOf, type Program, type SourceFile } from "../../sandbox/program.js";
import { cached } from "../../text/maps.js";

/** Each copy costs a compilation and a run. */
const MAX_COPIES = 8;
const COMPARISONS = new Set(["<", "<=", ">", ">=", "==", "!=", "===", "!==", "case"]);

/** Gives the same object for the same size, by which its runs are remembered. */
export type Copier = (size: number) => Program;

interface Literal {
  readonly file: SourceFile;
  readonly token: Token;
  readonly isCompared: boolean;
}

/**
 * Ways to make a program that fixes its size use another, the likeliest first. Which literals stand for n cannot be
 * read off the source, so each way changes a different choice of them, and the caller keeps the first that works.
 */
export async function copiesWithSize(program: Program, n: number, syntax: Syntax): Promise<Copier[]> {
  const all: Literal[] = [];
  for (const file of filesOf(program).filter(({ text }) => text.includes(String(n)))) {
    const code = await codeIfReadable(file, syntax);
    for (const [index, token] of code.entries()) {
      if (token.kind !== "number" || token.text !== String(n)) continue;
      const isCompared = [code[index - 1], code[index + 1]].some((beside) => COMPARISONS.has(beside?.text ?? ""));
      all.push({ file, token, isCompared });
    }
  }
  const few = all.slice(0, MAX_COPIES);
  const choices = [
    all,
    all.filter(({ isCompared }) => !isCompared),
    ...few.map((left) => all.filter((literal) => literal !== left)),
    ...few.map((literal) => [literal]),
  ];
  const distinct = new Map(
    choices
      .filter((choice) => choice.length > 0)
      .map((choice) => [String(choice.map((literal) => all.indexOf(literal))), choice]),
  );
  return [...distinct.values()].slice(0, MAX_COPIES).map((choice) => {
    const made = new Map<number, Program>();
    return (size: number): Program => cached(made, size, () => withChanged(program, choice, size));
  });
}

function withChanged(program: Program, literals: readonly Literal[], n: number): Program {
  const change = (file: SourceFile): SourceFile => ({
    path: file.path,
    text: literals
      .filter((literal) => literal.file === file)
      .reduceRight(
        (text, { token }) => text.slice(0, token.start) + n + text.slice(token.start + token.text.length),
        file.text,
      ),
  });
  const [entry, ...rest] = program.required;
  return { ...program, required: [change(entry), ...rest.map(change)], others: program.others.map(change) };
}
