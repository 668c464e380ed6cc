import { isMap, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import { decodeText } from "../../../text/decode.js";
import { InputError } from "../../../text/errors.js";
import { groupedBy } from "../../../text/maps.js";
import { readTime } from "../../../text/written-time.js";
import { type Attempt, type Download, oldestFirst, type Student, type Unplaced } from "./download.js";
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
    const attempts = oldestFirst(own.map(({ attempt }) => attempt));
    const remarks = isShared ? [`Someone else has the student id ${sid} too, so the email stands for it.`] : [];
    return { id, name: name || id, email: email || undefined, attempts, remarks };
  });
}

interface Submitter {
  readonly name: string;
  readonly sid: string;
  readonly email: string;
}

interface Described {
  readonly submitters: readonly Submitter[];
  readonly submittedMs?: number;
}

/** Reads Gradescope's account of each submission folder, by the folder's name. */
function readMetadata(file: string, text: string): Map<string, Described> {
  const lines = new LineCounter();
  const refuse = (cause: string, offset = 0): InputError =>
    new InputError(cause, { file, line: lines.linePos(offset).line });
  const described = new Map<string, Described>();
  // Every value stays text, so that a student id keeps its zeros.
  const options = { schema: "failsafe", uniqueKeys: false, lineCounter: lines, prettyErrors: false } as const;
  for (const { errors, contents } of parseAllDocuments(text, options)) {
    if (errors[0]) throw refuse(`this is not valid YAML: ${errors[0].message}`, errors[0].pos[0]);
    for (const { key, value } of isMap(contents) ? contents.items : []) {
      const people = isMap(value) ? value.get(":submitters") : undefined;
      const submitters = (isSeq(people) ? people.items : []).map((person) => ({
        name: textAt(person, ":name"),
        sid: textAt(person, ":sid"),
        email: textAt(person, ":email"),
      }));
      const written = textAt(value, ":created_at");
      const time = written ? readTime(written, { timeZone: "UTC", role: "event" }) : undefined;
      if (time && "problem" in time) throw refuse(`the time of ${key}, ${time.problem}`, value?.range?.[0]);
      described.set(String(key), { submitters, submittedMs: time?.ms });
    }
  }
  return described;
}

function textAt(node: unknown, key: string): string {
  const value = isMap(node) ? node.get(key, true) : undefined;
  if (!isScalar(value)) return "";
  const text = String(value.value ?? "").trim();
  return value.type === "PLAIN" && /^(~|null)$/.test(text) ? "" : text;
}
