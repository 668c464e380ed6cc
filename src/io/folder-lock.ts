import { existsSync, mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, explainError, InputError } from "../text/errors.js";
import { remove } from "./files.js";

const LOCK_NAME = /^\.lock-(\d+)(-brief)?$/;
const TOUCH_EVERY_MS = 5_000;
const ABANDONED_AFTER_MS = 120_000;

export class FolderBusyError extends InputError {
  /** Its holder works in the background, where nobody could be told to wait for it. */
  isBrief = false;
}

export interface FolderLock {
  /** False once another process has taken the lock for abandoned, as it may while this one is suspended. */
  isHeld(): boolean;
  release(): void;
}

/**
 * Claims a folder for this process.
 * Each process writes its own file and then looks for others, so two can never both win. A lock counts only while
 * its process lives, so the command can start again at once after `kill -9`; the usual lock libraries would wait.
 */
export function lockFolder(folder: string, isBrief = false): FolderLock {
  const mine = join(folder, `.lock-${process.pid}${isBrief ? "-brief" : ""}`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(mine, "");
  } catch (error) {
    if (errorCode(error) === "ENOSPC") throw error;
    throw new InputError(`cannot write here: ${explainError(error)}`, { file: folder });
  }
  const timer = setInterval(() => touch(mine), TOUCH_EVERY_MS).unref();
  const release = (): void => {
    clearInterval(timer);
    process.off("exit", release);
    remove(mine);
  };
  process.on("exit", release);
  for (const name of readdirSync(folder)) {
    const pid = Number(LOCK_NAME.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    if (isAlive(join(folder, name), pid)) {
      release();
      const cause = `another mazegrade (process ${pid}) is writing here. Wait for it, or use another folder.`;
      throw Object.assign(new FolderBusyError(cause, { file: folder }), { isBrief: name.endsWith("-brief") });
    }
    remove(join(folder, name));
  }
  return { release, isHeld: (): boolean => existsSync(mine) };
}

/** Claims a folder, and waits its turn where either lock is brief, as those of the marking app are. */
export async function waitForFolder(folder: string, isBrief = false): Promise<FolderLock> {
  for (;;) {
    try {
      return lockFolder(folder, isBrief);
    } catch (error) {
      if (!(error instanceof FolderBusyError && (isBrief || error.isBrief))) throw error;
      // Two that met at the same instant have both stepped back, and must not meet again.
      await setTimeout(10 + Math.random() * 60);
    }
  }
}

function isAlive(lock: string, pid: number): boolean {
  // Process ids are reused, so a lock that nobody has touched for long is abandoned whatever its id says.
  const touchedMs = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - touchedMs > ABANDONED_AFTER_MS) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

function touch(lock: string): void {
  try {
    utimesSync(lock, new Date(), new Date());
  } catch {
    // The lock or the folder is gone, which its holder learns from `isHeld`.
  }
}
