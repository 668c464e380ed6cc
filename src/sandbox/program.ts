export const LANGUAGE_NAMES = ["java", "ts", "js"] as const;
export type LanguageName = (typeof LANGUAGE_NAMES)[number];

export interface SourceFile {
  /** Relative to the submission, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

/** All that decides how a submission compiles. */
export interface Program {
  readonly language: LanguageName;
  /** The required files, the one that starts the program first. */
  readonly required: readonly [SourceFile, ...SourceFile[]];
  /** Compiled only if the required files use them. */
  readonly others: readonly SourceFile[];
  /** The world whose `Maze` the program gets. Without one it gets none, and may have its own class of that name. */
  readonly world?: string;
  readonly javaRelease: number;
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
