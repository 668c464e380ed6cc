export interface Submission {
  readonly id: string;
  readonly name: string;
  /** Standard input that the instructor gives this one program, where it is graded on its output. */
  readonly input?: string;
  /** Called when its turn comes, so that a class is never in memory all at once. */
  read(): Promise<Contents>;
}

export interface Contents {
  readonly files: readonly SubmittedFile[];
  /** Set when the submission is beyond a limit, and none of it is used. */
  readonly refusal?: string;
  /** The file that the caller pointed at, which then wins over any other candidate. */
  readonly chosen?: string;
}

export interface SubmittedFile {
  readonly path: string;
  /** Present for source code that can be used. */
  readonly text?: string;
  /** The size of any other file, by which a new version of it shows. */
  readonly bytes?: number;
  /** Why it cannot be used, as the end of a sentence: "is empty". */
  readonly flaw?: string;
  /** A limit of ours kept it shut, so it may hold work that we have not seen. */
  readonly isUnread?: boolean;
}

export const MAX_SOURCE_BYTES = 500 * 1024;
