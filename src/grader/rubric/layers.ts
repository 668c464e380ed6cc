import { realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { InputError } from "../../io/input-error.js";
import { namesIn } from "../../io/names-in.js";
import { didYouMean } from "../../io/nearest.js";
import { readTextFile } from "../../io/text.js";
import { type KeyPath, YamlFile } from "../../io/yaml-file.js";
import { isFile, locateRubric, noSuchRubric, pathFrom } from "./locate.js";
import { type RubricKeys, rubricSchema } from "./schema.js";

const MAX_RUBRIC_BYTES = 256 * 1024;

export type RubricPath = readonly [keyof RubricKeys, ...KeyPath];

/** A rubric laid over those that it extends. Each key remembers its file, for its paths and its errors. */
export class Layers {
  readonly keys: RubricKeys = {};
  readonly #origins = new Map<string, YamlFile>();
  readonly #top: YamlFile;

  constructor(file: string) {
    this.#top = this.#lay(file, []);
  }

  origin(key: keyof RubricKeys): YamlFile {
    return this.#origins.get(key) ?? this.#top;
  }

  error(path: RubricPath, cause: string): InputError {
    return this.origin(path[0]).error(path, cause);
  }

  pathOf(key: keyof RubricKeys, name: string): string {
    return pathFrom(dirname(this.origin(key).file), name);
  }

  /** Finds a file that the rubric names at `path`. */
  existingFile(path: RubricPath, name: string): string {
    const file = this.pathOf(path[0], name);
    if (isFile(file)) return file;
    throw this.error(path, `there is no file "${name}".${didYouMean(basename(file), namesIn(dirname(file)))}`);
  }

  #lay(file: string, above: readonly string[]): YamlFile {
    const source = new YamlFile(file, readTextFile(file, MAX_RUBRIC_BYTES));
    const keys = source.checked(rubricSchema);
    if (keys.extends !== undefined) {
      const chain = [...above, realpathSync(file)];
      const parent = locateRubric(keys.extends, dirname(file));
      if (!parent) throw source.error(["extends"], noSuchRubric(keys.extends, dirname(file)));
      if (chain.includes(realpathSync(parent)))
        throw source.error(["extends"], "the rubrics extend each other in a circle");
      this.#lay(parent, chain);
    }
    if (keys.route && keys.reference) throw source.error(["reference"], 'give either "route" or "reference", not both');
    if (keys.route) delete this.keys.reference;
    if (keys.reference) delete this.keys.route;
    // Another rubric's examples were marked by that rubric's tests.
    delete this.keys.examples;
    Object.assign(this.keys, keys);
    for (const key of Object.keys(keys)) this.#origins.set(key, source);
    return source;
  }
}
