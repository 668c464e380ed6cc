import { chmodSync, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unreadable } from "../io/text.js";
import { writeAtomically } from "../io/write-atomically.js";
import { InputError } from "../text/errors.js";

/** Files that are put together in memory first, so that a failure leaves nothing half made. Paths use forward slashes. */
export type Tree = Map<string, string | Buffer>;

/** A new repository, with only its `.git`, counts as empty. */
export function refuseUnlessEmpty(folder: string, orElse = ""): void {
  if (!existsSync(folder)) return;
  if (!isEmptyFolder(folder)) {
    const cause = `something is already here, and nothing is written over. Name a new or empty folder${orElse}.`;
    throw new InputError(cause, { file: folder });
  }
}

export function writeTree(folder: string, tree: Tree): void {
  for (const [path, content] of tree) {
    writeAtomically(join(folder, path), content);
    if (isScript(content)) chmodSync(join(folder, path), 0o755);
  }
}

export function isScript(content: string | Buffer): boolean {
  return content.slice(0, 2).toString() === "#!";
}

/** Adds a file under its own name, or with a number where another file has taken that. Returns its path. */
export function addFile(tree: Tree, folder: string, name: string, content: string | Buffer): string {
  for (let attempt = 1; ; attempt++) {
    const path = `${folder}/${attempt === 1 ? "" : `${attempt}/`}${name}`;
    const taken = [...tree].find(([other]) => other.toLowerCase() === path.toLowerCase());
    if (taken && (taken[0] !== path || taken[1] !== content)) continue;
    tree.set(path, content);
    return path;
  }
}

function isEmptyFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory() && readdirSync(path).every((name) => [".git", ".DS_Store"].includes(name));
  } catch (error) {
    throw unreadable(path, error);
  }
}
