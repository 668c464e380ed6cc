import posix from "path-browserify";
import type { Program, SourceFile } from "../../sandbox/program.js";
import { isArchiveName, stemOf } from "../../text/paths.js";
import { compareText, oneOf } from "../../text/words.js";
import type { Cause } from "../findings/finding.js";
import { missingFileFinding, refusalFinding } from "../findings/missing-file.js";
import { canUse, type Language, languageNamed, languageOf } from "../language.js";
import type { Rubric } from "../rubric/rubric.js";
import { bareCode, type Candidate, candidatesFor, isStarter, isUntouched } from "./candidates.js";
import { wasGiven, withProvided } from "./provided.js";
import type { Contents, SubmittedFile } from "./submission.js";

/** What of a submission is graded. */
export interface Work {
  readonly language?: string;
  /** The required files that were found, by the rubric's name for each. */
  readonly required: ReadonlyMap<string, SourceFile & Pick<Candidate, "misnamed">>;
  /** Those, and every other source file that they might use. */
  readonly sources: readonly SourceFile[];
  /** Absent when a required file is; `missing` then says which. */
  readonly program?: Program;
  readonly missing: readonly Cause[];
  readonly isMisnamed: boolean;
  readonly notes: readonly string[];
  /** Each choice that we made between different programs, in the words that its note starts with. */
  readonly guesses?: readonly string[];
}

/** What a person has decided about the files. */
export interface Choices {
  /** The path of the file that counts, by the rubric's name for it. It counts whatever it is called. */
  readonly picked?: ReadonlyMap<string, string>;
  readonly forgivesName?: boolean;
  /** These are graded in place of the work's files of the same paths. */
  readonly fixed?: readonly SourceFile[];
}

const CANNOT_TELL =
  "It is a limit of the grader that it cannot tell which was meant. When a class is graded, the instructor is told.";

export function selectWork({ files, refusal, pointedAt }: Contents, given: Rubric, choices: Choices = {}): Work {
  const rubric = choices.forgivesName ? { ...given, misnamedPenaltyPercent: 0 } : given;
  if (refusal) {
    const notes = [`The submission was not read: ${refusal}.`];
    return { required: new Map(), sources: [], missing: [refusalFinding(refusal)], isMisnamed: false, notes };
  }
  const written = files.filter((file) => !wasGiven(file, rubric));
  const picked = new Map<string, Candidate>();
  const missing: Cause[] = [];
  const notes: string[] = [];
  const guesses: string[] = [];
  const named = (name: string): Language => languageNamed(name, rubric.catalogue);
  const codeOf = ({ text, language }: Candidate): string => bareCode(text, named(language));
  for (const stem of rubric.files) {
    const [first] = picked.values();
    const pool = withoutDoubtfulStarters(
      poolFor(written, first, rubric.files.length === 1 ? pointedAt : undefined, rubric),
      rubric,
    );
    const decided = pool.flatMap(
      (file) => (file.path === choices.picked?.get(stem) && asRequired(stem, file, rubric)) || [],
    );
    const [best, ...rest] =
      decided.length > 0 ? decided : candidatesFor(stem, pool, rubric, first && posix.dirname(first.path));
    if (!best) {
      missing.push(
        missingFileFinding(stem, pool, (first ? [first.language] : rubric.languages).map(named), rubric.catalogue),
      );
      continue;
    }
    picked.set(stem, best);
    if (best.misnamed) {
      const percent = rubric.misnamedPenaltyPercent;
      const price = percent ? ` A wrong name costs ${percent}% of the marks.` : "";
      notes.push(`${best.misnamed} was graded as ${stem}${posix.extname(best.path)}, despite its name.${price}`);
    }
    if (isStarter(best, rubric)) notes.push(starterNote(best, stem, pool, rubric));
    if (rest.length === 0) continue;
    const passedOver = rest
      .slice(0, 5)
      .map((file) => `${file.misnamed ?? file.path}${isStarter(file, rubric) ? " (the starter)" : ""}`);
    const choice = `Of several candidates, ${best.misnamed ?? best.path} was graded, not ${oneOf(passedOver)}.`;
    const isGuess = rest.some((file) => !isStarter(file, rubric) && codeOf(file) !== codeOf(best));
    notes.push(isGuess ? `${choice} ${CANNOT_TELL}` : choice);
    if (isGuess) guesses.push(choice);
  }
  const work = { ...assemble(picked, files, rubric, { missing, notes }), guesses };
  return choices.fixed ? withFixedFiles(work, choices.fixed) : work;
}

/** For each required file, the paths of those that a person could pick for it. */
export function pickableFiles({ files }: Contents, rubric: Rubric): Record<string, string[]> {
  const written = files.filter((file) => !wasGiven(file, rubric));
  const isAnother = (path: string, stem: string): boolean =>
    stemOf(path) !== stem && rubric.files.includes(stemOf(path));
  const pathsFor = (stem: string): string[] =>
    written.filter((file) => !isAnother(file.path, stem) && asRequired(stem, file, rubric)).map(({ path }) => path);
  return Object.fromEntries(rubric.files.map((stem) => [stem, pathsFor(stem)]));
}

function asRequired(stem: string, file: SubmittedFile, rubric: Rubric): Candidate | undefined {
  return candidatesFor(stem, [file], { ...rubric, files: [stem], misnamedPenaltyPercent: 0 })[0];
}

/** The files are chosen first, so that a fix can never change which of them counts. */
function withFixedFiles(work: Work, fixed: readonly SourceFile[]): Work {
  const fix = (file: SourceFile): SourceFile => {
    return { ...file, text: fixed.find(({ path }) => path === file.path)?.text ?? file.text };
  };
  const { required, sources, program } = work;
  return {
    ...work,
    required: new Map([...required].map(([stem, file]) => [stem, fix(file)])),
    sources: sources.map(fix),
    program: program && {
      ...program,
      required: [fix(program.required[0]), ...program.required.slice(1).map(fix)],
      others: program.others.map(fix),
    },
  };
}

function starterNote(starter: Candidate, stem: string, pool: readonly SubmittedFile[], rubric: Rubric): string {
  const [other] = candidatesFor(stem, pool, { ...rubric, misnamedPenaltyPercent: 0 });
  const passedOver =
    other?.misnamed && !isStarter(other, rubric) ? ` ${other.misnamed} was not graded, because of its name.` : "";
  return `${starter.path} is the starter code, unchanged${isUntouched(starter, rubric) ? "" : " but for comments"}.${passedOver}`;
}

function poolFor(
  files: readonly SubmittedFile[],
  first: Candidate | undefined,
  pointedAt: string | undefined,
  { catalogue }: Rubric,
): readonly SubmittedFile[] {
  if (pointedAt !== undefined) return files.filter(({ path }) => path === pointedAt);
  if (!first) return files;
  const others = catalogue.languages.filter(({ family }) => family !== languageNamed(first.language, catalogue).family);
  return files.filter(({ path }) => !others.some((other) => canUse(other, path)));
}

/** Beside an archive that we could not open, a starter is unlikely to be the work. */
function withoutDoubtfulStarters(files: readonly SubmittedFile[], rubric: Rubric): readonly SubmittedFile[] {
  if (!files.some(({ path, isUnread }) => isUnread && isArchiveName(path))) return files;
  return files.map(({ path, text, ...rest }) =>
    text && isStarter({ path, text }, rubric) ? { path, flaw: "is only the starter code" } : { path, text, ...rest },
  );
}

function assemble(
  picked: ReadonlyMap<string, Candidate>,
  files: readonly SubmittedFile[],
  rubric: Rubric,
  { missing, notes }: Pick<Work, "missing" | "notes">,
): Work {
  const [entry, ...rest] = picked.values();
  if (!entry) return { required: picked, sources: [], missing, isMisnamed: false, notes };
  const { language } = entry;
  const taken = new Set([entry, ...rest].flatMap(({ path, misnamed }) => [path, misnamed]));
  const distance = (path: string): number =>
    posix.relative(`/${posix.dirname(entry.path)}`, `/${path}`).split("/").length;
  const others = files
    .filter(({ path }) => !taken.has(path) && canUse(languageNamed(language, rubric.catalogue), path))
    .flatMap(({ path, text }) => (text === undefined ? [] : [{ path, text }]))
    .sort((first, second) => distance(first.path) - distance(second.path) || compareText(first.path, second.path));
  const plain = ({ path, text }: SourceFile): SourceFile => ({ path, text });
  const required = [plain(entry), ...rest.map(plain)] as const;
  const program = withProvided({ language, required, others, ...rubric.programSettings }, rubric);
  return {
    language,
    required: picked,
    sources: [...program.required, ...program.others],
    program: missing.length === 0 ? program : undefined,
    missing,
    isMisnamed: [entry, ...rest].some(({ misnamed }) => misnamed !== undefined),
    notes,
  };
}

/**
 * Makes work of a lone solver. It counts as the rubric's first file whatever its name, and any others lie beside it.
 * @internal
 */
export function workOf(solver: Program, rubric: Rubric): Work {
  const {
    files: [first = "", ...rest],
    catalogue,
  } = rubric;
  const program = withProvided(solver, rubric);
  const own = [...program.required, ...program.others];
  const required = new Map([[first, program.required[0]]]);
  for (const stem of rest) {
    const file = own.slice(1).find(({ path }) => languageOf(path, catalogue.languages) && stemOf(path) === stem);
    if (file) required.set(stem, file);
  }
  const absent = rest.filter((stem) => !required.has(stem));
  const languages = [languageNamed(program.language, catalogue)];
  return {
    language: program.language,
    required,
    sources: [...new Set([...required.values(), ...own])],
    program,
    missing: absent.map((stem) => missingFileFinding(stem, own, languages, catalogue)),
    isMisnamed: false,
    notes: [],
  };
}
