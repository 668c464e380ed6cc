import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { digestOf, safeFileName } from "../../io/digest.js";
import { FolderBusyError, lockFolder } from "../../io/folder-lock.js";
import { writeAtomically } from "../../io/write-atomically.js";
import { decodeText } from "../../text/decode.js";
import { errorCode, explainError } from "../../text/errors.js";
import { type SaveStore, TABLE_FILE } from "../apples/game-files.js";
import { Damaged } from "../apples/records.js";

const MAX_FILE_BYTES = 16 * 2 ** 20;
/** What records and saves have in them, even when they are damaged further on. */
const OUR_MARKS = /^\s*mazegrade scores|^\s*\{(?=.*"version")(?=.*"key")/s;
const LOCK_ATTEMPTS = 200;
const MAX_PAUSE_MS = 40;

/** Records and saves as files in one folder, which any number of games may share. */
export class FolderStore implements SaveStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /**
   * A plain name is its own file's name. Many disks ignore case, so of `Ann` and `ann` the first to write keeps that
   * and the other gets a digest, as does any name that is not plain or that means something to us or to Windows.
   */
  fileOf(player: string, ending: ".txt" | ".sav"): string {
    const lower = player.toLowerCase();
    if (!/^[\w-]+$/.test(player)) return safeFileName(player) + ending;
    const marked = `${player.replace(/^-/, "_")}~${digestOf(player).slice(0, 8)}`;
    if (safeFileName(lower) !== lower || `${lower}.txt` === TABLE_FILE.toLowerCase()) return marked + ending;
    const files = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
    const stems = files.flatMap((file) => /^(.*)\.(?:txt|sav)$/i.exec(file)?.[1] ?? []);
    const isTaken = !stems.includes(player) && stems.some((stem) => stem.toLowerCase() === lower);
    return (isTaken || stems.includes(marked) ? marked : player) + ending;
  }

  /** The folder may be the user's own, and `notes.txt` in it need not be the records of the player `notes`. */
  standInFor(file: string): string | undefined {
    const standIn = file.replace(/\.\w+$/, (ending) => `~${digestOf(file).slice(0, 8)}${ending}`);
    if (this.has(standIn)) return standIn;
    try {
      const text = this.read(file);
      return text === undefined || OUR_MARKS.test(text) ? undefined : standIn;
    } catch (error) {
      if (error instanceof Damaged) return standIn;
      throw error;
    }
  }

  read(file: string): string | undefined {
    const path = join(this.#folder, file);
    try {
      const stats = statSync(path);
      Damaged.unless(stats.isFile() && stats.size <= MAX_FILE_BYTES);
      return decodeText(readFileSync(path));
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw error instanceof Damaged ? error : new Error(`${path}: ${explainError(error)}.`);
    }
  }

  write(file: string, text: string): void {
    writeAtomically(join(this.#folder, file), text, { durable: true });
  }

  has(file: string): boolean {
    return existsSync(join(this.#folder, file));
  }

  rename(file: string, name: string): void {
    renameSync(join(this.#folder, file), join(this.#folder, name));
  }

  alone(work: () => void): void {
    const release = this.#lock();
    try {
      work();
    } finally {
      release();
    }
  }

  /** Another game holds the lock for a few milliseconds. Two that ask at once both step back, for different times. */
  #lock(): () => void {
    for (let attempt = 1; ; attempt++) {
      try {
        return lockFolder(this.#folder).release;
      } catch (error) {
        if (attempt === LOCK_ATTEMPTS || !(error instanceof FolderBusyError)) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * MAX_PAUSE_MS);
      }
    }
  }
}
