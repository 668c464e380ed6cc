import { type Decision, type NotedDecision, withNote } from "../../grader/final-report.js";
import { roundMarks, type Scheme, signed, sumOfMarks } from "../../grader/marks.js";
import type { Item } from "../../grader/report.js";
import { itemText } from "../../reports/text.js";
import { InputError } from "../../text/errors.js";
import { allOf } from "../../text/words.js";
import type { Concern } from "../concerns.js";
import { overlap, sameOutcome } from "./adjustment.js";
import type { Line, StudentEntry } from "./marker-file.js";
import { itemsIn, type MarkerLog } from "./marker-log.js";
import { mostFor, ownDueOf } from "./read-adjustments.js";

/** A row of a sheet of adjustments, for one student. */
export interface Row {
  /** It changes with the row's content, so a row that is edited after it was replaced counts again. */
  readonly key: string;
  readonly place: string;
  readonly decision: NotedDecision;
}

/** What a student's decisions are held against. What is not known yet is taken to be unchanged. */
export interface Subject {
  readonly id: string;
  readonly name: string;
  readonly rows: readonly Row[];
  /** A digest of all that was handed in, and the paths of its source files. */
  readonly handedIn?: { readonly digest: string; readonly paths: readonly string[] };
  /** A digest of each file that counts, before any fix, by its path. */
  readonly sources?: Readonly<Record<string, string>>;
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
  /** It is held only because another decision differs from it. */
  readonly isDisputed?: boolean;
}

export interface Merged {
  readonly decisions: readonly NotedDecision[];
  readonly standings: readonly Standing[];
  readonly concerns: readonly Concern[];
}

/** Brings one student's rows and every marker's decisions together. Where they disagree, none of them counts. */
export function mergeDecisions(subject: Subject, log: MarkerLog, scheme: Scheme): Merged {
  const concerns: Concern[] = [];
  const unused = (place: string, cause: string): [] => {
    concerns.push({ kind: "unused-adjustment", detail: `${place}: ${cause}` });
    return [];
  };
  const fromSheets = subject.rows.flatMap(({ key, place, decision }): Standing[] => {
    const by = log.replacementOf(key)?.by;
    return by === undefined ? [{ key, by: place, decision }] : unused(place, `${by} replaced this in the marking app`);
  });
  const lines = (log.byStudent.get(subject.id) ?? []).flatMap((line) => {
    const cause = whyNotTheirs(line, subject, scheme);
    return cause ? unused(`${line.file}:${line.line}`, cause) : [line];
  });
  const ticked = new Set(lines.flatMap(({ entry }) => itemsIn(entry)));
  const fromMarkers = lines
    .filter(({ entry }) => entry.kind !== "pin" || ticked.has(entry.item))
    .map(({ entry }) => standingOf(entry, subject, log, scheme));
  const standings = withDisputes([...fromSheets, ...fromMarkers]);
  return { decisions: decisionsIn(standings), standings, concerns: [...concerns, ...concernsOf(standings)] };
}

/** An id can come to mean another person, and a results folder can be used for the next assignment. */
function whyNotTheirs({ entry, assignment }: Line<StudentEntry>, subject: Subject, scheme: Scheme): string | undefined {
  if (entry.kind === "marks" && mostFor(entry, scheme) === undefined) {
    return `the rubric has no ${entry.part === undefined ? "" : `part ${entry.part} in the `}test ${entry.test}`;
  }
  if (!isStale(entry, subject)) return undefined;
  if (assignment !== scheme.title) return `it was for other work, under "${assignment}"`;
  return entry.name === subject.name ? undefined : `it was for other work, by ${entry.name}`;
}

function isStale({ work }: StudentEntry, { handedIn }: Subject): boolean {
  return work !== undefined && handedIn !== undefined && work !== handedIn.digest;
}

function standingOf(entry: StudentEntry, subject: Subject, log: MarkerLog, scheme: Scheme): Standing {
  let held: string | undefined;
  const hold = (cause: string): void => {
    held ??= cause;
  };
  const itemCalled = (id: string): Item => {
    const versions = log.items.get(id) ?? [];
    const item = log.item(id);
    if (versions.length === 0) hold(`the item "${id}" is in no marker's file`);
    else if (!item)
      hold(`markers disagree on an item: ${allOf(versions.map((one) => `"${itemText(one)}" by ${one.by}`))}`);
    return { text: versions[0]?.text ?? id, marks: item?.marks ?? 0 };
  };
  const decided = decisionIn(entry, subject, scheme, itemCalled, hold);
  const decision = { note: entry.note ?? "", ...decided, isStale: isStale(entry, subject) };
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
    case "pin":
    case "comment": {
      const { file, line, source } = entry;
      return {
        kind: "comment",
        file,
        line,
        source,
        ...(entry.kind === "pin" && { note: itemText(itemCalled(entry.item)) }),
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

function withDisputes(standings: readonly Standing[]): Standing[] {
  return standings.map((standing) => {
    const rivals = standings.filter(({ decision }) => overlap(decision, standing.decision));
    if (rivals.every(({ decision }) => sameOutcome(decision, standing.decision))) return standing;
    const sides = rivals.map(({ by, decision }) => (decision.kind === "marks" ? `${decision.marks} by ${by}` : by));
    return standing.held ? standing : { ...standing, held: `the decisions differ (${allOf(sides)})`, isDisputed: true };
  });
}

/** Of decisions that agree, the one that says most counts, and what the others wrote is kept as a remark. */
function decisionsIn(standings: readonly Standing[]): NotedDecision[] {
  const weight = ({ decision }: Standing): number => (decision.kind === "marks" && decision.items?.length) || 0;
  const decisions = standings.flatMap(({ decision, held }): NotedDecision[] => {
    if (held) return [{ kind: "held", about: topicOf(decision), note: "" }];
    const agreed = standings.filter((other) => !other.held && overlap(other.decision, decision));
    const best = agreed.toSorted((first, second) => weight(second) - weight(first))[0]?.decision ?? decision;
    if (best === decision) return [decision];
    const test = decision.kind === "marks" ? decision.test : "";
    return ["", best.note].includes(decision.note) ? [] : [{ kind: "note", test, note: decision.note }];
  });
  return [...new Map(decisions.map((one, index) => [one.kind === "held" ? one.about : index, one])).values()];
}

export function topicOf(decision: Decision): string {
  const topics: Partial<Record<Decision["kind"], string>> = {
    change: "the total",
    extension: "an extension",
    file: "the file that counts",
    fix: "a fix",
  };
  return decision.kind === "marks" ? `the marks for ${decision.test}` : (topics[decision.kind] ?? "a comment");
}

function concernsOf(standings: readonly Standing[]): Concern[] {
  const held = standings.flatMap(({ held, decision }) => (held ? `${topicOf(decision)}: ${held}` : []));
  const stale = standings.filter(({ entry, held, decision }) => entry && !held && decision.isStale);
  const changes = standings.flatMap(({ by, decision }) => (decision.kind === "change" ? { by, ...decision } : []));
  const listed = changes.map((one, index) => {
    const isRepeat = changes.slice(0, index).some((earlier) => overlap(earlier, one));
    return withNote(
      `${signed(one.marks)} by ${one.by}${isRepeat ? ", the same again, so counted once" : ""}`,
      one.note,
    );
  });
  return [
    ...[...new Set(held)].map((detail): Concern => ({ kind: "held", detail })),
    ...(stale.length > 0
      ? [{ kind: "stale-decision", detail: `by ${allOf([...new Set(stale.map(({ by }) => by))])}` } as const]
      : []),
    ...(new Set(changes.map(({ by }) => by)).size > 1
      ? [{ kind: "several-changes", detail: listed.join("; ") } as const]
      : []),
  ];
}
