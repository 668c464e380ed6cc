import posix from "path-browserify";
import type { SourceFile } from "../../sandbox/program.js";
import { cached } from "../../text/maps.js";
import { resembles } from "../../text/paths.js";
import { compareText } from "../../text/words.js";
import { type Language, languageNamed, languageOf } from "../language.js";
import type { Rubric } from "../rubric/rubric.js";
import type { SubmittedFile } from "./submission.js";

/** How folders of earlier versions are named. */
const BACKUP = /(^|[^a-z])(old|backups?|bak|copy)($|[^a-z])/i;

const starterCodes = new WeakMap<SourceFile, string>();

export interface Candidate extends SourceFile {
  readonly language: string;
  /** Its real path, where a wrong name was forgiven and `path` has the right one. */
  readonly misnamed?: string;
}

/** The files that could be the required file `stem`, the best first. `beside` is the folder of the first required file. */
export function candidatesFor(
  stem: string,
  files: readonly SubmittedFile[],
  rubric: Rubric,
  beside?: string,
): Candidate[] {
  const usable = files.flatMap(({ path, text, flaw }) => (text === undefined || flaw ? [] : [{ path, text }]));
  const ofEachEnding = (
    match: (file: SourceFile, ending: string) => Omit<Candidate, "language"> | undefined,
  ): Candidate[] =>
    rubric.languages.flatMap((language) =>
      languageNamed(language, rubric.catalogue).extensions.flatMap((ending) =>
        usable.flatMap((file) => match(file, ending) ?? []).map((file) => ({ ...file, language })),
      ),
    );
  const exact = ofEachEnding((file, ending) => (posix.basename(file.path) === stem + ending ? file : undefined));
  const isForgiving = rubric.misnamedPenaltyPercent !== undefined && exact.every((file) => isStarter(file, rubric));
  // A script in a language that must be named does not make the work beside it one of several.
  const isRival = ({ path }: SourceFile): boolean => !languageOf(path, rubric.catalogue.languages)?.mustBeNamed;
  const isOnly = (file: SourceFile): boolean =>
    rubric.files.length === 1 && usable.every((other) => other === file || (isRival(file) && !isRival(other)));
  const forgiven = isForgiving ? ofEachEnding((file, ending) => forgive(file, stem, ending, isOnly(file))) : [];
  // Of two starters, the one with comments of the student's may earn a header's marks.
  const rank = (file: Candidate): number[] => [
    Number(isStarter(file, rubric)) + Number(isUntouched(file, rubric)),
    Number(beside !== undefined && posix.dirname(file.path) !== beside),
    Number(BACKUP.test(posix.dirname(file.path))),
    // A rubric that has come to inherit one more language still grades the file that it did.
    Number(file.language !== rubric.languages[0] && !isRival(file)),
    file.path.split("/").length,
    rubric.languages.indexOf(file.language),
  ];
  return [...exact, ...forgiven].sort(
    (first, second) =>
      rank(first)
        .map((value, index) => value - (rank(second)[index] ?? 0))
        .find(Boolean) ?? compareText(first.path, second.path),
  );
}

/** Whether it has the code of a starter, whatever its comments, its spaces and what an IDE has added. */
export function isStarter({ text }: SourceFile, rubric: Rubric): boolean {
  return rubric.starters.some((starter) => {
    const language = languageOf(starter.path, rubric.catalogue.languages);
    const codeOf = (source: string): string =>
      bareCode(source, language).replace(language?.syntax.addedByIde ?? "", "");
    return cached(starterCodes, starter, () => codeOf(starter.text)) === codeOf(text);
  });
}

export function isUntouched({ text }: SourceFile, { starters }: Rubric): boolean {
  return starters.some((starter) => withoutSpaces(starter.text) === withoutSpaces(text));
}

export function bareCode(source: string, language: Language | undefined): string {
  return withoutSpaces(language?.syntax.withoutComments(source) ?? source);
}

function withoutSpaces(source: string): string {
  return source.replace(/\s+/g, "");
}

function forgive(
  file: SourceFile,
  stem: string,
  ending: string,
  isOnlySource: boolean,
): Omit<Candidate, "language"> | undefined {
  const name = posix.basename(file.path);
  const bare = name.replace(/\.txt$/i, "");
  if (name === stem + ending || !bare.toLowerCase().endsWith(ending)) return undefined;
  if (!isOnlySource && !resembles(name, stem)) return undefined;
  // A compiler may want a file named after its class, and the class may have been misnamed along with the file.
  const ownStem = bare.slice(0, -ending.length);
  const words = file.text.split(/[^\p{L}\p{N}_$]+/u);
  const declaresOwnStem = words.some((word, index) => word === "class" && words[index + 1] === ownStem);
  const path = posix.join(posix.dirname(file.path), (declaresOwnStem ? ownStem : stem) + ending);
  return { path, text: file.text, misnamed: file.path };
}
