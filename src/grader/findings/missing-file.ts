import { posix } from "node:path";
import { isArchiveName } from "../../io/archive-name.js";
import { listed, shortened } from "../../maze-api/words.js";
import { LANGUAGES, languageOf } from "../../sandbox/languages.js";
import type { LanguageName } from "../../sandbox/program.js";
import type { Finding } from "../report.js";
import { resembles } from "../submission/candidates.js";
import type { SubmittedFile } from "../submission/contents.js";
import { ourLimit } from "./our-limit.js";

const MAX_NAMED = 5;

/** Languages that we never take, by the endings of their files. */
const OTHER_LANGUAGES: Readonly<Record<string, string>> = {
  ".c": "C",
  ".cc": "C++",
  ".cpp": "C++",
  ".cxx": "C++",
  ".cs": "C#",
  ".go": "Go",
  ".ipynb": "Python",
  ".kt": "Kotlin",
  ".php": "PHP",
  ".py": "Python",
  ".rb": "Ruby",
  ".rs": "Rust",
  ".scala": "Scala",
  ".swift": "Swift",
};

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
  const isSource = ({ path }: SubmittedFile): boolean => languageTitleOf(path) !== undefined;
  // What we did not read could be the required file, or hold it. Beside source code, a jar is a library.
  const mayHoldWork = (path: string): boolean => isArchiveName(path) || (!languageOf(path) && !files.some(isSource));
  const unread = files.filter(({ path, isUnread }) => isUnread && (mayHoldWork(path) || resembles(path, stem)));
  const taken = languages.map((language) => LANGUAGES[language].title);
  const isNear = (file: SubmittedFile): boolean => resembles(file.path, stem) || unread.includes(file);
  const isTaken = ({ path }: SubmittedFile): boolean => taken.includes(languageTitleOf(path) ?? "");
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
  const finding = {
    code: "missing-file",
    message: `Wanted ${wanted}, but found ${names.length > 0 ? listed(names, "and") : "no files at all"}.`,
    hint: hintFor(
      shown.find((file) => isNear(file) || isSource(file)),
      wanted,
      taken,
    ),
  };
  return unread.length > 0 ? ourLimit(finding) : finding;
}

export function refusalFinding(refusal: string): Finding {
  return ourLimit({
    code: "limit-exceeded",
    message: `The submission was not read: ${refusal}.`,
    hint: "hand in your source files alone, without the rest of your workspace.",
  });
}

function languageTitleOf(path: string): string | undefined {
  const language = languageOf(path);
  return language ? LANGUAGES[language].title : OTHER_LANGUAGES[posix.extname(path).toLowerCase()];
}

function hintFor(file: SubmittedFile | undefined, wanted: string, taken: readonly string[]): string {
  const name = posix.basename(file?.path ?? "");
  const title = languageTitleOf(name);
  if (title && !taken.includes(title))
    return `this assignment does not take ${title}. Only ${listed(taken, "or")} is accepted, and a new file name will not help.`;
  if (file?.isUnread) return title ? "make the file smaller." : "hand in a new zip, or the source file by itself.";
  if (file?.flaw) return "save your code as plain text, and check that the file you hand in opens in your editor.";
  if (name.endsWith(".class"))
    return "a .class file is compiled code. Hand in the .java file, which Eclipse keeps in src.";
  if (/\.txt$/i.test(name)) return "remove .txt from the name. Windows may be hiding that ending from you.";
  return `name your source file exactly ${wanted}. Capital letters matter.`;
}
