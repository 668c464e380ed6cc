import posix from "path-browserify";
import type { ApiMethod } from "../../maze-api/api.js";
import type { World } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { Program, SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { canUse, type Language, languageNamed, languageOf } from "../language.js";
import type { Rubric } from "../rubric/rubric.js";
import type { SubmittedFile } from "./submission.js";

/** The instructor's files for one language. Where one comes in two languages of a family, that of this language is taken. */
export function providedFor(language: Language, { provided }: Rubric): SourceFile[] {
  const usable = provided.filter(({ path }) => canUse(language, path));
  const isOwn = ({ path }: SourceFile): boolean => languageOf(path, [language]) !== undefined;
  const isTwin = (file: SourceFile, other: SourceFile): boolean =>
    stemOf(file.path) === stemOf(other.path) && !file.path.endsWith(".json");
  return usable.filter((file) => isOwn(file) || !usable.some((other) => isOwn(other) && isTwin(file, other)));
}

/** Whether a file that was handed in came from the course, and so cannot be a required one. */
export function wasGiven({ path, text = "" }: SubmittedFile, { provided, catalogue }: Rubric): boolean {
  return (
    provided.some((own) => posix.basename(own.path) === posix.basename(path)) ||
    !!languageOf(path, catalogue.languages)?.isFromHandout?.({ path, text })
  );
}

/**
 * A program with the instructor's files in the place of the student's copies, and started as the rubric says.
 * The `Maze` that a course gave for home is left out, since ours takes its place.
 */
export function withProvided(whole: Program, rubric: Rubric): Program {
  const language = languageNamed(whole.language, rubric.catalogue);
  // Where the handout's Maze lies tells the compiler in which package the student's code looks for one.
  const isForHome = (file: SourceFile): boolean =>
    !!(whole.world && language.isCourseMaze?.(file)) ||
    (stemOf(file.path) !== "Maze" && !!language.isFromHandout?.(file));
  const program = { ...whole, others: whole.others.filter((file) => !isForHome(file)) };
  if (rubric.provided.length === 0 && rubric.main === undefined) return program;
  const [first] = program.required;
  const isCopyOf = (own: SourceFile, file: SourceFile): boolean =>
    posix.basename(own.path) === posix.basename(file.path) &&
    (stemOf(own.path) === "Maze" || language.isCopy(file, own, first));
  const copies = program.others.filter((file) => rubric.provided.some((own) => isCopyOf(own, file)));
  const others = program.others.filter((file) => !copies.includes(file));
  const given = providedFor(language, rubric);
  const provided = (language.fitted?.(given, { required: program.required, others }, copies) ?? given).map(
    ({ path, text }) => ({
      path: path.includes("/") ? path : posix.join(posix.dirname(first.path), path),
      text,
    }),
  );
  const main = [...provided, ...program.required, ...others].find(({ path }) => stemOf(path) === rubric.main);
  return {
    ...program,
    // A lone solver's other required files are only its neighbours, which may never be compiled.
    required: main && others.includes(main) ? [...program.required, main] : program.required,
    provided: provided.length > 0 ? provided : undefined,
    main: main?.path,
    others: others.filter((file) => file !== main),
  };
}

/** Whether students call the course's own API, behind which our `Maze` may be hidden. */
export function hidesOurMaze({ main, files, provided, catalogue }: Rubric): boolean {
  const isMaze = ({ path }: SourceFile): boolean =>
    ["Maze", languageOf(path, catalogue.languages)?.spelling?.("Maze")].includes(stemOf(path));
  return (main !== undefined && !files.includes(main)) || provided.some(isMaze);
}

/** The world as this student knows it, so that no hint names a method of ours that they have never seen. */
export function worldAsKnown(rubric: Rubric, sources: readonly SourceFile[]): World | undefined {
  const world = worldOf(rubric);
  if (!world || !(rubric.readsMaze || hidesOurMaze(rubric))) return world;
  const isCalled = (name: string): boolean =>
    sources.some(({ path, text }) =>
      [name, languageOf(path, rubric.catalogue.languages)?.spelling?.(name) ?? name].some((one) =>
        text.includes(`${one}(`),
      ),
    );
  const isKnown = ({ name, aliasOf }: ApiMethod): boolean =>
    !rubric.readsMaze && (aliasOf !== undefined || isCalled(name));
  const unknown = world.api.flatMap((method) => (isKnown(method) ? [] : method.name));
  return { ...world, api: world.api.filter(isKnown), withheld: [...(world.withheld ?? []), ...unknown] };
}
