import { didYouMean } from "../../io/nearest.js";
import { strict } from "../../io/schema.js";
import { CHECKS } from "../checks/checks.js";
import type { Layers, RubricPath } from "./layers.js";
import type { Part } from "./rubric.js";
import { partKeys, type RubricKeys } from "./schema.js";

/** Turns a list of checks, by name or with options, into parts. */
export function readParts(layers: Layers, path: RubricPath, entries: NonNullable<RubricKeys["checks"]>): Part[] {
  const parts: Part[] = [];
  for (const [index, entry] of entries.entries()) {
    const at: RubricPath = [...path, index];
    const keys = typeof entry === "string" ? { check: entry } : entry;
    const check = CHECKS.find(({ name }) => name === keys.check);
    if (!check) {
      const names = CHECKS.map(({ name }) => name);
      throw layers.error(at, `unknown check "${keys.check}".${didYouMean(keys.check, names)}`);
    }
    const schema = strict({ ...check.options, ...partKeys });
    const { id = check.name, weight = 1, requirement, ...options } = layers.origin(path[0]).checked(schema, keys, at);
    if (parts.some((part) => part.id === id)) {
      throw layers.error(at, `"${id}" stands twice in this list. Remove one, or give it an "id" of its own.`);
    }
    const files = layers.keys.files ?? [];
    if ("file" in options && !files.includes(String(options.file))) {
      throw layers.error(
        [...at, "file"],
        `"${options.file}" is not one of the rubric's "files".${didYouMean(String(options.file), files)}`,
      );
    }
    parts.push({ id, check, options, weight, requirement });
  }
  return parts;
}
