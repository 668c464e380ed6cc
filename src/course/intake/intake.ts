import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { resembles } from "../../grader/submission/candidates.js";
import { MAX_ARCHIVE_BYTES } from "../../grader/submission/limits.js";
import { statOf } from "../../grader/submission/submission.js";
import { withoutArchiveEnding } from "../../io/archive-name.js";
import { InputError } from "../../io/input-error.js";
import { explainError } from "../../io/system-error.js";
import { compareText } from "../../maze-api/words.js";
import { languageOf } from "../../sandbox/languages.js";
import { canvasLayout } from "./canvas.js";
import { foldersLayout } from "./folders.js";
import { gradescopeLayout } from "./gradescope.js";
import { archiveFolder, diskFolder, type FolderItem, type Item, isArchive } from "./item.js";
import type { Download, Expectations, Layout } from "./layout.js";
import { moodleLayout } from "./moodle.js";

const LAYOUTS: readonly Layout[] = [gradescopeLayout, moodleLayout, canvasLayout];
const MAX_WRAPPERS = 3;
const MAX_DOWNLOAD_BYTES = 2 ** 31 - 1;

/** Recognises a download, zipped or unpacked, and finds each student's work in it. `out` is passed over. */
export async function takeIn(path: string, out: string, expected: Expectations): Promise<Download> {
  const top = await openDownload(path, out);
  const download = (await findLms(top, expected, 0)) ?? foldersLayout(unwrapped(top, expected));
  if (download.students.length === 0) {
    const cause =
      "there is no LMS download, student folder or zip in here. To grade one submission, use: mazegrade test";
    throw new InputError(cause, { file: path });
  }
  return { ...download, students: download.students.toSorted((first, second) => compareText(first.id, second.id)) };
}

async function openDownload(path: string, out: string): Promise<FolderItem> {
  const name = basename(resolve(path));
  if (statOf(path).isDirectory()) return diskFolder(Buffer.from(path), name, out);
  try {
    return await archiveFolder(readFileSync(path), withoutArchiveEnding(name), MAX_DOWNLOAD_BYTES);
  } catch (error) {
    throw new InputError(`${explainError(error)}. Give the LMS's zip, or a folder.`, { file: path });
  }
}

async function findLms(folder: FolderItem, expected: Expectations, depth: number): Promise<Download | undefined> {
  const items = depth === 0 ? folder.children() : ifReadable(folder.children);
  const containers = items.filter(isContainer);
  for (const layout of LAYOUTS) {
    const download = await layout(items, expected);
    if (!download || download.students.length === 0) continue;
    // One file that happens to be named like an LMS's does not make a download of a folder of students.
    const strangers = new Set(download.unplaced.map(({ name }) => name));
    const others = containers.filter(({ name }) => strangers.has(name));
    if (download.kind === "gradescope" || download.students.length > others.length) return download;
  }
  const [only] = containers;
  if (!only || containers.length > 1 || depth === MAX_WRAPPERS) return undefined;
  const inner = await opened(only);
  const download = inner && (await findLms(inner, expected, depth + 1));
  const beside = items
    .filter((item) => item !== only)
    .map(({ name }) => ({ name, reason: `it is outside ${only.name}` }));
  return download && { ...download, unplaced: [...beside, ...download.unplaced] };
}

/** Zipping a class puts one folder around it, which must not be taken for a lone student's. */
function unwrapped(folder: FolderItem, { files }: Expectations): Item[] {
  const items = folder.children();
  const [only, second] = items.filter(isContainer);
  if (only?.kind !== "folder" || second) return items;
  const isWanted = (path: string): boolean => !!languageOf(path) && files.some((stem) => resembles(path, stem));
  const inner = ifReadable(only.children);
  const withWork = inner.filter(
    (item) =>
      isArchive(item) || (item.kind === "folder" && ifReadable(item.entries).some(({ path }) => isWanted(path))),
  );
  const isClass = withWork.length > 1 || (withWork.length === 1 && only.name === folder.name);
  return isClass && !inner.some(({ name }) => isWanted(name))
    ? [...items.filter((item) => item !== only), ...inner]
    : items;
}

/** A folder that cannot be read may be one student's, whose own report will say so. */
function ifReadable<Found>(list: () => Iterable<Found>): Found[] {
  try {
    return [...list()];
  } catch {
    return [];
  }
}

function isContainer(item: Item): boolean {
  return item.kind === "folder" || isArchive(item);
}

async function opened(item: Item): Promise<FolderItem | undefined> {
  if (item.kind === "folder") return item;
  try {
    return await archiveFolder(await item.entry.read(), item.name, MAX_ARCHIVE_BYTES);
  } catch {
    // Then it is a student's archive, and that student's report says what is wrong with it.
    return undefined;
  }
}
