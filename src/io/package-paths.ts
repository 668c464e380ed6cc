import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findUpSync } from "find-up-simple";
import { namesIn } from "./files.js";

let root: string | undefined;

export function packagePath(...parts: string[]): string {
  // This module runs from src/io in the tests and from a bundle in dist otherwise.
  root ??= dirname(findUpSync("package.json", { cwd: new URL(".", import.meta.url) }) ?? ".");
  return join(root, ...parts);
}

export interface BuildInfo {
  readonly version: string;
  /** A digest of all that decides how a program runs, so that a changed sandbox never trusts an older one's runs. */
  readonly sandboxDigest: string;
  readonly harnessDigest: string;
  /** A digest of all that the build was made from. */
  readonly digest: string;
}

let info: BuildInfo | undefined;

export function buildInfo(): BuildInfo {
  info ??= JSON.parse(readFileSync(packagePath("dist", "build.json"), "utf8")) as BuildInfo;
  return info;
}

export function template(name: string): string {
  return readFileSync(packagePath("dist", "templates", name), "utf8");
}

/** The names of the rubrics that come with the package. The build in a handout has none. */
export function shippedRubrics(): string[] {
  return namesIn(packagePath("rubrics"))
    .flatMap((name) => /^(.+)\.yaml$/.exec(name)?.[1] ?? [])
    .sort();
}
