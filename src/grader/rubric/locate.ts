import { existsSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { namesIn } from "../../io/names-in.js";
import { nearest } from "../../io/nearest.js";
import { packagePath } from "../../io/package-paths.js";
import { listed } from "../../maze-api/words.js";

export const LOCAL_RUBRIC = "mazegrade.yaml";

export function shippedRubrics(): string[] {
  // The build in a handout has none.
  return namesIn(packagePath("rubrics"))
    .flatMap((name) => /^(.+)\.yaml$/.exec(name)?.[1] ?? [])
    .sort();
}

/** A shipped rubric's name wins over a file of that name; `./name` means the file. A folder means its mazegrade.yaml. */
export function locateRubric(nameOrPath: string, folder = "."): string | undefined {
  if (shippedRubrics().includes(nameOrPath)) return packagePath("rubrics", `${nameOrPath}.yaml`);
  const path = pathFrom(folder, nameOrPath);
  return [path, join(path, LOCAL_RUBRIC)].find(isFile);
}

export function noSuchRubric(nameOrPath: string, folder = "."): string {
  const path = pathFrom(folder, nameOrPath);
  if (nameOrPath !== "" && existsSync(path)) return `the folder "${nameOrPath}" has no ${LOCAL_RUBRIC}.`;
  const shipped = shippedRubrics();
  const beside = namesIn(dirname(path)).filter(
    (name) => /\.(ya?ml|json)$/i.test(name) || isFile(join(dirname(path), name, LOCAL_RUBRIC)),
  );
  const what = shipped.length > 0 ? `neither a file nor a shipped rubric (${listed(shipped, "or")})` : "not a file";
  const guess = nearest(basename(nameOrPath), [...shipped, ...beside]);
  const meant = guess !== undefined && !shipped.includes(guess) ? join(dirname(nameOrPath), guess) : guess;
  return `"${nameOrPath}" is ${what}.${meant === undefined ? "" : ` Did you mean "${meant}"?`}`;
}

/** The mazegrade.yaml in a folder or in the closest one above it. */
export function nearestRubric(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (isFile(join(folder, LOCAL_RUBRIC))) return relative(".", join(folder, LOCAL_RUBRIC));
    if (dirname(folder) === folder) return undefined;
  }
}

/** Backslashes are read as slashes, so that a rubric written on Windows works everywhere. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path.replaceAll("\\", "/"));
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
