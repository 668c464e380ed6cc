import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** One absolute path for a file, whichever links lead to its folder. The file itself may be a link, or be absent. */
export function realPlace(path: string): string {
  const folder = dirname(resolve(path));
  return join(existsSync(folder) ? realpathSync(folder) : folder, basename(resolve(path)));
}
