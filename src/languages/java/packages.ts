import type { SourceFile } from "../../sandbox/program.js";
import { withoutSlashComments } from "../slash-comments.js";

export function packageOf({ text }: SourceFile): string | undefined {
  return /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(withoutSlashComments(text))?.[1];
}

export function packageFolderOf(file: SourceFile): string | undefined {
  return packageOf(file)?.replaceAll(".", "/");
}
