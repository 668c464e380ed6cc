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
