import { lstatSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { sep } from "node:path";
import { errorCode } from "./system-error.js";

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
