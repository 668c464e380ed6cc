import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeText } from "../text/decode.js";
import { errorCode, explainError, InputError } from "../text/errors.js";
import { askIfMeant, nearest } from "../text/nearest.js";
import { stemOf } from "../text/paths.js";
import { describeBytes } from "../text/words.js";
import { namesIn } from "./files.js";
import { packagePath } from "./package-paths.js";

/** Reads a file that the caller named, and refuses with an `InputError` if it cannot be read or is too large. */
export function readTextFile(file: string, maxBytes: number): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > maxBytes) throw new Error(`it is larger than the limit of ${describeBytes(maxBytes)}`);
    bytes = readFileSync(file);
  } catch (error) {
    throw unreadable(file, error);
  }
  const text = decodeText(bytes);
  if (text.startsWith("{\\rtf")) {
    throw new InputError("this is rich text, as TextEdit and WordPad save it. Save it as plain text.", { file });
  }
  return text;
}

const MAX_NAMES = 1000;

/** Says why a path that the caller named cannot be read, and for a missing one what may have been meant. */
export function unreadable(file: string, error: unknown): InputError {
  const guess = errorCode(error) === "ENOENT" ? askIfMeant(likelyMeant(file)) : "";
  return new InputError(`${explainError(error)}${guess && `.${guess}`}`, { file });
}

/** The same name one folder down, or else a like name beside it, or else a shipped maze of that name. */
function likelyMeant(file: string): string[] {
  const [folder, name] = [dirname(file), basename(file)];
  const oneDown = (top: string): string[] =>
    namesIn(top)
      .slice(0, MAX_NAMES)
      .flatMap((child) => [name, `${name}.txt`].map((one) => join(top, child, one)))
      .filter(existsSync)
      .slice(0, 1);
  // A shared ending alone would make any two short names alike.
  const others = namesIn(folder).filter((other) => other !== name && nearest(stemOf(name), [stemOf(other)]).length > 0);
  const beside = nearest(name, others).map((other) => join(folder, other));
  return [oneDown(folder), beside].find((paths) => paths.length > 0) ?? oneDown(packagePath("mazes"));
}
