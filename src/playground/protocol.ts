import type { MazeFile } from "../maze-api/trace.js";
import type { Section } from "../reports/page-data.js";
import type { SourceFile } from "../sandbox/program.js";
import type { PackedFiles } from "./packed.js";

/** A handout's rubric, with every file that it names. */
export interface RubricCopy {
  readonly path: string;
  readonly files: readonly SourceFile[];
}

/** All that the page is given. */
export interface PlaygroundData extends Setup {
  readonly title: string;
  /** Those that the page can run and the rubric takes. */
  readonly endings: readonly string[];
  readonly taskHtml: string;
  readonly starters: readonly SourceFile[];
  /** The names of the files that are to be handed in, without their endings. */
  readonly required: readonly string[];
  readonly provided: readonly SourceFile[];
  readonly methods: readonly { readonly name: string; readonly parameters: string; readonly doc: string }[];
  /** What a student's own maze starts from. Absent where the rubric cannot judge one. */
  readonly firstMaze?: MazeFile;
  readonly canSweep: boolean;
}

/** The worker's first message. */
export interface Setup {
  readonly packed: PackedFiles;
  readonly rubric: RubricCopy;
  /** The name of the handout's language. */
  readonly language: string;
}

export type Task = { readonly kind: "test" | "sweep" } | { readonly kind: "maze"; readonly text: string };

export type Job = Task & { readonly files: readonly SourceFile[] };

export interface JobResult {
  /** The score, or what takes its place. */
  readonly headline: string;
  readonly notes: readonly string[];
  readonly sections: readonly Section[];
}

export type Answer =
  | { readonly kind: "progress"; readonly mazes: number }
  | { readonly kind: "done"; readonly outcome: JobResult }
  | { readonly kind: "fault"; readonly cause: string };
