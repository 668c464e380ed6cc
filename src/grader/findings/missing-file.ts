import posix from "path-browserify";
import { isArchiveName, resembles } from "../../text/paths.js";
import { allOf, oneOf, shortened } from "../../text/words.js";
import type { Catalogue } from "../assignment.js";
import { type Language, languageOf } from "../language.js";
import type { SubmittedFile } from "../submission/submission.js";
import { type Cause, CODES, ourLimit } from "./finding.js";

const MAX_NAMED = 5;

/** Says what was wanted and what was found in its place. */
export function missingFileFinding(
  stem: string,
  files: readonly SubmittedFile[],
  languages: readonly Language[],
  catalogue: Catalogue,
): Cause {
  const wanted = oneOf(languages.map((language) => stem + language.extensions[0]));
  const isSource = ({ path }: SubmittedFile): boolean => languageTitleOf(path, catalogue) !== undefined;
  // What we did not read could be the required file, or hold it. Beside source code, a jar is a library.
  const mayHoldWork = (path: string): boolean =>
    isArchiveName(path) || (!languageOf(path, catalogue.languages) && !files.some(isSource));
  const unread = files.filter(({ path, isUnread }) => isUnread && (mayHoldWork(path) || resembles(path, stem)));
  const taken = languages.map((language) => language.title);
  const isNear = (file: SubmittedFile): boolean => resembles(file.path, stem) || unread.includes(file);
  const isTaken = ({ path }: SubmittedFile): boolean => taken.includes(languageTitleOf(path, catalogue) ?? "");
  // The likeliest to be the work are named first. Beside a near miss, only source is worth naming.
  const rest = files.some(isNear) ? [] : files;
  const shown = [
    ...new Set([unread, files.filter(isNear), files.filter(isTaken), files.filter(isSource), rest].flat()),
  ];
  const names = shown
    .slice(0, MAX_NAMED)
    .map(({ path, flaw }) => `${shortened(path, 120)}${flaw ? `, which ${flaw}` : ""}`);
  if (shown.length > MAX_NAMED) names.push(`${shown.length - MAX_NAMED} more`);
  // A clause that ends just before the "and" needs its closing comma.
  if (names.length > 1 && shown[names.length - 2]?.flaw) names[names.length - 2] += ",";
  const likeliest = shown.find((file) => isNear(file) || isSource(file));
  const finding = {
    code: CODES["missing-file"],
    message: `Wanted ${wanted}, but found ${names.length > 0 ? allOf(names) : "no files at all"}.`,
    hint: missingFileHint(likeliest, wanted, taken, catalogue),
  };
  return unread.length > 0 ? ourLimit(finding) : finding;
}

export function refusalFinding(refusal: string): Cause {
  return ourLimit({
    code: CODES["limit-exceeded"],
    message: `The submission was not read: ${refusal}.`,
    hint: "hand in your source files alone, without the rest of your workspace.",
  });
}

function languageTitleOf(path: string, { languages, otherLanguages }: Catalogue): string | undefined {
  return languageOf(path, languages)?.title ?? otherLanguages[posix.extname(path).toLowerCase()];
}

function missingFileHint(
  file: SubmittedFile | undefined,
  wanted: string,
  taken: readonly string[],
  catalogue: Catalogue,
): string {
  const name = posix.basename(file?.path ?? "");
  const title = languageTitleOf(name, catalogue);
  if (title && !taken.includes(title))
    return `this assignment does not take ${title}. Only ${oneOf(taken)} is accepted, and a new file name will not help.`;
  if (file?.isUnread) return title ? "make the file smaller." : "hand in a new zip, or the source file by itself.";
  if (file?.flaw) return "save your code as plain text, and check that the file you hand in opens in your editor.";
  const [ownHint] = catalogue.languages.flatMap(({ hints }) => hints.wrongFile?.(name) ?? []);
  if (ownHint) return ownHint;
  if (/\.txt$/i.test(name)) return "remove .txt from the name. Windows may be hiding that ending from you.";
  return `name your source file exactly ${wanted}. Capital letters matter.`;
}
