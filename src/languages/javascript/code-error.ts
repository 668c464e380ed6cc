/** A mistake in the student's code, on its way to becoming a compile problem. */
export class CodeError extends Error {
  readonly line: number;
  readonly column: number | undefined;

  constructor(message: string, line: number, column?: number) {
    super(message);
    this.line = line;
    this.column = column;
  }
}
