import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { safeFileName } from "../../io/safe-name.js";
import { WriteError } from "../../io/write-atomically.js";
import type { StudentResult } from "../grade-student.js";
import type { Download } from "../intake/layout.js";
import type { ResultsFolder } from "./results-folder.js";

export const FEEDBACK_ZIP = "feedback.zip";

/** Fixed, so that equal feedback gives an equal zip. */
const ENTRY = { mtime: new Date(2000, 0, 1), mode: 0o100644, forceDosTimestamp: true };

/** Packs the feedback of those whose marks are final, named as the LMS takes it back. Says whether there was any. */
export async function writeFeedbackZip(
  folder: ResultsFolder,
  kind: Download["kind"],
  students: readonly StudentResult[],
): Promise<boolean> {
  const entries = students
    .filter(({ report }) => report.status === "graded")
    .flatMap((student) => entriesOf(kind, student))
    .flatMap(({ file, name }) => {
      const source = folder.fileOf(`feedback/${file}`);
      return source ? [{ source, name }] : [];
    });
  if (entries.length === 0) return false;
  const zip = new ZipFile();
  try {
    const failure = new Promise((_, reject) => zip.on("error", reject));
    for (const { source, name } of entries) zip.addFile(source, name.replace(/[\\/:]/g, "-"), ENTRY);
    zip.end();
    await Promise.race([pipeline(zip.outputStream, createWriteStream(folder.stage(FEEDBACK_ZIP))), failure]);
    return true;
  } catch (error) {
    throw new WriteError(join(folder.root, FEEDBACK_ZIP), error);
  }
}

function entriesOf(kind: Download["kind"], { report, origin }: StudentResult): { file: string; name: string }[] {
  const stem = safeFileName(report.id);
  // Canvas finds the student by the name of an upload, and shows the file under that name. A text entry has none.
  if (kind === "canvas")
    return /_\d+_(text|link)\.html$/.test(origin) && !/_\d+_\d+_/.test(origin)
      ? []
      : [{ file: `${stem}.txt`, name: origin }];
  if (kind !== "moodle") return [];
  // Moodle takes the id from after the first underscore. Every version reads this flat form.
  const prefix = `${report.name.replaceAll("_", " ").replace(/^[.~ ]+/, "")}_${report.id}_assignsubmission_file_`;
  return ["html", "txt"].map((ending) => ({ file: `${stem}.${ending}`, name: `${prefix}feedback.${ending}` }));
}
