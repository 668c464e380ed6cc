import { existsSync, lstatSync, readFileSync, rmSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { InputError } from "../../io/input-error.js";
import { namesIn } from "../../io/names-in.js";
import { TEMPORARY_PREFIX, type WriteOptions, writeAtomically } from "../../io/write-atomically.js";

export const RUNS = ".runs";
export const RECEIPTS = ".receipts";
export const STATE = ".state.json";
/** The folders with files for each student, and what follows the student's stem in their names. */
const STUDENT_FILES = { feedback: [".txt", ".html"], replays: [".html"], sources: [""], [RECEIPTS]: [".json"] };
type StudentFolder = keyof typeof STUDENT_FILES;
/** These are written over. */
const REPLACED = ["index.html", "grades.csv", "results.json", "feedback.zip"];

/** Refuses a results folder in which a run would remove or overwrite something that it did not make. */
export function checkResultsFolder(
  out: string,
  inputs: { download: string; gradebook?: string; adjustments?: string },
): void {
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
    ...(inputs.gradebook === undefined ? [] : ["gradebook.csv"]),
  ];
  for (const file of [inputs.download, inputs.gradebook, inputs.adjustments]) {
    if (file && written.some((name) => inside(name, file))) throw refuse(`your ${file} would be overwritten.`);
  }
  const foreign = written.find((name) => existsSync(join(out, name)));
  if (foreign && ![STATE, RUNS].some((name) => existsSync(join(out, name)))) {
    throw refuse(`"${foreign}" in here was not made by mazegrade, and would be replaced.`);
  }
}

/** Writes what has changed, each file atomically, and in the end removes what earlier runs left. */
export class ResultsFolder {
  readonly root: string;
  readonly #stems: readonly string[];
  readonly #kept = new Set<string>();

  /** `stems` name the students of this run and of earlier ones. Only their files are ever removed. */
  constructor(root: string, stems: readonly string[]) {
    this.root = root;
    this.#stems = stems;
  }

  /** `path` is relative, with forward slashes. */
  write(path: string, text: string, options?: WriteOptions): void {
    const file = join(this.root, path);
    const bytes = Buffer.from(text);
    if (!this.keep(path) || !holds(file, bytes)) writeAtomically(file, bytes, options);
  }

  /** Spares a file of an earlier run's, and says whether it is there. */
  keep(path: string): boolean {
    for (let kept = path; kept !== "."; kept = posix.dirname(kept)) this.#kept.add(kept);
    return existsSync(join(this.root, path));
  }

  remove(path: string): void {
    rmSync(join(this.root, path), { recursive: true, force: true });
  }

  removeFeedback(): void {
    for (const path of this.#studentFilesIn("feedback")) this.remove(path);
  }

  /** Removes the files of students who are gone, and the half-written files of a run that was killed. */
  removeLeftovers(): void {
    const folders = Object.keys(STUDENT_FILES) as StudentFolder[];
    for (const path of folders.flatMap((folder) => this.#studentFilesIn(folder))) this.#removeUnkept(path);
    for (const folder of [".", RUNS, ...folders]) {
      for (const name of namesIn(join(this.root, folder)))
        if (name.startsWith(TEMPORARY_PREFIX)) this.remove(`${folder}/${name}`);
    }
  }

  #studentFilesIn(folder: StudentFolder): string[] {
    const ours = new Set(this.#stems.flatMap((stem) => STUDENT_FILES[folder].map((ending) => stem + ending)));
    // macOS may give an accented name back in its other form.
    return namesIn(join(this.root, folder)).flatMap((name) =>
      ours.has(name.normalize("NFC")) ? `${folder}/${name}` : [],
    );
  }

  #removeUnkept(path: string): void {
    if (!this.#kept.has(path.normalize("NFC"))) this.remove(path);
    else if (lstatSync(join(this.root, path)).isDirectory()) {
      for (const name of namesIn(join(this.root, path))) this.#removeUnkept(`${path}/${name}`);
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
