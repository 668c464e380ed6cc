import { basename, resolve } from "node:path";
import { MAX_ARCHIVE_BYTES } from "../../../disk/contents.js";
import { type Entry, fileEntry } from "../../../disk/entries.js";
import { statOf } from "../../../disk/submissions.js";
import { languageOfFile } from "../../../languages/languages.js";
import { explainError, InputError } from "../../../text/errors.js";
import { groupedBy } from "../../../text/maps.js";
import { isArchiveName, isOpenableName, resembles, withoutArchiveEnding } from "../../../text/paths.js";
import { compareText } from "../../../text/words.js";
import { blackboardFormat } from "./blackboard.js";
import { brightspaceFormat } from "./brightspace.js";
import { canvasFormat } from "./canvas.js";
import {
  type Download,
  type DownloadFormat,
  type Expectations,
  LMS_NAMES,
  type Student,
  type Unplaced,
} from "./download.js";
import { readGradescope } from "./gradescope.js";
import { archiveFolder, diskFolder, type FolderItem, type Item, isArchive } from "./item.js";
import { moodleFormat } from "./moodle.js";

/** Canvas is last, since any name with two numbers in it fits that. */
const FORMATS: readonly DownloadFormat[] = [moodleFormat, blackboardFormat, brightspaceFormat, canvasFormat];
const EXPECTED = `These are the layouts that can be read:
  Canvas       student01_4101_880011_P6.java
  Moodle       student01_301_assignsubmission_file/P6.java
  Blackboard   P6_student01_attempt_2015-03-09-17-00-00_P6.java, beside its .txt receipt
  Brightspace  7101-520 - student01 - Mar 9, 2015 500 PM/P6.java
  Gradescope   submission_5001/P6.java, beside submission_metadata.yml
  Any other    student01/P6.java or student01.zip
To grade one submission, use: mazegrade test`;
const MAX_WRAPPERS = 3;
/** For a tar.gz, whose size is not known until it has been unpacked. */
const MAX_DOWNLOAD_BYTES = 2 ** 31 - 1;

/** Recognises a download, zipped or unpacked, and finds each student's work in it. `out` is passed over. */
export async function takeIn(path: string, out: string, expected: Expectations): Promise<Download> {
  const top = await openDownload(path, out);
  const download = (await findLms(top, expected, 0)) ?? readFolders(unwrapped(top, expected));
  const unknown = unknownLayout(download, expected);
  if (unknown) throw new InputError(`${unknown}. ${EXPECTED}`, { file: path });
  return { ...download, students: download.students.toSorted((first, second) => compareText(first.id, second.id)) };
}

function unknownLayout({ kind, students, unplaced }: Download, { files }: Expectations): string | undefined {
  // Where an LMS that we do not know has renamed the uploads, the zips among them would pass for students' folders.
  const renamed = unplaced.filter(({ name }) => languageOfFile(name) && files.some((stem) => name.indexOf(stem) > 0));
  if (kind === "folders" && renamed[0] && renamed.length >= students.length) {
    return `there is no LMS download that mazegrade knows in here: nothing says whose "${renamed[0].name}" is`;
  }
  if (students.length > 0) return undefined;
  return kind === "folders" || !unplaced[0]
    ? "there is no LMS download, student folder or zip in here"
    : `this looks like a download from ${LMS_NAMES[kind]}, but no work in it has a student (${unplaced[0].name}: ${unplaced[0].reason})`;
}

async function openDownload(path: string, out: string): Promise<FolderItem> {
  const name = basename(resolve(path));
  if (statOf(path).isDirectory()) return diskFolder(Buffer.from(path), name, out);
  if (languageOfFile(name))
    throw new InputError("this is one program, not a class. To grade it, use: mazegrade test", { file: path });
  try {
    return await archiveFolder(fileEntry(path, name), withoutArchiveEnding(name), MAX_DOWNLOAD_BYTES);
  } catch (error) {
    throw new InputError(`${explainError(error)}. Give the LMS's zip, or a folder.`, { file: path });
  }
}

async function findLms(folder: FolderItem, expected: Expectations, depth: number): Promise<Download | undefined> {
  const items = depth === 0 ? folder.children() : ifReadable(folder.children);
  const containers = items.filter(isContainer);
  const gradescope = await readGradescope(items);
  if (gradescope?.students.length) return gradescope;
  const claims = groupedBy(items, (item) => FORMATS.find(({ fits }) => fits(item)));
  const claimed = (layout: DownloadFormat): number => claims.get(layout)?.length ?? 0;
  const layout = FORMATS.reduce((best, next) => (claimed(next) > claimed(best) ? next : best));
  if (claimed(layout) > 0) {
    const download = await layout.read(items, expected);
    // One file that happens to be named like an LMS's does not make a download of a folder of students.
    const others = containers.filter((item) => !layout.fits(item));
    if ((download.students.length || claimed(layout)) > others.length) return download;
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
  const isWanted = (path: string): boolean => !!languageOfFile(path) && files.some((stem) => resembles(path, stem));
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
    return await archiveFolder(item.entry, item.name, MAX_ARCHIVE_BYTES);
  } catch {
    // Then it is a student's archive, and that student's report says what is wrong with it.
    return undefined;
  }
}

/** A folder, a zip or a cloned repository for each student, named by the student's id. */
function readFolders(items: readonly Item[]): Download {
  const students = new Map<string, Student>();
  const unplaced: Unplaced[] = [];
  // Of two under one id, the first counts, so a .7z must not come before its zip.
  const rank = ({ kind, name }: Item): number =>
    Number(kind === "file" && isArchiveName(name) && !isOpenableName(name));
  for (const item of items.toSorted((first, second) => rank(first) - rank(second))) {
    const { name } = item;
    const id = item.kind === "folder" ? name : withoutArchiveEnding(name);
    const earlier = students.get(id)?.attempts[0]?.origin;
    if (item.kind === "file" && !isArchive(item))
      unplaced.push({ name, reason: "it is not a student's folder or zip" });
    else if (earlier) unplaced.push({ name, reason: `${earlier} was graded for this student` });
    else {
      const entries = (): Iterable<Entry> => (item.kind === "folder" ? item.entries() : [item.entry]);
      students.set(id, { id, name: id, attempts: [{ timing: {}, origin: name, entries }] });
    }
  }
  return { kind: "folders", students: [...students.values()], unplaced };
}
