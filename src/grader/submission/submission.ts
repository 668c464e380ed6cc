import { accessSync, constants, type Stats, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { isArchiveName, withoutArchiveEnding } from "../../io/archive-name.js";
import { unreadable } from "../../io/unreadable.js";
import { type Contents, readContents } from "./contents.js";
import { fileEntry, folderEntries } from "./entries.js";
import { neighboursOf } from "./solver.js";

export interface Submission {
  readonly id: string;
  readonly name: string;
  /** Standard input that the instructor gives this one program, where it is graded on its output. */
  readonly input?: string;
  /** Called when its turn comes, so that a class is never in memory all at once. */
  read(): Promise<Contents>;
}

/** One file, folder or archive. */
export function submissionAt(path: string): Submission {
  const isFolder = statOf(path).isDirectory();
  const isArchive = !isFolder && isArchiveName(path);
  const id = isArchive ? withoutArchiveEnding(basename(path)) : basename(resolve(isFolder ? path : dirname(path)));
  const read = async (): Promise<Contents> => {
    if (isFolder) return readContents(folderEntries(path));
    const entry = fileEntry(path, basename(path).normalize("NFC"));
    const contents = await readContents([entry]);
    return isArchive
      ? contents
      : { ...contents, files: [...contents.files, ...neighboursOf(path)], chosen: entry.path };
  };
  return { id, name: id, read };
}

export function statOf(path: string): Stats {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}
