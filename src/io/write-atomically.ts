import { chmodSync, chownSync, lstatSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { errorCode, explainError } from "../text/errors.js";
import { remove } from "./files.js";

export const TEMPORARY_PREFIX = ".writing-";
/** A virus scanner or an indexer holds a file for a moment. Excel holds it until it is closed. */
const PAUSES_MS = [20, 100, 400];

export class WriteError extends Error {
  constructor(file: string, cause: unknown) {
    super(`Could not write ${file}: ${explainError(cause)}.${adviceOn(cause)}`, { cause });
    this.name = "WriteError";
  }
}

export interface WriteOptions {
  /** Waits for the disk, so that the file also outlives a power cut. For what cannot be computed again. */
  readonly durable?: boolean;
}

/**
 * Readers see the old file or the new one, never half of one. Missing folders are made.
 * write-file-atomic is not used: it follows links, and puts a cut-off file in place when the disk fills up.
 */
export function writeAtomically(file: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const temporary = join(dirname(file), `${TEMPORARY_PREFIX}${process.pid}`);
  changeFile(file, () => {
    if (isStream(file)) return writeFileSync(file, content);
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(temporary, content, { flush: options.durable ?? false });
      keepPermissions(file, temporary);
      renameSync(temporary, file);
    } catch (error) {
      remove(temporary);
      throw error;
    }
  });
}

/** Marks are private, so a file that takes the place of another must not be open to more people than that was. */
export function keepPermissions(old: string, replacement: string): void {
  const before = lstatSync(old, { throwIfNoEntry: false });
  if (!before?.isFile()) return;
  const now = lstatSync(replacement);
  // Some disks refuse any change of mode or group, and on those the two are the same already.
  if (now.gid !== before.gid && mayGiveGroup(before.gid)) chownSync(replacement, -1, before.gid);
  if (now.mode !== before.mode) chmodSync(replacement, before.mode);
}

function mayGiveGroup(gid: number): boolean {
  return process.getuid?.() === 0 || (process.getgroups?.().includes(gid) ?? false);
}

/** Tries a change to `file` at least twice, and longer while another program holds it. A failure is a `WriteError`. */
export function changeFile(file: string, change: () => void): void {
  for (let attempt = 0; ; attempt++) {
    try {
      change();
      return;
    } catch (error) {
      const pauseMs = (isHeldOpen(error) ? PAUSES_MS : [0])[attempt];
      if (pauseMs === undefined) throw new WriteError(file, error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

function adviceOn(error: unknown): string {
  if (isHeldOpen(error)) return " If it is open in Excel or another program, close it and try again.";
  if (["ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "")) return " Free some space and try again.";
  return errorCode(error) === "EACCES" ? " Check that you may write to its folder, and try again." : "";
}

/** Windows gives either code for a file that another program has open. */
function isHeldOpen(error: unknown): boolean {
  return ["EPERM", "EBUSY"].includes(errorCode(error) ?? "");
}

/** A rename would put a plain file in the place of a pipe or of /dev/null. No other link is followed. */
function isStream(file: string): boolean {
  if (/^\/dev\/(stdout|stderr|fd\/\d+)$/.test(resolve(file))) return true;
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isCharacterDevice() || stats.isFIFO());
}
