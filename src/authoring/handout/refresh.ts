// Writes a handout, also over an earlier one. A list of what was written tells our files from anyone else's.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, rmdirSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import * as z from "zod";
import { CATALOGUE } from "../../catalogue.js";
import { DISK, LOCAL_RUBRIC } from "../../disk/rubrics.js";
import { parseRubric } from "../../grader/rubric/parse.js";
import { isFile, namesIn, realFolder, remove } from "../../io/files.js";
import { InputError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { refuseUnlessEmpty, type Tree, writeTree } from "../tree.js";
import { GRADER_FOLDER } from "./workflows.js";

const LIST = `${GRADER_FOLDER}/handout.json`;
const VERSION = 1;

const path = z.string().refine((text) => !text.split(/[/\\:]/).some((name) => ["", ".", ".."].includes(name)));
const listSchema = z.object({ version: z.literal(VERSION), files: z.record(path, z.string()) });

export interface Written {
  readonly isRefresh: boolean;
  /** Files that someone has changed, and that would have been written over. */
  readonly kept: readonly string[];
  /** Files that someone has changed, and that are no part of the handout any more. */
  readonly leftOver: readonly string[];
}

export function writeHandout(folder: string, tree: Tree): Written {
  const before = writtenBefore(folder);
  if (!before) refuseUnlessEmpty(folder, ", or one that handout wrote");
  const digests = new Map([...tree].map(([name, content]) => [name, digestOf(content)]));
  const changes: Tree = new Map();
  const [kept, leftOver, stale]: [string[], string[], string[]] = [[], [], []];
  for (const name of new Set([...tree.keys(), ...(before?.keys() ?? [])])) {
    const [now, content] = [digestOn(folder, name), tree.get(name)];
    if (now === digests.get(name)) continue;
    const isOurs =
      now === undefined || now === before?.get(name) || (now !== "" && name.startsWith(`${GRADER_FOLDER}/`));
    if (content === undefined) (isOurs ? stale : leftOver).push(name);
    else if (isOurs) changes.set(name, content);
    // A starter that has not changed since is no news to whoever has worked in it.
    else if (digests.get(name) !== before?.get(name)) kept.push(name);
  }
  for (const name of stale) removeWithEmptyFolders(folder, name);
  // They stay on the list as they were, so that the next refresh tells of them again.
  for (const name of [...kept, ...leftOver]) digests.set(name, before?.get(name) ?? "not ours");
  const list: Tree = new Map([[LIST, jsonText({ version: VERSION, files: Object.fromEntries(digests) })]]);
  // Whenever this is cut off, the next run finds a list by which each file is either as it was, or as it should be.
  writeTree(folder, new Map(before ? [...changes, ...list] : [...list, ...changes]));
  return { isRefresh: before !== undefined, kept, leftOver };
}

function writtenBefore(folder: string): Map<string, string> | undefined {
  const file = join(folder, LIST);
  if (!isFile(file)) return withoutList(folder);
  try {
    return new Map(Object.entries(listSchema.parse(JSON.parse(readFileSync(file, "utf8"))).files));
  } catch {
    const cause =
      "this list of the handout's files is damaged, or from a later release. Delete it, or name a new folder.";
    throw new InputError(cause, { file });
  }
}

/** Of a handout that has no list, only what students are told to leave alone is known to be ours. */
function withoutList(folder: string): Map<string, string> | undefined {
  const file = join(folder, LOCAL_RUBRIC);
  if (!isFile(file) || !isFile(join(folder, GRADER_FOLDER, "dist", "mazegrade.cjs"))) return undefined;
  const { source, tests } = parseRubric(file, DISK, CATALOGUE);
  // That would be an instructor's own rubric, beside a copy of the grader.
  if (tests.some(({ stage }) => stage === "final")) return undefined;
  const named = [...source.named].map((own) => relative(folder, own).replaceAll(sep, "/"));
  const names = [LOCAL_RUBRIC, "Maze.java", "maze.d.ts", ...named].filter((name) => path.safeParse(name).success);
  return new Map(names.flatMap((name) => (digestOn(folder, name) ? [[name, digestOn(folder, name) ?? ""]] : [])));
}

/** It is empty where something other than a plain file has that place, or a link leads there. */
function digestOn(folder: string, name: string): string | undefined {
  const steps = name.split("/").map((_, index, names) => join(realFolder(folder), ...names.slice(0, index + 1)));
  for (const step of steps) {
    const stats = lstatSync(step, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (step === steps.at(-1) ? !stats.isFile() : !stats.isDirectory()) return "";
  }
  return digestOf(readFileSync(join(folder, name)));
}

/** Git on Windows changes the ends of lines, which is no edit. */
function digestOf(content: string | Buffer): string {
  const bytes = Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n");
  return createHash("sha256").update(bytes, "latin1").digest("hex").slice(0, 32);
}

function removeWithEmptyFolders(folder: string, name: string): void {
  remove(join(folder, name));
  for (let inner = posix.dirname(name); inner !== "."; inner = posix.dirname(inner)) {
    if (!existsSync(join(folder, inner)) || namesIn(join(folder, inner)).length > 0) return;
    rmdirSync(join(folder, inner));
  }
}
