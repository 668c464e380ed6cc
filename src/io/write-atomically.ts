import { lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { explainError } from "./system-error.js";

export const TEMPORARY_PREFIX = ".writing-";

export class WriteError extends Error {
  constructor(file: string, cause: unknown) {
    super(`Could not write ${file}: ${explainError(cause)}.`, { cause });
    this.name = "WriteError";
  }
}

export interface WriteOptions {
  /** Waits for the disk, so that the file also outlives a power cut. For what cannot be computed again. */
  readonly durable?: boolean;
}

/** Readers see the old file or the new one, never half of one. Missing folders are made. */
export function writeAtomically(file: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const temporary = join(dirname(file), `${TEMPORARY_PREFIX}${process.pid}`);
  for (let attempt = 1; ; attempt++) {
    try {
      if (isStream(file)) {
        writeFileSync(file, content);
        return;
      }
      mkdirSync(dirname(file), { recursive: true });
      try {
        writeFileSync(temporary, content, { flush: options.durable ?? false });
        renameSync(temporary, file);
      } catch (error) {
        rmSync(temporary, { force: true });
        throw error;
      }
      return;
    } catch (error) {
      if (attempt === 2) throw new WriteError(file, error);
    }
  }
}

/** A rename would put a plain file in the place of a pipe or of /dev/null. No other link is followed. */
function isStream(file: string): boolean {
  if (/^\/dev\/(stdout|stderr|fd\/\d+)$/.test(resolve(file))) return true;
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isCharacterDevice() || stats.isFIFO());
}
