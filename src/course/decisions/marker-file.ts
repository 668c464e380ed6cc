import { existsSync } from "node:fs";
import * as z from "zod";
import { MAX_SOURCE_BYTES } from "../../grader/submission/submission.js";
import { stampOf } from "../../io/files.js";
import { readTextFile } from "../../io/text.js";
import { writeAtomically } from "../../io/write-atomically.js";
import { InputError } from "../../text/errors.js";
import { cached } from "../../text/maps.js";
import { checked, strict } from "../../text/schema.js";

const MARKER_FILE_VERSION = 1;
const FORMAT = "mazegrade marks";
const MAX_BYTES = 64 * 2 ** 20;

export const name = z.string().min(1).max(1000);
export const noteText = z.string().max(5000);
export const anyMarks = z.number().min(-1_000_000).max(1_000_000);
export const lineOfCode = { file: name, line: z.int().min(1), source: z.string().max(1000) };
export const fixedFile = { path: name, text: z.string().max(MAX_SOURCE_BYTES) };

const stamp = {
  id: name,
  at: z.iso.datetime({ offset: true, error: "must be a time such as 2015-03-10T09:00:00Z" }),
  by: name,
  replaces: z.array(name).optional(),
};
/** `work` is a digest of what was handed in, so that a later change shows. */
const about = { ...stamp, student: name, name: z.string(), work: name.optional(), note: noteText.optional() };

const entrySchema = z.discriminatedUnion("kind", [
  /** The items are added to `marks`, or else to `outOf`. `was` is what the checks gave at the time. */
  strict({
    ...about,
    kind: z.literal("marks"),
    test: name,
    part: name.optional(),
    marks: anyMarks.min(0).optional(),
    outOf: anyMarks,
    was: anyMarks.optional(),
    items: z.array(name).optional(),
  }),
  /** An item that counts towards the total. */
  strict({ ...about, kind: z.literal("tick"), item: name }),
  strict({ ...about, kind: z.literal("pin"), item: name, ...lineOfCode }),
  strict({ ...about, kind: z.literal("comment"), ...lineOfCode }),
  strict({ ...about, kind: z.literal("note") }),
  strict({ ...about, kind: z.literal("change"), marks: anyMarks }),
  strict({ ...about, kind: z.literal("extension"), until: name }),
  strict({ ...about, kind: z.literal("waiver") }),
  strict({ ...about, kind: z.literal("file"), required: name, path: name }),
  /** `was` is a digest of the file that the fix was made to. */
  strict({
    ...about,
    kind: z.literal("fix"),
    cost: anyMarks.min(0),
    files: z.array(strict({ ...fixedFile, was: name })).min(1),
  }),
  strict({ ...stamp, kind: z.literal("item"), item: name, text: name, marks: anyMarks, test: name.optional() }),
  /** It replaces decisions with nothing. */
  strict({ ...stamp, kind: z.literal("removal"), student: name.optional(), item: name.optional() }),
  /** The lines that it names count as never written, so what they replaced is back. */
  strict({ ...stamp, kind: z.literal("undo"), of: z.array(name) }),
]);

const headerSchema = strict({
  format: z.literal(FORMAT),
  version: z.literal(MARKER_FILE_VERSION, {
    error: `must be ${MARKER_FILE_VERSION}: a later one needs a newer mazegrade`,
  }),
  assignment: z.string(),
});

/** One line of a marker's file. */
export type MarkerEntry = z.infer<typeof entrySchema>;
export type ItemEntry = Extract<MarkerEntry, { kind: "item" }>;
export type StudentEntry = Extract<MarkerEntry, { name: string }>;

export interface MarkerLine<Own extends MarkerEntry = MarkerEntry> {
  readonly entry: Own;
  /** The rubric's title when it was written. */
  readonly assignment: string;
  readonly file: string;
  readonly line: number;
}

/** It reads a file again only when that has changed, and checks only its new lines, since a marker is waiting. */
export function markerFileReader(): (file: string) => readonly MarkerLine[] {
  const known = new Map<string, MarkerEntry>();
  const files = new Map<string, { stamp: string; lines: readonly MarkerLine[] }>();
  return (file: string): readonly MarkerLine[] => {
    const [stamp, last] = [stampOf([file]), files.get(file)];
    const lines = last?.stamp === stamp ? last.lines : readMarkerFile(file, known);
    files.set(file, { stamp, lines });
    return lines;
  };
}

function readMarkerFile(file: string, known: Map<string, MarkerEntry>): MarkerLine[] {
  const lines: MarkerLine[] = [];
  let assignment: string | undefined;
  for (const [index, text] of readTextFile(file, MAX_BYTES).split("\n").entries()) {
    if (text.trim() === "") continue;
    const place = { file, line: index + 1 };
    let entry = known.get(text);
    if (!entry) {
      const data = parsed(text);
      if (!data) throw new InputError("this line is damaged or cut short. Mend it, or get the file again.", place);
      // Files may be joined end to end, so a heading can stand anywhere.
      if ("format" in data) assignment = checked(headerSchema, data, place).assignment;
      else if (assignment !== undefined) entry = checked(entrySchema, data, place);
    }
    if (assignment === undefined) throw new InputError(`a marker's file starts with {"format":"${FORMAT}"`, place);
    if (!entry) continue;
    // A copy of a line is the same object, whatever the order of its keys.
    if (!known.has(text))
      known.set(
        text,
        cached(known, JSON.stringify(entry), () => entry),
      );
    lines.push({ entry: known.get(text) ?? entry, assignment, ...place });
  }
  if (assignment === undefined)
    throw new InputError("this marker's file is empty. Get it again, or delete it.", { file });
  return lines;
}

function headerText(assignment: string): string {
  return JSON.stringify({ format: FORMAT, version: MARKER_FILE_VERSION, assignment });
}

export function markerFileText(lines: readonly MarkerLine[]): string {
  const texts = lines.flatMap(({ entry, assignment }, index) => [
    ...(assignment === lines[index - 1]?.assignment ? [] : [headerText(assignment)]),
    JSON.stringify(entry),
  ]);
  return `${texts.join("\n")}\n`;
}

function parsed(text: string): object | undefined {
  try {
    const data: unknown = JSON.parse(text);
    return typeof data === "object" && data !== null ? data : undefined;
  } catch {
    return undefined;
  }
}

/**
 * No line is ever changed or taken out, so copies of any age can be merged. The whole file is put in place at once,
 * since a process that is killed while it appends would leave half a line.
 */
export function addToMarkerFile(file: string, assignment: string, entries: readonly MarkerEntry[]): void {
  const old = existsSync(file) ? readTextFile(file, MAX_BYTES).trimEnd().split("\n").filter(Boolean) : [];
  const header = headerText(assignment);
  const isHeaded = old.findLast((line) => line.startsWith('{"format"')) === header;
  // A line that could not be read back would stop every later run.
  for (const entry of entries) entrySchema.parse(entry);
  const added = entries.map((entry) => JSON.stringify(entry));
  const text = `${[...old, ...(isHeaded ? [] : [header]), ...added].join("\n")}\n`;
  if (Buffer.byteLength(text) > MAX_BYTES)
    throw new InputError("this file is full. Go on with another --marker.", { file });
  writeAtomically(file, text, { durable: true });
}
