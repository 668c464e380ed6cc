import type { Entry } from "../../../disk/entries.js";
import { groupedBy } from "../../../text/maps.js";
import { stemOf } from "../../../text/paths.js";
import { type CanvasName, feedbackFormOf, parseCanvasName, withoutRepeatMark } from "./canvas-name.js";
import type { Attempt, Download, DownloadFormat, Expectations, Student, Unplaced } from "./download.js";
import type { FileItem, Item } from "./item.js";

type Upload = CanvasName & { readonly item: FileItem };

export const canvasFormat: DownloadFormat = {
  fits: ({ kind, name }: Item): boolean => kind === "file" && parseCanvasName(name, new Set()) !== undefined,
  read,
};

async function read(items: readonly Item[], expected: Expectations): Promise<Download> {
  const uploads: Upload[] = [];
  const unplaced: Unplaced[] = [];
  for (const item of items) {
    const parsed = item.kind === "file" ? parseCanvasName(item.name, expected.ids) : undefined;
    if (parsed && item.kind === "file") uploads.push({ ...parsed, item });
    else unplaced.push({ name: item.name, reason: "it is not a file named as Canvas names them" });
  }
  const students = [...groupedBy(uploads, ({ userId }) => userId)].map(([id, own]) => studentOf(id, own, expected));
  const isAnonymous = students.every(({ id, name }) => name === `anon_${id}`);
  return { kind: "canvas", students, unplaced, isAnonymous };
}

/** One download has one attempt a student. Downloads that were unpacked into one folder can have more. */
function studentOf(id: string, own: readonly Upload[], { files }: Expectations): Student {
  const uploads = own.toSorted((a, b) => Number(a.isLate) - Number(b.isLate) || a.attachmentId - b.attachmentId);
  const onTime = uploads.filter(({ isLate }) => !isLate);
  const sets = onTime.length > 0 && onTime.length < uploads.length ? [onTime, uploads] : [uploads];
  const remarks = uploads.flatMap((upload) => {
    const { item, attachmentId, isGuess } = upload;
    if (isGuess) return `${item.name} was taken to be from user ${id}. With --gradebook its ids would decide.`;
    if (attachmentId === 0) return `${item.name} is a text or link entry, which is not graded.`;
    const isKept = sets.some((set) => latestOf(set, files).includes(upload));
    return isKept ? [] : `${item.name} was passed over for a later upload.`;
  });
  return { id, name: uploads.at(-1)?.name ?? id, attempts: sets.map((set) => attemptOf(set, files)), remarks };
}

function attemptOf(set: readonly Upload[], required: readonly string[]): Attempt {
  const uploads = latestOf(set, required);
  const entries = (): Entry[] => {
    const named = uploads.flatMap(({ item, file }) =>
      (isModule(file, required) ? [withoutRepeatMark(file), file] : [withoutRepeatMark(file)]).map(
        (path): [string, Entry] => [path, { ...item.entry, path }],
      ),
    );
    return [...new Map(named).values()];
  };
  // Feedback goes back under an upload's name, so one is chosen under which it can open.
  const usable = uploads.filter(({ file, attachmentId }) => attachmentId !== 0 && feedbackFormOf(file));
  const main = usable.findLast(({ file }) => required.includes(ownStemOf(file))) ?? usable.at(-1) ?? uploads.at(-1);
  return { timing: { flaggedLate: uploads.some(({ isLate }) => isLate) }, origin: main?.item.name ?? "", entries };
}

/** The last upload of each file. `P6.ts` takes the place of an on-time `P6.java` only if it came late. */
function latestOf(uploads: readonly Upload[], required: readonly string[]): Upload[] {
  const lateStems = new Set(uploads.filter(({ isLate }) => isLate).map(({ file }) => ownStemOf(file)));
  const current = uploads.filter(({ isLate, file }) => isLate || !lateStems.has(ownStemOf(file)));
  const keyOf = (file: string): string => (isModule(file, required) ? file : withoutRepeatMark(file));
  return [...new Map(current.map((upload) => [keyOf(upload.file), upload])).values()];
}

/** `step-1.js` may be the student's own name for a module, so it is kept under both names. */
function isModule(file: string, required: readonly string[]): boolean {
  return /\.([cm]?[jt]s|json)$/.test(file) && !required.includes(ownStemOf(file));
}

function ownStemOf(file: string): string {
  return stemOf(withoutRepeatMark(file));
}
