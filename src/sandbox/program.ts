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
export type ProgramSettings = Partial<WorldSpec>;

/** All that decides how a submission compiles. */
export interface Program extends ProgramSettings {
  readonly language: string;
  /** The required files, the one that starts the program first. */
  readonly required: readonly [SourceFile, ...SourceFile[]];
  /** Compiled only if the required files use them. */
  readonly others: readonly SourceFile[];
}

export function filesOf(program: Program): SourceFile[] {
  return [...program.required, ...program.others];
}

export interface CompileProblem {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
  /** Counted in characters from 1. */
  readonly column?: number;
  /** Set when the code is not wrong, but beyond what the compiler is allowed to spend. */
  readonly limit?: "time" | "size";
}

/** The text of the line at a site. */
export function lineAt(files: readonly SourceFile[], { file, line = 0 }: Partial<Site>): string | undefined {
  return files.find(({ path }) => path === file)?.text.split("\n")[line - 1];
}
