import { basename, dirname } from "node:path";
import { InputError } from "../../io/input-error.js";
import { readTextFile } from "../../io/text.js";
import { listed } from "../../maze-api/words.js";
import { belongsTo, LANGUAGES, languageOf } from "../../sandbox/languages.js";
import type { Program, SourceFile } from "../../sandbox/program.js";
import { sourceFile } from "./contents.js";
import { folderEntries } from "./entries.js";
import { MAX_SOURCE_BYTES, MAX_SOURCE_FILES, MAX_TOTAL_SOURCE_BYTES } from "./limits.js";

const MAX_NEIGHBOUR_DEPTH = 3;

/** Makes a program of one file, whatever its name, with the files beside it that it may use. */
export function readSolver(file: string, settings: Pick<Program, "world" | "javaRelease">): Program {
  const text = readTextFile(file, MAX_SOURCE_BYTES);
  const language = languageOf(file);
  if (!language) {
    const endings = Object.values(LANGUAGES).map(({ extensions }) => extensions[0]);
    throw new InputError(`a solver's name must end in ${listed(endings, "or")}`, { file });
  }
  const required = [{ path: basename(file).normalize("NFC"), text }] as const;
  return { language, required, others: neighboursOf(file), world: settings.world, javaRelease: settings.javaRelease };
}

/** The folder around a lone file may be anything, even a home folder. So limits end the search instead of failing it. */
export function neighboursOf(file: string): SourceFile[] {
  const language = languageOf(file);
  if (!language) return [];
  const found: SourceFile[] = [];
  let seen = 0;
  let bytes = 0;
  try {
    for (const entry of folderEntries(dirname(file))) {
      if (++seen >= MAX_SOURCE_FILES || entry.path.split("/").length > MAX_NEIGHBOUR_DEPTH) break;
      if (!belongsTo(LANGUAGES[language].family, entry.path) || entry.size > MAX_SOURCE_BYTES || entry.isLink) continue;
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
