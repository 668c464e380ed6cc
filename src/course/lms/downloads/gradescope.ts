import { decodeText } from "../../../io/text.js";
import { groupedBy } from "../../../text/grouped-by.js";
import { InputError } from "../../../text/input-error.js";
import type { Attempt, Download, Student, Unplaced } from "./download.js";
import { type Described, readMetadata, type Submitter } from "./gradescope-metadata.js";
import type { FolderItem, Item } from "./item.js";

const METADATA = "submission_metadata.yml";

interface HandIn extends Submitter {
  readonly attempt: Attempt;
}

/** Gives nothing where the file that only Gradescope writes is absent. */
export async function readGradescope(items: readonly Item[]): Promise<Download | undefined> {
  const metadata = items.find(({ name }) => name === METADATA);
  if (metadata?.kind !== "file") return undefined;
  const text = await Promise.resolve(metadata.entry.read()).then(decodeText, (error: Error) => {
    throw new InputError(error.message);
  });
  const described = readMetadata(METADATA, text);
  const handIns: HandIn[] = [];
  const unplaced: Unplaced[] = [];
  for (const item of items.filter((other) => other !== metadata)) {
    const about = described.get(item.name);
    described.delete(item.name);
    if (item.kind === "folder" && about?.submitters.length) handIns.push(...handInsOf(item, about));
    else unplaced.push({ name: item.name, reason: `${METADATA} names no student for it` });
  }
  for (const name of described.keys()) unplaced.push({ name, reason: `${METADATA} lists it, but it is not there` });
  return { kind: "gradescope", students: studentsOf(handIns), unplaced };
}

function handInsOf(folder: FolderItem, { submitters, submittedMs }: Described): HandIn[] {
  const attempt = { timing: { submittedMs }, origin: folder.name, entries: folder.entries };
  return submitters.map((submitter) => ({ ...submitter, attempt }));
}

/** Gradescope knows a person by their email. The student id is typed in, so it may be missing or be there twice. */
function studentsOf(handIns: readonly HandIn[]): Student[] {
  const people = groupedBy(handIns, ({ email, sid, attempt }) => email.toLowerCase() || sid || attempt.origin);
  const bySid = groupedBy(people.values(), (own) => own.at(-1)?.sid ?? "");
  return [...people].map(([key, own]) => {
    const { sid = "", name, email } = own.at(-1) ?? {};
    const isShared = sid !== "" && bySid.get(sid)?.length !== 1;
    const id = sid && !isShared ? sid : key;
    const attempts = own
      .map(({ attempt }) => attempt)
      .sort((first, second) => (first.timing.submittedMs ?? 0) - (second.timing.submittedMs ?? 0));
    const remarks = isShared ? [`Someone else has the student id ${sid} too, so the email stands for it.`] : [];
    return { id, name: name || id, email: email || undefined, attempts, remarks };
  });
}
