import type { SourceFile } from "../../sandbox/program.js";
import { withoutSlashComments } from "../tree-sitter.js";

export function packageOf({ text }: SourceFile): string | undefined {
  return /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(withoutSlashComments(text))?.[1];
}

export function packageFolderOf(file: SourceFile): string | undefined {
  return packageOf(file)?.replaceAll(".", "/");
}

/**
 * An IDE puts a student's class into a package, from which the instructor's classes that have none could not be seen.
 * They join it on their first line, so that every line keeps its number.
 */
export function inPackageOf(file: SourceFile, own: SourceFile): string {
  const name = packageOf(own);
  return name ? `package ${name}; ${file.text}` : file.text;
}
