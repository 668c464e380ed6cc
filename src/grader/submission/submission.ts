import { decodeText } from "../../text/decode.js";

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
  readonly pointedAt?: string;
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

/** How PDF, RTF, zip (Word's too), class, old Word, PNG and JPEG files begin. */
const SIGNATURES = ["%PDF-", "{\\rtf", "PK\x03\x04", "\xca\xfe\xba\xbe", "\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff"];
/** Old Windows editors end a file with it. */
const CTRL_Z = 0x1a;

export function sourceFile(path: string, bytes: Uint8Array): SubmittedFile {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  if (SIGNATURES.some((signature) => start.startsWith(signature))) return { path, flaw: "is not plain text" };
  const text = decodeText(bytes.at(-1) === CTRL_Z ? bytes.subarray(0, -1) : bytes);
  return text.trim() === "" ? { path, text, flaw: "is empty" } : { path, text };
}
