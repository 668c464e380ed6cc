import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Rubric } from "../grader/rubric/rubric.js";
import { languageOfFile } from "../languages/languages.js";
import { InputError } from "../text/errors.js";

/** `--out P6.java` is an easy slip, and would cost a student their work. */
export function refuseToOverwrite(file: string, inputs: readonly string[]): void {
  const isHandWritten = (languageOfFile(file) || /^readme\b/i.test(basename(file))) && existsSync(file);
  if (isHandWritten || inputs.some((input) => resolve(input) === resolve(file))) {
    throw new InputError("this would be written over. Give the output a name of its own.", { file });
  }
}

export function filesOfRubric({ file, source }: Rubric): string[] {
  return [file, ...source.named];
}
