/** A fault in the text of a maze or level. Whoever read the file adds its name. */
export class FormatError extends Error {
  readonly line: number;

  constructor(line: number, cause: string) {
    super(cause);
    this.name = "FormatError";
    this.line = line;
  }
}
