import { countsObjects, type Program, type SourceFile } from "../sandbox/program.js";

/** What a pass that adds our calls to a program's code needs to know of the file that the code is from. */
export interface Origin {
  readonly fileIndex: number;
  /** The instructor's code notes no line. Beside it, the student's notes each place where it may call or return to that. */
  readonly role: "alone" | "beside-provided" | "provided";
  readonly countsObjects: boolean;
}

export function originOf(program: Program, file: SourceFile, fileIndex: number): Origin {
  const { provided = [] } = program;
  const role = provided.includes(file) ? "provided" : provided.length > 0 ? "beside-provided" : "alone";
  return { fileIndex, role, countsObjects: countsObjects(program) };
}
