import posix from "path-browserify";
import type { SourceFile } from "../../sandbox/program.js";
import { didYouMean } from "../../text/nearest.js";
import { stemOf } from "../../text/paths.js";
import { oneOf } from "../../text/words.js";
import { canUse, languageNamed, languageOf } from "../language.js";
import { MAX_SOURCE_BYTES } from "../submission/submission.js";
import type { Rubric } from "./rubric.js";
import type { RubricSource } from "./source.js";

/** Reads the instructor's own files. A language in which the program could not be started is not taken. */
export function readProvidedKeys(
  source: RubricSource,
  required: readonly string[],
): Pick<Rubric, "provided" | "main" | "languages"> {
  const { keys, catalogue } = source;
  const provided: SourceFile[] = [];
  for (const [index, name] of (keys.provided ?? []).entries()) {
    const file = source.readFile(["provided", index], name, MAX_SOURCE_BYTES);
    const refuse = (cause: string): Error => source.error(["provided", index], cause);
    if (!catalogue.languages.some((language) => canUse(language, file.path))) {
      throw refuse(`${file.path} is not source code. A file for programs to read goes under a test's "inputFiles".`);
    }
    if (required.includes(stemOf(file.path))) {
      throw refuse(
        `${file.path} is one of the "files" that students write. Their starting point goes under "starters".`,
      );
    }
    const path = posix.join(languageOf(file.path, catalogue.languages)?.folderOf?.(file) ?? "", file.path);
    if (provided.some((earlier) => earlier.path === path)) throw refuse(`there is another ${file.path} in this list`);
    provided.push({ path, text: file.text });
  }
  const languages = keys.languages ?? catalogue.languages.flatMap(({ name, mustBeNamed }) => (mustBeNamed ? [] : name));
  const main = keys.main === required[0] ? undefined : keys.main;
  if (main === undefined || required.includes(main)) return { provided, main, languages };

  const mains = provided.filter(({ path }) => stemOf(path) === main);
  if (mains.length === 0) {
    const guess = didYouMean(main, [...required, ...provided.map(({ path }) => stemOf(path))]);
    throw source.error(["main"], `"${main}" is neither one of the "files" nor "provided".${guess}`);
  }
  const startable = languages.filter((name) => mains.some(({ path }) => canUse(languageNamed(name, catalogue), path)));
  if (startable.length === 0)
    throw source.error(["main"], `${mains[0]?.path} cannot start a program in ${oneOf(languages)}`);
  return { provided, main, languages: startable };
}
