import { existsSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { InputError } from "./input-error.js";
import { namesIn } from "./names-in.js";
import { nearest } from "./nearest.js";
import { packagePath } from "./package-paths.js";
import { errorCode, explainError } from "./system-error.js";

const MAX_NAMES = 1000;

/** Says why a path that the caller named cannot be read, and for a missing one what may have been meant. */
export function unreadable(file: string, error: unknown): InputError {
  const guess = errorCode(error) === "ENOENT" ? likelyMeant(file) : undefined;
  return new InputError(`${explainError(error)}${guess === undefined ? "" : `. Did you mean "${guess}"?`}`, { file });
}

/** The same name one folder down, or else a like name beside it, or else a shipped maze of that name. */
function likelyMeant(file: string): string | undefined {
  const [folder, name] = [dirname(file), basename(file)];
  const oneDown = (top: string): string | undefined =>
    namesIn(top)
      .slice(0, MAX_NAMES)
      .map((child) => join(top, child, name))
      .find(existsSync);
  // A shared ending alone would make any two short names alike.
  const stem = (path: string): string => basename(path, extname(path));
  const others = namesIn(folder).filter((other) => other !== name && nearest(stem(name), [stem(other)]));
  const beside = nearest(name, others);
  return oneDown(folder) ?? (beside === undefined ? oneDown(packagePath("mazes")) : join(folder, beside));
}
