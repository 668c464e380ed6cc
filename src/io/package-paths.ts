import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

let root: string | undefined;

export function packagePath(...parts: string[]): string {
  // This module runs from src/io in the tests and from a bundle in dist otherwise.
  root ??= findRoot(dirname(fileURLToPath(import.meta.url)));
  return join(root, ...parts);
}

export interface BuildInfo {
  readonly version: string;
  /** A digest of all that decides how a program runs, so that a changed sandbox never trusts an older one's runs. */
  readonly sandboxDigest: string;
  readonly harnessDigest: string;
  /** Of all the source. */
  readonly digest: string;
}

let info: BuildInfo | undefined;

export function buildInfo(): BuildInfo {
  info ??= JSON.parse(readFileSync(packagePath("dist", "build.json"), "utf8")) as BuildInfo;
  return info;
}

function findRoot(folder: string): string {
  if (existsSync(join(folder, "package.json"))) return folder;
  if (dirname(folder) === folder) throw new Error("mazegrade cannot find its own package.json");
  return findRoot(dirname(folder));
}
