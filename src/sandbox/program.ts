import type { Site } from "../maze-api/trace.js";
import type { WorldSpec } from "../maze-api/world.js";

export interface SourceFile {
  /** Relative to the submission, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

/**
 * What a rubric decides of every program: its world, and each language's own settings. A program with no world gets no
 * `Maze`, and may have its own class of that name.
 */
export interface ProgramSettings extends Partial<WorldSpec> {
  /** It gets a file system in memory. Without one, any use of a file is refused. */
  readonly hasFiles?: boolean;
  /** It is handed each maze as text, and so has no world here. */
  readonly readsMaze?: boolean;
}

/** All that decides how a submission compiles. */
export interface Program extends ProgramSettings {
  readonly language: string;
  /** The required files, the one that starts the program first. */
  readonly required: readonly [SourceFile, ...SourceFile[]];
  /** The instructor's files. No line of them is ever blamed. */
  readonly provided?: readonly SourceFile[];
  /** The path of the file that starts the program, where that is not the first. */
  readonly main?: string;
  /** Compiled only if the required files use them. */
  readonly others: readonly SourceFile[];
}

export function filesOf(program: Program): SourceFile[] {
  return [...program.required, ...(program.provided ?? []), ...program.others];
}

export function entryOf(program: Program): SourceFile {
  return filesOf(program).find(({ path }) => path === program.main) ?? program.required[0];
}

/** Only a check on a program that has no maze at all asks which objects it made. */
export function countsObjects({ world, readsMaze }: ProgramSettings): boolean {
  return !world && !readsMaze;
}

export interface CompileProblem {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  /** Counted in characters from 1. */
  readonly column?: number;
  /** Set when the code is not wrong, but beyond what the compiler is allowed to spend, or needs one that is left out. */
  readonly limit?: "time" | "size" | "left-out";
}

/** The text of the line at a site. */
export function lineAt(files: readonly SourceFile[], { file, line = 0 }: Partial<Site>): string | undefined {
  return files.find(({ path }) => path === file)?.text.split("\n")[line - 1];
}
