import { describe, withNote } from "../../grader/final-report.js";
import { hasScoredParts, pointsOf, roundMarks, type SchemeTest } from "../../grader/marks.js";
import type { Item, Report } from "../../grader/report.js";
import { digestOf } from "../../io/digest.js";
import { type ColouredFile, coloured } from "../../reports/colour-code.js";
import type { Membership } from "../../reports/grades-csv.js";
import { markersSections, type PageRun, type Section, sectionOf } from "../../reports/html.js";
import { itemText, marksText, totalLines } from "../../reports/text.js";
import type { SourceFile } from "../../sandbox/program.js";
import { printable, printableLine } from "../../text/printable.js";
import { capitalised, counted } from "../../text/words.js";
import { type Concern, type ConcernSection, inSections, reportConcerns } from "../concerns.js";
import type { Entry } from "../decisions/marker-file.js";
import { itemsIn } from "../decisions/marker-log.js";
import { type DashboardData, dashboardData } from "../export/dashboard.js";
import { sourcesIn, type WorkRecord } from "../export/marking-records.js";
import { actionOf, holdersOf } from "./decide.js";
import type { Marked, OpenClass } from "./open-class.js";
import { type Cluster, clustersOf, needsPerson, type Share, sectionsOf, shareOf, workOf } from "./queue.js";
import { markingOf } from "./student-steps.js";

const MAX_CLUSTERS = 30;
const MAX_COLOURED_FILES = 30;

export interface Overview {
  readonly dashboard: DashboardData;
  readonly sections: readonly string[];
  /** Of the share. */
  readonly count: number;
  readonly open: readonly string[];
  readonly clusters: readonly (Omit<Cluster, "members"> & {
    readonly first: string;
    readonly count: number;
    readonly open: number;
  })[];
}

export function overviewOf(open: OpenClass, share: Share): Overview {
  const students = shareOf(open.students, share);
  const ids = new Set(students.map(({ record }) => record.id));
  const isOurs = ({ id }: Concern): boolean => share === "" || id === undefined || ids.has(id);
  const concerns = inSections([...students.flatMap(passingConcerns), ...open.record.concerns.filter(isOurs)]);
  const memberships = new Map(students.map(({ record: { id, group, section } }) => [id, { group, section }]));
  const { scheme, pairs } = open.record;
  const clusters = clustersOf(students).map(({ members, ...cluster }) => {
    const waiting = members.filter(({ report }) =>
      report.tests.some(({ status, manual }) => status === "review" && !manual),
    );
    return {
      ...cluster,
      first: members[0]?.record.id ?? "",
      count: members.length,
      open: waiting.length,
    };
  });
  return {
    dashboard: dashboardData(
      students.map(({ report }) => report),
      scheme,
      { concerns, pairs, memberships },
    ),
    sections: sectionsOf(open.students),
    count: students.length,
    open: students.filter(needsPerson).map(({ record }) => record.id),
    clusters: [
      ...clusters.filter(({ kind }) => kind === "question"),
      ...clusters.filter(({ kind }) => kind === "mistake").slice(0, MAX_CLUSTERS),
    ],
  };
}

function passingConcerns({ report, concerns }: Marked): Concern[] {
  return [...reportConcerns(report), ...concerns].map((concern) => ({ id: report.id, name: report.name, ...concern }));
}

export interface Person {
  readonly id: string;
  readonly name: string;
}

export interface ShownItem extends Item {
  readonly id: string;
  readonly test?: string;
  readonly holders: number;
  readonly isTicked: boolean;
  /** Where markers disagree about it, what each has made it. */
  readonly versions?: readonly (Item & { readonly by: string })[];
}

export interface ShownDecision {
  readonly key: string;
  readonly kind: string;
  readonly text: string;
  readonly by: string;
  readonly at?: string;
  readonly held?: string;
  /** Making it again settles it. */
  readonly canKeep: boolean;
  readonly isStale: boolean;
}

export interface ShownTest extends Pick<SchemeTest, "id" | "title" | "points" | "manual"> {
  readonly parts: readonly { readonly id: string; readonly points: number }[];
  /** The marks that a person gave, before any items. */
  readonly given?: number;
}

/** All of the marking screen but the code and the runs, which seldom change. */
export interface StudentScreen extends Person, Membership {
  readonly assignment: string;
  readonly report: Report;
  readonly totals: readonly string[];
  readonly sections: readonly Section[];
  readonly tests: readonly ShownTest[];
  readonly items: readonly ShownItem[];
  readonly decisions: readonly ShownDecision[];
  readonly concerns: readonly ConcernSection[];
  readonly seen: readonly string[];
  /** The other members of the group. */
  readonly mates: readonly Person[];
  readonly isReadOnly: boolean;
  readonly canWaive: boolean;
  /** Why the marks are out of date. */
  readonly behind?: string;
  /** It changes when the code or the runs do. */
  readonly workKey: string;
  readonly place: {
    readonly number: number;
    readonly count: number;
    readonly open: number;
    readonly previous?: string;
    readonly next?: string;
    readonly nextOpen?: string;
  };
  readonly cluster?: {
    readonly title: string;
    readonly members: readonly (Person & Pick<Report, "score" | "status">)[];
  };
  /** The marker's latest action that still stands. */
  readonly last?: { readonly action: string; readonly text: string; readonly student?: string };
}

export interface Viewpoint {
  readonly marker: string;
  readonly share: Share;
  readonly cluster?: string;
}

export function screenOf(open: OpenClass, id: string, { marker, share, cluster: clusterId }: Viewpoint): StudentScreen {
  const student = open.student(id);
  const { record, report, standings } = student;
  const ours = shareOf(open.students, share);
  const cluster = clusterId ? clustersOf(ours).find((one) => one.id === clusterId) : undefined;
  const lasting = open.record.concerns.filter((one) => one.id === id && SHOWN_BESIDE_WORK.includes(one.kind));
  const isMisnamed =
    lasting.some(({ kind }) => kind === "misnamed") ||
    (record.isMisnamed && !!open.record.scheme.misnamedPenaltyPercent);
  const itemKeys = [...open.log.items.values()].flat().map((entry) => entry.id);
  return {
    ...personOf(student),
    section: record.section,
    group: record.group,
    assignment: open.record.scheme.title,
    report,
    totals: [...totalLines(report).slice(0, -1), scoreLine(report)],
    sections: [
      ...report.tests.filter(({ manual }) => !manual).map(sectionOf),
      ...markersSections({ ...report, comments: undefined }),
    ],
    tests: open.record.scheme.tests.map((test) => shownTest(test, student)),
    items: shownItems(open, student),
    decisions: shownDecisions(open, student),
    concerns: inSections([
      ...student.concerns.filter(({ kind }) => kind === "unused-adjustment"),
      ...(student.rerun ? [] : lasting),
    ]),
    seen: [...standings.map(({ key }) => key), ...itemKeys, ...(record.handedIn ? [record.handedIn.digest] : [])],
    mates: open.students.filter((other) => other !== student && workOf(other) === workOf(student)).map(personOf),
    isReadOnly: open.isReadOnly,
    canWaive: isMisnamed && !standings.some(({ decision }) => decision.kind === "waiver"),
    workKey: digestOf([id, record.terms, record.handedIn, record.raw]),
    place: placeOf(student, cluster?.members ?? ours, open.students),
    cluster: cluster && {
      title: cluster.title,
      members: cluster.members.map((member) => ({
        ...personOf(member),
        score: member.report.score,
        status: member.report.status,
      })),
    },
    last: lastAction(open, marker),
  };
}

const SHOWN_BESIDE_WORK: readonly Concern["kind"][] = [
  "misnamed",
  "candidates",
  "forbidden",
  "too-late",
  "late-flag",
  "draft",
  "note",
  "step-failed",
];

function scoreLine(report: Report): string {
  if (report.status === "error") return "No mark: the grader failed";
  return `Score: ${marksText(report)}${report.status === "review" ? ", not final" : ""}`;
}

function personOf({ record: { id, name } }: Marked): Person {
  return { id, name: printableLine(name) };
}

/** A student from outside the queue has a place in it too, by the order of the class. */
function placeOf(student: Marked, queue: readonly Marked[], everyone: readonly Marked[]): StudentScreen["place"] {
  const earlier = new Set(everyone.slice(0, everyone.indexOf(student)));
  const before = queue.filter((one) => earlier.has(one));
  const after = queue.filter((one) => one !== student && !earlier.has(one));
  return {
    number: queue.indexOf(student) + 1,
    count: queue.length,
    open: queue.filter(needsPerson).length,
    previous: before.at(-1)?.record.id,
    next: after[0]?.record.id,
    nextOpen: [...after, ...before].find(needsPerson)?.record.id,
  };
}

function shownTest(test: SchemeTest, student: Marked): ShownTest {
  const { id, title, points, manual } = test;
  const parts = hasScoredParts(test)
    ? test.parts.map((part) => ({ id: part.id, points: roundMarks(pointsOf(part, test)) }))
    : [];
  const { entry, decision, held } = markingOf(student, id) ?? {};
  const given = entry?.kind === "marks" ? entry.marks : decision?.kind === "marks" ? decision.marks : undefined;
  return { id, title, points, manual, parts, given: held ? undefined : given };
}

/** In the order in which they were first made, so that an item keeps its key when it is changed. */
function shownItems({ log }: OpenClass, { standings }: Marked): ShownItem[] {
  const ticked = new Set(standings.flatMap(({ entry }) => itemsIn(entry)));
  const ids = new Set(log.lines.flatMap(({ entry }) => (entry.kind === "item" ? entry.item : [])));
  return [...ids].flatMap((id) => {
    const all = log.items.get(id) ?? [];
    if (!all[0]) return [];
    const { text, marks, test } = all[0];
    const versions = log.item(id) ? undefined : all.map(({ text, marks, by }) => ({ text, marks, by }));
    return { id, text, marks, test, versions, holders: holdersOf(id, log), isTicked: ticked.has(id) };
  });
}

function shownDecisions({ record: { scheme } }: OpenClass, { standings, record }: Marked): ShownDecision[] {
  return standings.map(({ key, by, decision, entry, held, isDisputed }) => {
    const items = decision.kind === "marks" && decision.items ? ` (${decision.items.map(itemText).join(", ")})` : "";
    const text = withNote(capitalised(describe(decision, record.raw, scheme)) + items, decision.note);
    const isStale = decision.isStale ?? false;
    return { key, kind: decision.kind, text, by, at: entry?.at, held, isStale, canKeep: held ? !!isDisputed : isStale };
  });
}

function lastAction({ log }: OpenClass, marker: string): StudentScreen["last"] {
  const own = log.lines.map(({ entry }) => entry).filter(({ by, kind }) => by === marker && kind !== "undo");
  // One that another marker has built on can no longer be undone, and must not stand in the way of those before it.
  const last = own.findLast(({ id }) => !log.isUndone(id) && !log.replacementOf(id));
  if (!last) return undefined;
  const entries = own.filter((entry) => actionOf(entry) === actionOf(last));
  const students = [...new Set(entries.flatMap((entry) => ("student" in entry && entry.student) || []))];
  const whom = students.length > 1 ? counted(students.length, "student") : students[0];
  const what = UNDONE[entries.findLast(({ kind }) => kind !== "removal")?.kind ?? "removal"];
  return { action: actionOf(last), text: printableLine(whom ? `${what} for ${whom}` : what), student: students[0] };
}

const UNDONE: Record<Entry["kind"], string> = {
  marks: "the marks",
  tick: "the item",
  pin: "the pinned item",
  comment: "the comment",
  note: "the remark",
  change: "the change to the total",
  extension: "the extension",
  waiver: "the waiver",
  file: "the choice of file",
  fix: "the fix",
  item: "the edit of an item",
  removal: "the removal",
  undo: "the undoing",
};

export interface WorkScreen {
  /** Those that count, with any fix, and then the others that were handed in. */
  readonly files: readonly ColouredFile[];
  /** What a fix starts from, letter for letter. */
  readonly originals: readonly SourceFile[];
  readonly fix?: { readonly files: readonly SourceFile[]; readonly cost: number; readonly note: string };
  readonly required: WorkRecord["required"];
  /** Files that were handed in and cannot be shown. */
  readonly unshown: readonly string[];
  /** By test id. */
  readonly runs: readonly (readonly [string, PageRun])[];
}

/** Nothing where a file of the student's is missing from the results. */
export function workScreenOf(open: OpenClass, id: string): WorkScreen | undefined {
  const { rerun, decisions, record } = open.student(id);
  const work = open.isReadOnly ? open.reader.finishedWork(id) : (rerun?.work ?? open.reader.workRecord(id));
  if (!work) return undefined;
  const page = open.isReadOnly ? undefined : (rerun?.page ?? open.reader.replays(id));
  const fix = record.raw.fix && decisions.find((one) => one.kind === "fix");
  const originals = sourcesIn(work);
  const counting = new Set([...originals, ...work.required].map(({ path }) => path));
  const rest = (work.contents?.files ?? []).filter(({ path }) => !counting.has(path));
  const files = [
    ...originals.map((file) => fix?.files.find(({ path }) => path === file.path) ?? file),
    ...rest.flatMap(({ path, text }) => (text === undefined ? [] : { path, text })),
  ].map(({ path, text }) => ({ path: printableLine(path), text: printable(text) }));
  return {
    files: files.map((file, index) => (index < MAX_COLOURED_FILES ? coloured(file) : { ...file, colours: {} })),
    originals,
    fix,
    required: work.required,
    unshown: rest.flatMap(({ path, text }) => (text === undefined ? printableLine(path) : [])),
    runs: (page?.sections ?? []).flatMap(({ id, run }) => (run ? [[id, run] as const] : [])),
  };
}
