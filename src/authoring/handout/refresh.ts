// Writes a handout, also over an earlier one. A list of what was written tells our files from anyone else's.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, rmdirSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import * as z from "zod";
import { CATALOGUE } from "../../catalogue.js";
import { folderEntries } from "../../disk/entries.js";
import { DISK, LOCAL_RUBRIC } from "../../disk/rubrics.js";
import { parseRubric } from "../../grader/rubric/parse.js";
import { isFile, namesIn, realFolder, remove } from "../../io/files.js";
import { InputError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { refuseUnlessEmpty, type Tree, writeTree } from "../tree.js";
import { GRADER_FOLDER } from "./workflows.js";

const LIST = `${GRADER_FOLDER}/handout.json`;
const VERSION = 1;

const UNKNOWN = "unknown";
/** What compiling or testing in the handout leaves behind, and those of our files that have the mazes in them. */
const MADE_FROM_MAZES = /(\$Assignment\.class|\.(html|jar|zip)|^mazegrade\.yaml|\b(Maze|Check\w*)\.java)$/;

const innerPath = z.string().refine((text) => !text.split(/[/\\:]/).some((name) => ["", ".", ".."].includes(name)));
const listSchema = z.object({
  version: z.literal(VERSION),
  language: z.string(),
  files: z.record(innerPath, z.string()),
});

export interface Written {
  readonly isRefresh: boolean;
  /** Files that someone has changed, and that would have been written over. */
  readonly kept: readonly string[];
  /** Files that someone has changed, and that are no part of the handout any more. */
  readonly leftOver: readonly string[];
  /** Where a maze has left the handout: the other files that may still hold it. */
  readonly mayHoldOldMazes: readonly string[];
}

export function writeHandout(folder: string, tree: Tree, language: string): Written {
  const digests = new Map([...tree].map(([name, content]) => [name, contentDigest(content)]));
  const list = (): Tree =>
    new Map([[LIST, jsonText({ version: VERSION, language, files: Object.fromEntries(digests) })]]);
  const listed = readList(folder)?.files;
  const before = listed ? new Map(Object.entries(listed)) : withoutList(folder);
  if (!before) {
    refuseUnlessEmpty(folder, ", or one that handout wrote");
    // With the list first, a run that is cut off can be run again.
    writeTree(folder, new Map([...list(), ...tree]));
    return { isRefresh: false, kept: [], leftOver: [], mayHoldOldMazes: [] };
  }
  const isOurs = (name: string, now = digestOnDisk(folder, name)): boolean =>
    now === undefined || (now !== "" && (now === before.get(name) || name.startsWith(`${GRADER_FOLDER}/`)));
  const gone = [...before.keys()].filter((name) => !tree.has(name));
  const leftOver = gone.filter((name) => !isOurs(name));
  // This comes first, since a new name may differ from an old one only by its capitals.
  for (const name of gone) if (!leftOver.includes(name)) removeWithEmptyFolders(folder, name);
  const differing = [...tree].filter(([name]) => digestOnDisk(folder, name) !== digests.get(name));
  const changes = differing.filter(([name]) => isOurs(name));
  // A starter that has not changed since is no news to whoever has worked in it.
  const kept = differing.flatMap(([name]) => (isOurs(name) || digests.get(name) === before.get(name) ? [] : name));
  // They stay on the list as they were, so that the next refresh tells of them again.
  for (const name of [...kept, ...leftOver]) digests.set(name, before.get(name) ?? UNKNOWN);
  writeTree(folder, new Map([...changes, ...list()]));
  const hasLostMaze = gone.some((name) => name.startsWith("mazes/"));
  const others = hasLostMaze ? [...folderEntries(folder)].flatMap(({ path }) => (tree.has(path) ? [] : path)) : [];
  const mayHoldOldMazes = hasLostMaze ? [...kept, ...others].filter((name) => MADE_FROM_MAZES.test(name)) : [];
  return { isRefresh: true, kept, leftOver, mayHoldOldMazes };
}

/** A refresh that names no language keeps this one. */
export function languageOfHandout(folder: string): string | undefined {
  return readList(folder)?.language;
}

function readList(folder: string): z.infer<typeof listSchema> | undefined {
  const file = join(folder, LIST);
  if (!isFile(file)) return undefined;
  try {
    return listSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    const cause =
      "this list of the handout's files is damaged, or from a later release. Delete it, or name a new folder.";
    throw new InputError(cause, { file });
  }
}

/** In a handout that has no list, nothing outside the grader's folder is known to be as we wrote it. */
function withoutList(folder: string): Map<string, string> | undefined {
  const file = join(folder, LOCAL_RUBRIC);
  if (!isFile(file) || !isFile(join(folder, GRADER_FOLDER, "dist", "mazegrade.cjs"))) return undefined;
  const { source, tests } = parseRubric(file, DISK, CATALOGUE);
  // That would be an instructor's own rubric, beside a copy of the grader.
  if (tests.some(({ stage }) => stage === "final")) return undefined;
  const named = [...source.named].map((own) => relative(folder, own).replaceAll(sep, "/"));
  return new Map(named.filter((name) => innerPath.safeParse(name).success).map((name) => [name, UNKNOWN]));
}

/** A missing file has no digest. It is empty where something other than a plain file is there, or a link leads there. */
function digestOnDisk(folder: string, name: string): string | undefined {
  const steps = name.split("/").map((_, index, names) => join(realFolder(folder), ...names.slice(0, index + 1)));
  for (const step of steps) {
    const stats = lstatSync(step, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (step === steps.at(-1) ? !stats.isFile() : !stats.isDirectory()) return "";
  }
  return contentDigest(readFileSync(join(folder, name)));
}

/** Git on Windows changes the ends of lines, which is no edit. */
function contentDigest(content: string | Buffer): string {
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
