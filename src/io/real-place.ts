import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** One absolute path for a folder, whichever links lead to it. It may be absent. */
export function realFolder(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : resolve(folder);
}

/** The same for a file, which may itself be a link. */
export function realPlace(path: string): string {
  const absolute = resolve(path);
  return join(realFolder(dirname(absolute)), basename(absolute));
}
