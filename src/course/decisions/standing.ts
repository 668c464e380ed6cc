import type { Decision, NotedDecision } from "../../grader/final-report.js";
import { mostFor, roundMarks, type Scheme, signed, sumOfMarks } from "../../grader/marks.js";
import type { Item, Report } from "../../grader/report.js";
import { itemText } from "../../reports/text.js";
import { InputError } from "../../text/errors.js";
import { allOf } from "../../text/words.js";
import type { MarkerLine, StudentEntry } from "./marker-file.js";
import { itemsIn, type MarkerLog } from "./marker-log.js";
import { ownDueOf } from "./read-adjustments.js";

/** A row of a sheet of adjustments, for one student. */
export interface AdjustmentRow {
  /** It changes with the row's content, so a row that is edited after it was replaced counts again. */
  readonly key: string;
  readonly place: string;
  readonly decision: NotedDecision;
}

/** What a student's decisions are held against. What is not known yet is taken to be unchanged. */
export interface Subject {
  readonly id: string;
  readonly name: string;
  readonly rows: readonly AdjustmentRow[];
  /** A digest of all that was handed in, and the paths of its source files. */
  readonly handedIn?: { readonly digest: string; readonly paths: readonly string[] };
  /** A digest of each file that counts, before any fix, by its path. */
  readonly sources?: Readonly<Record<string, string>>;
  readonly raw?: Report;
}

/** A decision that nothing has replaced, from a sheet or from a marker's file. */
export interface Standing {
  readonly key: string;
  /** The marker, or the sheet and its line. */
  readonly by: string;
  readonly decision: NotedDecision;
  readonly entry?: StudentEntry;
  /** Why it cannot be applied until a person has looked again. */
  readonly held?: string;
  /** It is held only for want of a person's word that it is still meant. */
  readonly canKeep?: boolean;
  /** It is held because another marker, or a sheet, has decided otherwise. */
  readonly isDisputed?: boolean;
}

/** An id can come to mean another person, and a results folder can be used for the next assignment. */
export function whyNotTheirs(
  { entry, assignment }: MarkerLine<StudentEntry>,
  subject: Subject,
  scheme: Scheme,
): string | undefined {
  if (entry.kind === "marks" && mostFor(entry, scheme) === undefined) {
    return `the rubric has no ${entry.part === undefined ? "" : `part ${entry.part} in the `}test ${entry.test}`;
  }
  // Without any code, two works can look alike by chance.
  if (!isStale(entry, subject) && subject.handedIn?.paths.length !== 0) return undefined;
  if (assignment !== scheme.title) return `it was for other work, under "${assignment}"`;
  return entry.name === subject.name ? undefined : `it was for other work, by ${entry.name}`;
}

function isStale({ work }: StudentEntry, { handedIn }: Subject): boolean {
  return work !== undefined && handedIn !== undefined && work !== handedIn.digest;
}

/** What a line of a marker's file decides, under today's rubric and for today's work. */
export function standingOf(entry: StudentEntry, subject: Subject, log: MarkerLog, scheme: Scheme): Standing {
  let held: string | undefined;
  const hold = (cause: string): void => {
    held ??= cause;
  };
  const itemCalled = (id: string): Item => {
    const versions = log.items.get(id) ?? [];
    const item = log.item(id);
    if (versions.length === 0) hold(`the item "${id}" has been removed, or is in no marker's file`);
    else if (!item)
      hold(
        `markers disagree on an item (${allOf(versions.map((one) => `"${itemText(one)}" by ${one.by}`))}), so edit it`,
      );
    return { text: versions[0]?.text ?? id, marks: item?.marks ?? 0 };
  };
  const decided = decisionIn(entry, subject, scheme, itemCalled, hold);
  // New work is just what an extension is for.
  const decision = {
    note: entry.note ?? "",
    ...decided,
    isStale: entry.kind !== "extension" && isStale(entry, subject),
  };
  return { key: entry.id, by: entry.by, decision, entry, held };
}

function decisionIn(
  entry: StudentEntry,
  { handedIn, sources }: Subject,
  scheme: Scheme,
  itemCalled: (id: string) => Item,
  hold: (cause: string) => void,
): Decision & { note?: string } {
  switch (entry.kind) {
    case "marks": {
      const { test, part, outOf } = entry;
      const most = mostFor(entry, scheme) ?? 0;
      if (most !== outOf) hold(`it was marked out of ${outOf}, and the rubric now says ${most}`);
      else if ((entry.marks ?? 0) > most) hold(`${entry.marks} is more than the ${most} that there are`);
      const items = itemsIn(entry).map(itemCalled);
      const sum = sumOfMarks([entry.marks ?? outOf, ...items.map(({ marks }) => marks)]);
      return {
        kind: "marks",
        test,
        part,
        marks: Math.max(0, Math.min(outOf, sum)),
        ...(items.length > 0 && { items }),
      };
    }
    case "tick": {
      const { marks, text } = itemCalled(entry.item);
      return { kind: "change", marks, note: text };
    }
    case "comment":
      return { kind: "comment", file: entry.file, line: entry.line, source: entry.source };
    case "pin": {
      const [{ file, line, source }, { text, marks }] = [entry, itemCalled(entry.item)];
      return {
        kind: "comment",
        file,
        line,
        source,
        note: marks === 0 ? text : `${text} (${signed(marks)}, counted once)`,
      };
    }
    case "note":
      return { kind: "note", test: "" };
    case "change":
      return { kind: "change", marks: roundMarks(entry.marks) };
    case "extension":
      try {
        return { kind: "extension", dueMs: ownDueOf(entry.until, { rubric: scheme }) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        hold(error.message);
        return { kind: "extension" };
      }
    case "waiver":
      return { kind: "waiver" };
    case "file":
      if (handedIn && !handedIn.paths.includes(entry.path)) hold(`${entry.path} is no longer among the files`);
      return { kind: "file", required: entry.required, path: entry.path };
    case "fix":
      // The old code with its fix must never be graded in place of new code.
      if (sources && entry.files.some(({ path, was }) => sources[path] !== was)) hold("the fix was made to other code");
      return {
        kind: "fix",
        cost: roundMarks(entry.cost),
        files: entry.files.map(({ path, text }) => ({ path, text })),
      };
  }
}
