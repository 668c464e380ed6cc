import { createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { ZipFile } from "yazl";
import { safeFileName } from "../../io/digest.js";
import { WriteError } from "../../io/write-atomically.js";
import { groupedBy } from "../../text/maps.js";
import type { Concern } from "../concerns.js";
import type { StudentResult } from "../grade-student.js";
import { type FeedbackForm, feedbackFormOf, reuploadName } from "../lms/downloads/canvas-name.js";
import { hasGroups } from "../lms/downloads/download.js";
import type { ClassList } from "../lms/roster/place-students.js";
import { FEEDBACK_ZIP, type ResultsFolder } from "./results-folder.js";

/** Fixed, so that equal feedback gives an equal zip. */
const ENTRY = { mtime: new Date(2000, 0, 1), mode: 0o100644, forceDosTimestamp: true };

interface Upload {
  /** Its path in the zip. */
  readonly name: string;
  readonly form: FeedbackForm;
  /** The student whose feedback it holds. */
  readonly id: string;
}

/** Packs the feedback of those whose marks are final, named as the LMS takes it back. */
export async function writeFeedbackZip(
  folder: ResultsFolder,
  classList: ClassList,
  students: readonly StudentResult[],
): Promise<{ isWritten: boolean; concerns: Concern[] }> {
  const uploads: Upload[] = [];
  const concerns: Concern[] = [];
  for (const members of groupedBy(students, ({ origin }) => origin).values()) {
    const found = uploadsOf(members, classList);
    if (typeof found !== "string") uploads.push(...found);
    else
      concerns.push(
        ...members.map(({ id, report: { name } }): Concern => ({ kind: "no-feedback", id, name, detail: found })),
      );
  }
  try {
    const zip = new ZipFile();
    const failure = new Promise((_, reject) => zip.on("error", reject));
    let isWritten = false;
    for (const upload of uploads) isWritten = (await add(zip, upload, folder)) || isWritten;
    zip.end();
    if (isWritten)
      await Promise.race([pipeline(zip.outputStream, createWriteStream(folder.stage(FEEDBACK_ZIP))), failure]);
    return { isWritten, concerns };
  } catch (error) {
    throw new WriteError(join(folder.root, FEEDBACK_ZIP), error);
  }
}

/** What goes back for one work, or the reason that nothing can. */
function uploadsOf(
  members: readonly StudentResult[],
  { download: { kind, students }, gradebook, rows }: ClassList,
): Upload[] | string {
  const final = members.filter(({ report }) => report.status === "graded");
  const [first] = final;
  if (!first) return [];
  const pair = (id: string, prefix: string): Upload[] => [
    { id, form: "page", name: `${prefix}feedback.html` },
    { id, form: "text", name: `${prefix}feedback.txt` },
  ];
  if (kind === "moodle") {
    // A group's number would send its feedback to the participant who has that number.
    if (gradebook?.kind !== "moodle" && hasGroups({ students })) {
      return "for group work, Moodle's own worksheet must be the --gradebook";
    }
    return final.flatMap(({ id, group, report: { name } }) => {
      const participant = (gradebook?.kind === "moodle" && rows.get(id)?.id) || (group === undefined && id);
      // Moodle takes the id from after the first underscore. Every version reads this flat form.
      const start = flat(name.replaceAll("_", " ").replace(/^[.~ ]+/, ""));
      return participant && /^\d+$/.test(participant) ? pair(id, `${start}_${participant}_assignsubmission_file_`) : [];
    });
  }
  if (kind !== "canvas" && kind !== "brightspace") return [];
  const termsOf = ({ report: { status, score, adjustments, comments, tests } }: StudentResult): string =>
    JSON.stringify([status, score, adjustments, comments, tests.map(({ items }) => items)]);
  if (members.some((member) => termsOf(member) !== termsOf(first))) {
    return "the group shares one upload, and its members' marks or adjustments differ";
  }
  if (kind === "brightspace") return pair(first.id, `${first.origin.replaceAll("\\", "-")}/`);
  // Canvas finds the student by the name of an upload, and shows the file under that name.
  const name = reuploadName(first.origin, first.group ?? first.id);
  const form = name && feedbackFormOf(name);
  if (!form) return "Canvas would show it under the name of their upload, and it would not open under that";
  return [{ id: (final.find(({ id, group }) => id === group) ?? first).id, form, name: flat(name) }];
}

function flat(name: string): string {
  return name.replace(/[\\/:]/g, "-");
}

async function add(zip: ZipFile, { id, name, form }: Upload, folder: ResultsFolder): Promise<boolean> {
  const files = { text: ["txt"], page: ["html"] }[form as string] ?? ["txt", "html"];
  const sources = files.flatMap((ending) => {
    const file = folder.fileOf(`feedback/${safeFileName(id)}.${ending}`);
    return file ? [{ file, name: `feedback.${ending}` }] : [];
  });
  const [only] = sources;
  if (!only) return false;
  // A text is too short for a stream and its compression to pay.
  if (form === "text") zip.addBuffer(readFileSync(only.file), name, { ...ENTRY, compress: false });
  else if (form === "page") zip.addFile(only.file, name, ENTRY);
  else zip.addBuffer(await archiveOf(sources, form), name, { ...ENTRY, compress: form === "tar" });
  return true;
}

async function archiveOf(sources: readonly { file: string; name: string }[], form: FeedbackForm): Promise<Buffer> {
  const files = sources.map(({ file, name }) => ({ name, body: readFileSync(file) }));
  if (form === "zip") {
    const zip = new ZipFile();
    for (const { name, body } of files) zip.addBuffer(body, name, ENTRY);
    zip.end();
    return buffer(zip.outputStream);
  }
  const { packTar } = await import("modern-tar");
  const tar = await packTar(
    files.map(({ name, body }) => ({ header: { name, size: body.length, mtime: ENTRY.mtime }, body })),
  );
  return form === "tar" ? Buffer.from(tar) : gzipSync(tar);
}
