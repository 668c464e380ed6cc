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
  /** Why it cannot be used, as the end of a sentence: "is empty". */
  readonly flaw?: string;
  /** A limit of ours kept it shut, so it may hold work that we have not seen. */
  readonly isUnread?: boolean;
}

export const MAX_SOURCE_BYTES = 500 * 1024;
export const MAX_TOTAL_SOURCE_BYTES = 8 * 2 ** 20;
export const MAX_SOURCE_FILES = 1_000;
export const MAX_FILES = 10_000;
/** For one submission's archives together, and for all that is unpacked from them. */
export const MAX_ARCHIVE_BYTES = 200 * 2 ** 20;
export const MAX_ARCHIVE_NESTING = 3;

/** A submission beyond one of these limits. It is not read, and the rest of the class is graded. */
export class TooMuchError extends Error {}
