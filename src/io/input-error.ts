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
