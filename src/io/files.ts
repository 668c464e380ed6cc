import { existsSync, lstatSync, readdirSync, realpathSync, rmdirSync, type Stats, statSync, unlinkSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { errorCode } from "../text/errors.js";

/** What is in a folder. One that is missing or cannot be read has nothing. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function pathsIn(folder: string): string[] {
  return namesIn(folder)
    .sort()
    .map((name) => join(folder, name));
}

/** One absolute path for a folder, whichever links lead to it. It may be absent. */
export function realFolder(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : resolve(folder);
}

/** One absolute path for a file, whichever links lead to its folder. The file itself may be a link, and stays one. */
export function realPlace(path: string): string {
  const absolute = resolve(path);
  return join(realFolder(dirname(absolute)), basename(absolute));
}

/**
 * Removes a file, or a folder with all in it, if it is there. A link is removed and never followed.
 * `rmSync` would do, but on Windows from Node 23 to 24.13 it skips a path that is not ASCII, or ends the process.
 */
export function remove(path: string | Buffer): void {
  try {
    if (lstatSync(path).isDirectory()) {
      const folder = Buffer.concat([Buffer.from(path), Buffer.from(sep)]);
      for (const name of readdirSync(path, "buffer")) remove(Buffer.concat([folder, name]));
      rmdirSync(path);
    } else {
      unlinkSync(path);
    }
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}

export function isFile(path: string): boolean {
  return statIfThere(path)?.isFile() ?? false;
}

/** A text that changes whenever one of the files does. */
export function stampOf(files: readonly string[]): string {
  const stamps = files.map((file) => {
    const { ino, size, mtimeMs } = statIfThere(file) ?? {};
    return [file, ino, size, mtimeMs];
  });
  return JSON.stringify(stamps);
}

/** A path that cannot be reached counts as missing, as one does that leads through a file. */
function statIfThere(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
