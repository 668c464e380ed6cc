import { withCallsRenamed } from "../maze-api/course-names.js";
import type { World } from "../maze-api/world.js";
import type { Program, ProgramSettings, SourceFile } from "../sandbox/program.js";
import type { Family } from "../sandbox/runtime.js";
import type { Rubric } from "./rubric/rubric.js";
import type { Syntax } from "./syntax/tokens.js";

/** All that the grader, the command and a handout know of one language that students write in. */
export interface Language {
  /** As rubrics and reports spell it. */
  readonly name: string;
  readonly title: string;
  /** The usual one first. */
  readonly extensions: readonly [string, ...string[]];
  readonly family: Family;
  /** A rubric that names no `languages` does not take it, so that such a rubric keeps its meaning. */
  readonly mustBeNamed?: boolean;
  /** The files of the build that are so large that a handout carries them only if it needs them. */
  readonly bulk?: { readonly files: RegExp; isCarried(): boolean };
  /** Rubric keys of its own, each a whole number. Their values reach the runtime as fields of the `Program`. */
  readonly settings?: Readonly<Record<string, { least: number; most: number; usual: number; doc: string }>>;
  /** The text of a program named Probe that moves right once, with which `doctor` tries the runtime. */
  readonly probe: string;
  /** The names that no method of `Maze` can have. */
  readonly reservedNames: readonly string[];
  /** How its programmers would spell a method's name, which `Maze` then answers to as well. */
  spelling?(method: string): string;
  /** Whether a student's file is the `Maze` that their course gave them for home. Ours takes its place. */
  isCourseMaze?(file: SourceFile): boolean;
  /** Whether a file is one with which our handout runs a program at home, and so no work of the student's. */
  isFromHandout?(file: SourceFile): boolean;
  /** Where an instructor's file lies in a project, if not beside the student's under its bare name. */
  folderOf?(file: SourceFile): string | undefined;
  /** Whether a student's file is a copy of the instructor's that has its name. `first` is the first required file. */
  isCopy(file: SourceFile, provided: SourceFile, first: SourceFile): boolean;
  /** The instructor's files, moved to where the student's project has them. */
  fitted?(
    provided: readonly SourceFile[],
    work: Pick<Program, "required" | "others">,
    copies: readonly SourceFile[],
  ): SourceFile[];
  readonly syntax: Syntax;
  readonly hints: Hints;
  /** What must be installed besides Node. */
  tool?(settings: ProgramSettings): Tool;
  /** The files of the build with which it runs in a browser. Without them, its handout has no playground. */
  readonly playgroundFiles?: readonly string[];
  /** The rubric has no final tests. */
  handout(rubric: Rubric, contents: HandoutContents): Promise<HandoutParts>;
}

/** Words for what goes wrong in one language. */
export interface Hints {
  /** `source` is the text of the line that the compiler blames. */
  compile(message: string, source: string, world: World | undefined): string | undefined;
  /** Whether a compile error can have its cause in another file, so that one in the instructor's may be the student's. */
  mayComeFromElsewhere?(message: string): boolean;
  crash(error: string): string | undefined;
  /** How a program opens its maze. */
  readonly opening: string;
  /** For calls that went too deep, for memory that ran out and for a library that we lack, where the usual words do not fit. */
  readonly tooDeep?: string;
  readonly tooLarge?: string;
  readonly lacking?: string;
  /** What a student must write so that the instructor's code can see theirs, if anything. */
  readonly sharing?: string;
  /** For a program with no place to start. */
  entry(hasMaze: boolean): string;
  /** Whether a refused call is one that no program may make. Any other may be harmless, and is a limit of ours. */
  reachesOutside(what: string): boolean;
  /** Whether a refused call is about files. To a program that has some, that is a limit of ours too. */
  isAboutFiles(what: string): boolean;
  /** The library that we lack, if that is what a compile error is about. */
  missingLibrary?(message: string, program: Program): string | undefined;
  /** A slip that is no error in this language, so that the run goes wrong on another line. */
  silentSlip?(files: readonly SourceFile[], world: World, syntax: Syntax): Promise<string | undefined>;
  /** For a file that was handed in instead of the source, such as compiled code. */
  wrongFile?(name: string): string | undefined;
}

/** What a handout has in any language. Each file is under its path there. */
export interface HandoutContents {
  /** It runs the tests. */
  readonly command: string;
  readonly starters: readonly SourceFile[];
  readonly provided: readonly SourceFile[];
  /** Of a maze to try. */
  readonly mazePath?: string;
  readonly hasFinalTests: boolean;
}

export interface HandoutParts {
  /** What lets an editor check, complete or run the program, by path. */
  readonly files: Readonly<Record<string, string>>;
  /** How the README starts, for a language that has no playground. */
  readonly easiestWay?: string;
  /** A later section of the README. */
  readonly readme?: string;
}

export interface Tool {
  readonly title: string;
  readonly githubStep: string;
  readonly debianPackage: string;
  readonly debianRelease: string;
}

export function languageNamed(
  name: string | undefined,
  { languages }: { readonly languages: readonly Language[] },
): Language {
  const language = languages.find((one) => one.name === name);
  if (!language) throw new Error(`There is no language named ${name}`);
  return language;
}

export function languageOf(path: string, languages: readonly Language[]): Language | undefined {
  return languages.find(({ extensions }) => extensions.some((extension) => path.endsWith(extension)));
}

/** Whether a program in this language could use the file. */
export function canUse({ family }: Language, path: string): boolean {
  return family.extensions.some((extension) => path.endsWith(extension));
}

/** Text of ours that names methods as in "isDone()", in this language's spelling unless the student keeps to ours. */
export function inSpellingOf(
  { spelling }: Language,
  text: string,
  world: World | undefined,
  sources: readonly SourceFile[],
): string {
  if (!spelling || !world || !text.includes("(")) return text;
  const names = world.api.map(({ name }) => name);
  const isUsed = (name: string): boolean => sources.some((file) => file.text.includes(`.${name}`));
  if (names.some((name) => isUsed(name) && spelling(name) !== name)) return text;
  return withCallsRenamed(text, (name) => (names.includes(name) ? spelling(name) : name));
}

/** The advice beside the first pattern that fits. */
export function hintFor(text: string, hints: readonly (readonly [RegExp, string])[]): string | undefined {
  return hints.find(([pattern]) => pattern.test(text))?.[1];
}
