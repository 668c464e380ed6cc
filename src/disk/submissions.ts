import { accessSync, constants, type Stats, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { canUse } from "../grader/language.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { type Contents, MAX_SOURCE_BYTES, type Submission, sourceFile } from "../grader/submission/submission.js";
import { selectWork, type Work, workOf } from "../grader/submission/work.js";
import { readTextFile, unreadable } from "../io/text.js";
import { LANGUAGES, languageOfFile } from "../languages/languages.js";
import type { Program, ProgramSettings, SourceFile } from "../sandbox/program.js";
import { InputError } from "../text/errors.js";
import { isArchiveName, withoutArchiveEnding } from "../text/paths.js";
import { oneOf } from "../text/words.js";
import { MAX_SOURCE_FILES, MAX_TOTAL_SOURCE_BYTES, readContents } from "./contents.js";
import { fileEntry, folderEntries } from "./entries.js";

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
      : { ...contents, files: [...contents.files, ...neighboursOf(path)], pointedAt: entry.path };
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

const MAX_NEIGHBOUR_DEPTH = 3;

export function readSolver(file: string, settings: ProgramSettings): Program {
  const text = readTextFile(file, MAX_SOURCE_BYTES);
  const language = languageOfFile(file);
  if (!language) {
    const endings = LANGUAGES.map(({ extensions }) => extensions[0]);
    throw new InputError(`a solver's name must end in ${oneOf(endings)}`, { file });
  }
  const required = [{ path: basename(file).normalize("NFC"), text }] as const;
  return { language: language.name, required, others: neighboursOf(file), ...settings };
}

/** The folder around a lone file may be anything, even a home folder. So limits end the search instead of failing it. */
function neighboursOf(file: string): SourceFile[] {
  const language = languageOfFile(file);
  if (!language) return [];
  const found: SourceFile[] = [];
  let seen = 0;
  let bytes = 0;
  try {
    for (const entry of folderEntries(dirname(file))) {
      if (++seen >= MAX_SOURCE_FILES || entry.path.split("/").length > MAX_NEIGHBOUR_DEPTH) break;
      if (!canUse(language, entry.path) || entry.size > MAX_SOURCE_BYTES || entry.isLink) continue;
      bytes += entry.size;
      if (bytes > MAX_TOTAL_SOURCE_BYTES) break;
      const { path, text } = sourceFile(entry.path, entry.read());
      if (text !== undefined && path !== basename(file).normalize("NFC")) found.push({ path, text });
    }
  } catch {
    // An unreadable folder further down is no reason to refuse the file itself.
  }
  return found;
}

/** A lone file may have any name. In a folder or an archive, the rubric's names pick the program. */
export async function workAt(path: string, rubric: Rubric): Promise<Work> {
  if (!statOf(path).isDirectory() && !isArchiveName(path))
    return workOf(readSolver(path, rubric.programSettings), rubric);
  return selectWork(await submissionAt(path).read(), rubric);
}
