import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../io/input-error.js";
import { languageOf } from "../sandbox/languages.js";

/** `--out P6.java` is an easy slip, and would cost a student their work. */
export function refuseToOverwrite(file: string, inputs: readonly string[]): void {
  if (inputs.some((input) => resolve(input) === resolve(file)) || (languageOf(file) && existsSync(file))) {
    throw new InputError("this would be written over. Give the output a name of its own.", { file });
  }
}
