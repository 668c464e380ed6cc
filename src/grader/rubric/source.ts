import type * as z from "zod";
import type { Program, ProgramSettings, SourceFile } from "../../sandbox/program.js";
import type { InputError } from "../../text/errors.js";
import { didYouMean } from "../../text/nearest.js";
import { type KeyPath, YamlFile } from "../../text/yaml-file.js";
import type { Catalogue } from "../assignment.js";
import type { Submission } from "../submission/submission.js";
import { type RubricKeys, rubricSchemaOf } from "./schema.js";

const MAX_RUBRIC_BYTES = 256 * 1024;

/** These keys hold what a program is given or must print, so a value such as 007 stays as it was typed. */
const AS_TYPED = ["args", "input", "text", "noWay", "mark"];

export type RubricPath = readonly [string, ...KeyPath];

/** The files that a rubric can name, wherever they are kept. A fault in one is an `InputError`. */
export interface RubricFiles {
  /** The rubric that `from` means by a name or a path, or why there is none. */
  findRubric(name: string, from: string): { file: string } | { problem: string };
  /** The path of a file that the rubric `from` names. */
  pathOf(name: string, from: string): string;
  /** Equal for all paths to one file. */
  identityOf(path: string): string;
  nameOf(path: string): string;
  /** Nothing for a file that is there. For one that is not, the names that lie where it should. */
  namesInPlaceOf(path: string): readonly string[] | undefined;
  readText(path: string, maxBytes: number): string;
  /** Makes a program of one file, whatever its name, with the files beside it that it may use. */
  readSolver(path: string, settings: ProgramSettings): Program;
  /** The work in a file, folder or archive, if there is one. */
  findSubmission(path: string): Submission | undefined;
}

/** A rubric's keys, laid over those of the rubrics that it extends. Each remembers its file, for its paths and errors. */
export class RubricSource {
  readonly keys: RubricKeys = {};
  readonly files: RubricFiles;
  readonly catalogue: Catalogue;
  /** Every file that the keys have named so far. */
  readonly named = new Set<string>();
  /** These name likely slips that cannot be refused, since stored rubrics may have them. */
  readonly warnings: string[] = [];
  readonly #origins = new Map<string, YamlFile>();
  readonly #top: YamlFile;

  constructor(file: string, files: RubricFiles, catalogue: Catalogue) {
    this.files = files;
    this.catalogue = catalogue;
    this.#top = this.#lay(file, [], rubricSchemaOf(catalogue));
  }

  origin(key: string): YamlFile {
    return this.#origins.get(key) ?? this.#top;
  }

  error(path: RubricPath, cause: string): InputError {
    const origin = this.origin(path[0]);
    if (origin === this.#top) return origin.error(path, cause);
    // The inherited key is seldom wrong by itself, and its file may be one that the author has never seen.
    const hasOwnKeys = [...this.#origins].some(([key, file]) => key !== "extends" && file === this.#top);
    const replacing = hasOwnKeys ? ` Each key that ${this.#top.file} gives replaces the inherited one as a whole.` : "";
    return origin.error(path, `${cause.replace(/(?<![.?])$/, ".")}\n${this.#top.file} inherits this line.${replacing}`);
  }

  pathOf(key: string, name: string): string {
    return this.files.pathOf(name, this.origin(key).file);
  }

  /** Finds a file that the rubric names at `path`. */
  existingFile(path: RubricPath, name: string): string {
    const file = this.pathOf(path[0], name);
    const others = this.files.namesInPlaceOf(file);
    if (others) {
      const where = file === name ? "" : ` A path starts from the rubric's folder, so that is ${file}.`;
      throw this.error(path, `there is no file "${name}".${didYouMean(this.files.nameOf(file), others) || where}`);
    }
    this.named.add(file);
    return file;
  }

  /** Reads a file that the rubric names at `path`, and gives it under its base name. */
  readFile(path: RubricPath, name: string, maxBytes: number): SourceFile {
    const file = this.existingFile(path, name);
    return { path: this.files.nameOf(file), text: this.files.readText(file, maxBytes) };
  }

  #lay(file: string, above: readonly string[], schema: z.ZodType<RubricKeys>): YamlFile {
    const yaml = new YamlFile(file, this.files.readText(file, MAX_RUBRIC_BYTES), AS_TYPED);
    if (yaml.unreadFromLine !== undefined)
      this.warnings.push(
        `${file}:${yaml.unreadFromLine}: the keys below this line are not read. If they should be, remove it.`,
      );
    const keys = yaml.checked(schema);
    if (keys.extends !== undefined) {
      const chain = [...above, this.files.identityOf(file)];
      const parent = this.files.findRubric(keys.extends, file);
      if ("problem" in parent) throw yaml.error(["extends"], parent.problem);
      if (chain.includes(this.files.identityOf(parent.file)))
        throw yaml.error(["extends"], "the rubrics extend each other in a circle");
      this.#lay(parent.file, chain, schema);
    }
    for (const { alternatives = [] } of this.catalogue.assignments) {
      const [first, second] = alternatives.filter((key) => key in keys);
      if (second) throw yaml.error([second], `give either "${first}" or "${second}", not both`);
      if (first) for (const key of alternatives) Reflect.deleteProperty(this.keys, key);
    }
    // Another rubric's examples were marked by that rubric's tests.
    delete this.keys.examples;
    Object.assign(this.keys, keys);
    for (const key of Object.keys(keys)) this.#origins.set(key, yaml);
    return yaml;
  }
}
