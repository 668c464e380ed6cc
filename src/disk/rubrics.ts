import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { findUpSync } from "find-up-simple";
import { CATALOGUE } from "../catalogue.js";
import { MAX_MAZE_BYTES } from "../grader/maze-file.js";
import { parseRubric, prepareRubric } from "../grader/rubric/parse.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { type RubricFiles, RubricSource } from "../grader/rubric/source.js";
import type { Submission } from "../grader/submission/submission.js";
import type { Verification } from "../grader/verify.js";
import { isFile, namesIn } from "../io/files.js";
import { packagePath, shippedRubrics } from "../io/package-paths.js";
import { readTextFile } from "../io/text.js";
import { languageOfFile } from "../languages/languages.js";
import type { World } from "../maze-api/world.js";
import { WORLDS, worldOf } from "../maze-api/worlds.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { decodeText } from "../text/decode.js";
import { InputError, ifValid } from "../text/errors.js";
import { askIfMeant, nearest } from "../text/nearest.js";
import { stemOf } from "../text/paths.js";
import { asArgument } from "../text/shell.js";
import { allOf, oneOf } from "../text/words.js";
import { readSolver, submissionAt } from "./submissions.js";

export const LOCAL_RUBRIC = "mazegrade.yaml";

export const DISK: RubricFiles = {
  findRubric(name: string, from: string): { file: string } | { problem: string } {
    const file = locateRubric(name, dirname(from));
    return file ? { file } : { problem: noSuchRubric(name, dirname(from)) };
  },
  pathOf: (name: string, from: string): string => pathFrom(dirname(from), name),
  identityOf: realpathSync,
  nameOf: basename,
  namesInPlaceOf: (path: string): string[] | undefined => (isFile(path) ? undefined : namesIn(dirname(path))),
  readText: readTextFile,
  readSolver,
  findSubmission: (path: string): Submission | undefined => (existsSync(path) ? submissionAt(path) : undefined),
};

/** Loads a shipped rubric or a file. A reference solver runs in `sandbox`, or else in one that is closed afterwards. */
export async function loadRubric(nameOrPath: string, sandbox?: Sandbox): Promise<Rubric> {
  const file = locateRubric(nameOrPath);
  if (!file) throw new InputError(noSuchRubric(nameOrPath));
  if (languageOfFile(file))
    throw new InputError(`this is a program, not a rubric. To test it, use: mazegrade test ${asArgument(file)}`, {
      file,
    });
  const rubric = parseRubric(file, DISK, CATALOGUE);
  if (sandbox) return prepareRubric(rubric, sandbox);
  const own = new Sandbox(CATALOGUE.languages);
  return prepareRubric(rubric, own).finally(() => own.close());
}

/** The submissions that a rubric lists as its examples, each with where it lies. */
export function examplesOf({ source }: Rubric): { path: string; score: number; place: string }[] {
  return (source.keys.examples ?? []).map(({ path, score }, index) => {
    const place = source.pathOf("examples", path);
    if (!existsSync(place)) throw source.error(["examples", index, "path"], `there is no file or folder "${path}"`);
    return { path, score, place };
  });
}

/** A shipped rubric's name wins over a file of that name; `./name` means the file. A folder means its mazegrade.yaml. */
export function locateRubric(nameOrPath: string, folder = "."): string | undefined {
  if (shippedRubrics().includes(nameOrPath)) return packagePath("rubrics", `${nameOrPath}.yaml`);
  const path = pathFrom(folder, nameOrPath);
  return [path, join(path, LOCAL_RUBRIC)].find(isFile);
}

function noSuchRubric(nameOrPath: string, folder = "."): string {
  const path = pathFrom(folder, nameOrPath);
  if (nameOrPath !== "" && existsSync(path)) return `the folder "${nameOrPath}" has no ${LOCAL_RUBRIC}.`;
  const shipped = shippedRubrics();
  const beside = namesIn(dirname(path)).filter(
    (name) => /\.(ya?ml|json)$/i.test(name) || isFile(join(dirname(path), name, LOCAL_RUBRIC)),
  );
  const what = shipped.length > 0 ? `neither a file nor a shipped rubric (${oneOf(shipped)})` : "not a file";
  const name = basename(nameOrPath);
  const guesses = [
    ...nearest(stemOf(name), shipped),
    ...nearest(name, beside).map((guess) => join(dirname(nameOrPath), guess)),
  ];
  return `"${nameOrPath}" is ${what}.${askIfMeant(guesses)}`;
}

/** The mazegrade.yaml in a folder or in the closest one above it. */
export function nearestRubric(start: string): string | undefined {
  const file = findUpSync(LOCAL_RUBRIC, { cwd: start });
  return file && relative(".", file);
}

/** Backslashes are read as slashes, so that a rubric written on Windows works everywhere. */
function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path.replaceAll("\\", "/"));
}

/** The name of the first shipped rubric whose programs walk this world. */
export function shippedRubricFor(world: string): string | undefined {
  return shippedRubrics().find((name) => keysOfShipped(name).world === world);
}

/** Several shipped rubrics share a world, each with symbols of its own. This finds the one that is for both files. */
export function shippedRubricOf(solver: string, mazePath: string): string | undefined {
  const names = shippedRubricsOf(solver);
  const text = readTextFile(mazePath, MAX_MAZE_BYTES);
  const reads = (world: World | undefined): unknown => world && ifValid(() => world.parse(text));
  // A maze that no world can read is broken, and the solver's own rubric says best where.
  return names.find((name) => reads(worldOf(keysOfShipped(name)))) ?? (WORLDS.some(reads) ? undefined : names[0]);
}

/** The shipped rubrics that ask for a file of this name. */
export function shippedRubricsOf(solver: string): string[] {
  return shippedRubrics().filter((name) => keysOfShipped(name).files?.includes(stemOf(basename(solver))));
}

function keysOfShipped(name: string): RubricSource["keys"] {
  return new RubricSource(locateRubric(name) ?? name, DISK, CATALOGUE).keys;
}

/** A reminder if a final test uses a maze that ships with mazegrade, or a copy of one: any student can read those. */
export function publicMazesWarning({ tests }: Rubric): string | undefined {
  const root = packagePath("mazes");
  const files = existsSync(root)
    ? readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => /\.(txt|maz)$/.test(name))
    : [];
  const shipped = new Set(files.map((name) => squeezed(decodeText(readFileSync(join(root, name))))));
  const exposed = tests.filter(({ stage, maze }) => stage === "final" && maze && shipped.has(squeezed(maze.text)));
  if (exposed.length === 0) return undefined;
  const ids = allOf(exposed.map(({ id }) => id));
  return `The final mazes of ${ids} ship with mazegrade, so students can find them. For private ones, use: mazegrade new`;
}

function squeezed(text: string): string {
  return text.replace(/\s/g, "").toUpperCase();
}

export async function verifyOnDisk(rubric: Rubric, sandbox: Sandbox): Promise<Verification> {
  const examples = examplesOf(rubric).map((example) => ({ ...example, submission: submissionAt(example.place) }));
  const { verifyRubric } = await import("../grader/verify.js");
  const verification = await verifyRubric(rubric, sandbox, examples);
  return {
    ...verification,
    warnings: [rubric.source.warnings, publicMazesWarning(rubric) ?? [], verification.warnings].flat(),
  };
}
