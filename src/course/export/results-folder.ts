import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { namesIn, remove } from "../../io/files.js";
import type { FolderLock } from "../../io/folder-lock.js";
import { changeFile, keepPermissions, TEMPORARY_PREFIX, type WriteOptions } from "../../io/write-atomically.js";
import { InputError } from "../../text/errors.js";
import { cached } from "../../text/maps.js";
import type { ClassInputs } from "../class-inputs.js";

export const DASHBOARD = "index.html";
export const GRADES_CSV = "grades.csv";
export const RESULTS_JSON = "results.json";
export const FEEDBACK_ZIP = "feedback.zip";
export const GRADEBOOK_CSV = "gradebook.csv";
export const RUNS = ".runs";
export const RECEIPTS = ".receipts";
export const STATE = ".state.json";
export const CLASS_RECORD = ".class.json";
export const WORK = ".handed-in";
/** Old files wait here for the commit. A killed run leaves it, and the next learns their permissions from it. */
export const WITHDRAWN = ".withdrawn";
/** The folders with files for each student, and what follows the student's stem in their names. */
const STUDENT_FILES = {
  feedback: [".txt", ".html"],
  replays: [".html"],
  sources: [""],
  [RECEIPTS]: [".json"],
  [WORK]: [".json"],
};
type StudentFolder = keyof typeof STUDENT_FILES;
/** These are written over. */
const REPLACED = [DASHBOARD, GRADES_CSV, RESULTS_JSON, FEEDBACK_ZIP];

/** Refuses a results folder in which a run would remove or overwrite something that it did not make. */
export function checkResultsFolder(inputs: ClassInputs): void {
  const { out } = inputs;
  const refuse = (cause: string): InputError =>
    new InputError(`${cause} Give --out a folder of its own.`, { file: out });
  if (resolve(inputs.download) === resolve(out)) throw refuse("this is the folder of submissions.");
  const inside = (folder: string, path: string): boolean => {
    const way = relative(join(out, folder), path);
    return way.split(sep)[0] !== ".." && !isAbsolute(way);
  };
  const written = [
    ...Object.keys(STUDENT_FILES),
    ...REPLACED,
    ...(inputs.gradebook === undefined ? [] : [GRADEBOOK_CSV]),
  ];
  for (const file of [inputs.download, inputs.gradebook, inputs.roster, ...(inputs.adjustments ?? [])]) {
    if (file && written.some((name) => inside(name, file))) throw refuse(`your ${file} would be overwritten.`);
  }
  const foreign = written.find((name) => existsSync(join(out, name)));
  if (foreign && ![STATE, RUNS].some((name) => existsSync(join(out, name)))) {
    throw refuse(`"${foreign}" in here was not made by mazegrade, and would be replaced.`);
  }
}

export class LockLostError extends Error {
  constructor(folder: string) {
    super(
      `Another mazegrade took over ${folder} while this one was suspended. This one has stopped, and wrote no marks.`,
    );
  }
}

/**
 * One run's changes to a results folder. New files wait in a folder of their own until `commit` moves them into place,
 * and every move can be undone. So a run that cannot write, or loses its lock, leaves the earlier results as they were.
 */
export class ResultsFolder {
  readonly root: string;
  readonly #stems: readonly string[];
  readonly #lock: FolderLock;
  readonly #staging = `${TEMPORARY_PREFIX}${process.pid}`;
  /** The folders that have a staging folder. A file cannot be moved to another disk, and `feedback` may be a link. */
  readonly #homes: readonly string[];
  /** Whether the old files of a killed run are still needed. */
  #hasLeftovers: boolean;
  readonly #kept = new Set<string>();
  readonly #removed = new Set<string>();
  /** Where each new file waits, by its path. */
  readonly #staged = new Map<string, string>();
  /** What takes each move back, in the order of the moves. */
  readonly #undo: (() => void)[] = [];

  /** `stems` name the students of this run and of earlier ones. Only their files are ever removed. */
  constructor(root: string, stems: readonly string[], lock: FolderLock) {
    this.root = root;
    this.#stems = stems;
    this.#lock = lock;
    const diskOf = (folder: string): number | undefined => statSync(join(root, folder), { throwIfNoEntry: false })?.dev;
    this.#homes = [
      ".",
      ...Object.keys(STUDENT_FILES).filter((name) => ![undefined, diskOf(".")].includes(diskOf(name))),
    ];
    this.#hasLeftovers = existsSync(join(root, WITHDRAWN));
    // What a killed run left goes. So do a suspended run's new files, which it then cannot move into place.
    for (const folder of [".", RUNS, ...Object.keys(STUDENT_FILES)]) {
      const leftovers = namesIn(join(root, folder)).filter((name) => name.startsWith(TEMPORARY_PREFIX));
      for (const name of leftovers) this.#change(`${folder}/${name}`, remove);
    }
    for (const home of this.#homes) changeFile(join(root, home), () => mkdirSync(join(root, home, this.#staging)));
  }

  /** `path` is relative, with forward slashes. */
  write(path: string, text: string, { durable = false }: WriteOptions = {}): void {
    const bytes = Buffer.from(text);
    if (this.keep(path) && !this.#staged.has(path) && holds(join(this.root, path), bytes)) return;
    this.#change(path, () => writeFileSync(this.stage(path), bytes, { flush: durable }));
  }

  /** Gives the file to which the new content of `path` is to be written. */
  stage(path: string): string {
    return cached(this.#staged, path, () => join(this.#homeOf(path), this.#staging, String(this.#staged.size)));
  }

  /** Where this run's content of `path` can be read, if it has any. */
  fileOf(path: string): string | undefined {
    return this.#staged.get(path) ?? (this.#kept.has(path) ? join(this.root, path) : undefined);
  }

  /** Spares a file of an earlier run's, and says whether it is there. */
  keep(path: string): boolean {
    for (let kept = path; kept !== "."; kept = posix.dirname(kept)) this.#kept.add(kept);
    return !this.#removed.has(path) && existsSync(join(this.root, path));
  }

  /** At the commit, before any new file is in place. */
  remove(path: string): void {
    this.#removed.add(path);
    this.#kept.delete(path);
  }

  removeFeedback(): void {
    for (const path of this.#studentFilesIn("feedback")) this.remove(path);
  }

  /** Takes a file away now, so that a run that is killed leaves nothing out of date to upload. */
  withdraw(path: string): void {
    if (!lstatSync(join(this.root, path), { throwIfNoEntry: false })) return;
    const aside = this.#asideOf(path);
    this.#change(path, (file) => {
      mkdirSync(dirname(aside), { recursive: true });
      remove(aside);
      renameSync(file, aside);
    });
    this.#undo.push(() => renameSync(aside, join(this.root, path)));
  }

  /**
   * Takes every outdated file away, and only then moves the new ones into place, in the order of their writing.
   * Even a run that is killed in between leaves files of one run alone.
   */
  commit(): void {
    const folders = Object.keys(STUDENT_FILES) as StudentFolder[];
    const paths = [...this.#staged.keys()].filter((path) => path !== STATE);
    // The receipts go first, so that none is left to vouch for a page that is gone.
    for (const path of this.#removed) this.withdraw(path);
    for (const path of folders.flatMap((folder) => this.#studentFilesIn(folder))) this.#withdrawUnkept(path);
    for (const path of paths) this.withdraw(path);
    // The state must know of the files that follow it, and is never absent.
    if (!existsSync(join(this.root, STATE))) this.#place(STATE);
    else if (this.#staged.has(STATE)) this.#replaceState();
    for (const path of paths) this.#place(path);
    this.#undo.length = 0;
    this.#hasLeftovers = false;
  }

  /** Without a whole commit, this puts everything back as it was and drops the new files. */
  close(): void {
    const isOurs = this.#lock.isHeld();
    if (isOurs) for (const undo of this.#undo.toReversed()) undo();
    for (const home of this.#homes) {
      remove(join(this.root, home, this.#staging));
      if (isOurs && !this.#hasLeftovers) remove(join(this.root, home, WITHDRAWN));
    }
  }

  checkLock(): void {
    if (!this.#lock.isHeld()) throw new LockLostError(this.root);
  }

  #homeOf(path: string): string {
    return join(this.root, this.#homes.find((home) => path.startsWith(`${home}/`)) ?? ".");
  }

  #asideOf(path: string): string {
    return join(this.#homeOf(path), WITHDRAWN, path);
  }

  #change(path: string, change: (file: string) => void): void {
    this.checkLock();
    changeFile(join(this.root, path), () => change(join(this.root, path)));
  }

  #place(path: string): void {
    this.#change(path, (file) => {
      const made = mkdirSync(dirname(file), { recursive: true });
      if (made !== undefined) this.#undo.push(() => remove(made));
      keepPermissions(this.#asideOf(path), this.stage(path));
      renameSync(this.stage(path), file);
      this.#undo.push(() => remove(file));
    });
  }

  #replaceState(): void {
    const copy = join(this.root, this.#staging, "old-state");
    this.#change(STATE, (file) => {
      copyFileSync(file, copy);
      keepPermissions(file, this.stage(STATE));
      renameSync(this.stage(STATE), file);
      this.#undo.push(() => renameSync(copy, file));
    });
  }

  #studentFilesIn(folder: StudentFolder): string[] {
    const ours = new Set(this.#stems.flatMap((stem) => STUDENT_FILES[folder].map((ending) => stem + ending)));
    // macOS may give an accented name back in its other form.
    return namesIn(join(this.root, folder)).flatMap((name) =>
      ours.has(name.normalize("NFC")) ? `${folder}/${name}` : [],
    );
  }

  #withdrawUnkept(path: string): void {
    if (!this.#kept.has(path.normalize("NFC"))) this.withdraw(path);
    else if (lstatSync(join(this.root, path), { throwIfNoEntry: false })?.isDirectory()) {
      for (const name of namesIn(join(this.root, path))) this.#withdrawUnkept(`${path}/${name}`);
    }
  }
}

function holds(file: string, bytes: Buffer): boolean {
  try {
    return readFileSync(file).equals(bytes);
  } catch {
    return false;
  }
}
