import { posix } from "node:path";
import { isZipName } from "../../io/zip-name.js";
import { listed, shortened } from "../../maze-api/words.js";
import { LANGUAGES, languageOf } from "../../sandbox/languages.js";
import type { LanguageName } from "../../sandbox/program.js";
import type { Finding } from "../report.js";
import { resembles } from "../submission/candidates.js";
import type { SubmittedFile } from "../submission/contents.js";

const MAX_NAMED = 5;

/** Says what was wanted and what was found in its place. */
export function missingFileFinding(
  stem: string,
  files: readonly SubmittedFile[],
  languages: readonly LanguageName[],
): Finding {
  const wanted = listed(
    languages.map((language) => stem + LANGUAGES[language].extensions[0]),
    "or",
  );
  const near = files.filter(({ path, flaw }) => resembles(path, stem) || (flaw && isZipName(path)));
  const shown = near.length > 0 ? near : files;
  const names = shown
    .slice(0, MAX_NAMED)
    .map(({ path, flaw }) => `${shortened(path, 120)}${flaw ? `, which ${flaw}` : ""}`);
  if (shown.length > MAX_NAMED) names.push(`${shown.length - MAX_NAMED} more`);
  return {
    code: "missing-file",
    message: `Wanted ${wanted}, but found ${names.length > 0 ? listed(names, "and") : "no files at all"}.`,
    hint: hintFor(near[0], stem, wanted),
  };
}

export function refusalFinding(refusal: string): Finding {
  return {
    code: "limit-exceeded",
    message: `The submission was not read: ${refusal}.`,
    hint: "hand in your source files alone, without the rest of your workspace.",
  };
}

function hintFor(file: SubmittedFile | undefined, stem: string, wanted: string): string {
  const name = posix.basename(file?.path ?? "");
  if (isZipName(name)) return "make the zip again, or hand in the source file by itself.";
  if (file?.flaw) return "save your code as plain text, and check that the file you hand in opens in your editor.";
  if (name.endsWith(".class"))
    return "a .class file is compiled code. Hand in the .java file, which Eclipse keeps in src.";
  if (/\.txt$/i.test(name)) return "remove .txt from the name. Windows may be hiding that ending from you.";
  const language = languageOf(name);
  if (language && name === stem + posix.extname(name))
    return `this assignment does not take ${LANGUAGES[language].title} here.`;
  return `name your source file exactly ${wanted}. Capital letters matter.`;
}
