import { createWriteStream, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { safeFileName } from "../../io/safe-name.js";
import { TEMPORARY_PREFIX, WriteError } from "../../io/write-atomically.js";
import type { StudentResult } from "../grade-student.js";
import type { Download } from "../intake/layout.js";

export const FEEDBACK_ZIP = "feedback.zip";

/** Fixed, so that equal feedback gives an equal zip. */
const ENTRY = { mtime: new Date(2000, 0, 1), mode: 0o100644, forceDosTimestamp: true };

/** Packs the feedback of those whose marks are final, named as the LMS takes it back. Says whether there was any. */
export async function writeFeedbackZip(
  out: string,
  kind: Download["kind"],
  students: readonly StudentResult[],
): Promise<boolean> {
  const entries = students.filter(({ report }) => report.status === "graded").flatMap((one) => entriesOf(kind, one));
  if (entries.length === 0) return false;
  const temporary = join(out, `${TEMPORARY_PREFIX}zip-${process.pid}`);
  const zip = new ZipFile();
  try {
    const failure = new Promise((_, reject) => zip.on("error", reject));
    for (const { file, name } of entries) zip.addFile(join(out, "feedback", file), name.replace(/[\\/:]/g, "-"), ENTRY);
    zip.end();
    await Promise.race([pipeline(zip.outputStream, createWriteStream(temporary)), failure]);
    renameSync(temporary, join(out, FEEDBACK_ZIP));
    return true;
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new WriteError(join(out, FEEDBACK_ZIP), error);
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
