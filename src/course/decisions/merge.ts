import { type Decision, type NotedDecision, withNote } from "../../grader/final-report.js";
import { resultAt, type Scheme, signed } from "../../grader/marks.js";
import type { Report } from "../../grader/report.js";
import { allOf } from "../../text/words.js";
import type { Concern } from "../concerns.js";
import { overlap, sameOutcome } from "./adjustment.js";
import { itemsIn, type MarkerLog } from "./marker-log.js";
import { type Standing, type Subject, standingOf, whyNotTheirs } from "./standing.js";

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
  const standings = withOvertakenMarks(withDisputes([...fromSheets, ...fromMarkers], log), subject);
  for (const title of new Set(lines.map(({ assignment }) => assignment))) {
    const detail = `Decisions that were made under "${title}" count here, since the work is the same.`;
    if (title !== scheme.title) concerns.push({ kind: "note", detail });
  }
  return { decisions: decisionsIn(standings), standings, concerns: [...concerns, ...concernsOf(standings)] };
}

function withDisputes(standings: readonly Standing[], log: MarkerLog): Standing[] {
  const sideOf = ({ by, decision }: Standing): string => {
    if (decision.kind !== "marks") return by;
    return `${decision.marks}${decision.items ? ` for ${allOf(decision.items.map(({ text }) => `"${text}"`))}` : ""} by ${by}`;
  };
  return standings.map((standing) => {
    const rivals = standings.filter(({ decision }) => overlap(decision, standing.decision));
    const removals = log.removalsAgainst(standing.key).map(({ by }) => `removed by ${by}`);
    const isAgreed = rivals.every((one) => rivals.every((other) => sameOutcome(one.decision, other.decision)));
    if (isAgreed && removals.length === 0) return standing;
    const held = standing.held ?? `the decisions differ (${allOf([...rivals.map(sideOf), ...removals])})`;
    return { ...standing, held, isDisputed: true, canKeep: !standing.held };
  });
}

/** Marks that were given as a raise must not turn into a cut, when a fix or new work earns more by itself. */
function withOvertakenMarks(standings: readonly Standing[], { raw }: Subject): Standing[] {
  const isOtherCode = standings.some(
    ({ decision: { kind } }) => kind === "fix" || kind === "file" || kind === "waiver",
  );
  return standings.map((standing) => {
    const { decision, entry, held } = standing;
    if (held || decision.kind !== "marks") return standing;
    // A sheet does not say what the checks gave when its row was written.
    const was = entry?.kind === "marks" ? entry.was : isOtherCode ? 0 : undefined;
    if (!raw || was === undefined || !isOvertaken(decision, was, raw)) return standing;
    const now = checkedMarks(raw, decision);
    return { ...standing, held: `${decision.marks} was given, but the checks now give ${now}`, canKeep: true };
  });
}

/** Nothing for a manual test, which no check marks. */
export function checkedMarks(raw: Report, at: { test: string; part?: string }): number | undefined {
  const test = raw.tests.find(({ id }) => id === at.test);
  return !test || test.manual ? undefined : (resultAt(raw, at)?.score ?? 0);
}

/** Whether the checks now give more than a person did, and more than the `was` that they gave then. */
export function isOvertaken(decision: Extract<Decision, { kind: "marks" }>, was: number, raw: Report): boolean {
  return (checkedMarks(raw, decision) ?? 0) > Math.max(was, decision.marks);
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
    return ["", best.note.toLowerCase()].includes(decision.note.toLowerCase()) || decision.kind === "change"
      ? []
      : [{ kind: "note", test, note: decision.note }];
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
