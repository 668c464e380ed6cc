export interface Place {
  readonly file: string;
  readonly line?: number;
}

/** A mistake in what the caller gave us, such as a bad rubric or maze. Nothing is graded, and the exit code is 2. */
export class InputError extends Error {
  constructor(cause: string, place?: Place) {
    super(place ? `${place.file}${place.line === undefined ? "" : `:${place.line}`}: ${cause}` : cause);
    this.name = "InputError";
  }
}

/** A fault in the text of a maze or level. Whoever read the file adds its name. */
export class FormatError extends Error {
  readonly line: number;

  constructor(line: number, cause: string) {
    super(cause);
    this.name = "FormatError";
    this.line = line;
  }
}

/** Runs a parser of the engine, and adds the file's name to its complaint. */
export function withFileName<Result>(file: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    throw error instanceof FormatError ? new InputError(error.message, { file, line: error.line }) : error;
  }
}

const EXPLANATIONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of that path is a file, not a folder",
  EEXIST: "a file is in the way",
  EISDIR: "that is a folder, not a file",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EBUSY: "another program has it open",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  ELOOP: "its links lead in a circle",
  ENAMETOOLONG: "the name is too long",
};

/** The errors that another path would mend, unlike a full or failing disk. */
export function isAboutPath(error: unknown): boolean {
  const code = errorCode(error) ?? "";
  return code in EXPLANATIONS && code !== "ENOSPC";
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Whether this machine had no memory to give, as Node, zlib, V8 and WebAssembly each say it. */
export function isMemoryShortage(error: unknown): boolean {
  if (["ENOMEM", "Z_MEM_ERROR", "ERR_MEMORY_ALLOCATION_FAILED"].includes(errorCode(error) ?? "")) return true;
  return error instanceof RangeError && /allocat|out of memory|unable to grow/i.test(error.message);
}

/** Whether the thread's own stack ran out. Firefox has words of its own for that. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /^(Maximum call stack size exceeded|too much recursion)/.test(error.message);
}

/** Whether code ran past the end of the stack or of its own memory, as deep nesting can make it. */
export function isOverrun(error: unknown): boolean {
  return isStackOverflow(error) || (error instanceof RangeError && !isMemoryShortage(error));
}

/** A part of the grader that was left out of this copy, to keep it small. The message is for the student. */
export class LeftOutError extends Error {}

export const OUT_OF_MEMORY = "this machine ran out of memory";

/** Says in plain words what went wrong. For the usual file errors that leaves out this machine's paths. */
export function explainError(error: unknown): string {
  if (isMemoryShortage(error)) return OUT_OF_MEMORY;
  return EXPLANATIONS[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}

/** What a parser of the engine gives, or nothing where it refuses the text. */
export function ifValid<Result>(parse: () => Result): Result | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}
