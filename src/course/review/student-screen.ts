import { describeDecision, withNote } from "../../grader/final-report.js";
import { hasScoredParts, pointsOf, roundMarks, type SchemeTest } from "../../grader/marks.js";
import type { Item, Report } from "../../grader/report.js";
import type { Membership } from "../../reports/grades-csv.js";
import { markersSections, type Section, sectionOf } from "../../reports/page-data.js";
import { itemText, marksText, totalLines } from "../../reports/text.js";
import { printableLine } from "../../text/printable.js";
import { capitalised } from "../../text/words.js";
import { type Concern, type ConcernSection, inSections } from "../concerns.js";
import { itemsIn } from "../decisions/marker-log.js";
import type { Marked, OpenClass } from "./open-class.js";
import { clustersOf, type Share, shareOf, teamOf } from "./queue.js";
import { markingOf, marksBeforeItems } from "./student-steps.js";
import { lastAction, type Undoable } from "./undo.js";
import { workKeyOf } from "./work-screen.js";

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
  /** It has marks that do not count until they are settled. */
  readonly isHeld: boolean;
}

/** All of the marking screen but the code and the runs, which seldom change. */
export interface StudentScreen extends Person, Membership {
  /** The class's revision when this screen was made. */
  readonly revision: number;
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
  /** The key of the `WorkScreen` that goes with it. */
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
  readonly last?: Undoable;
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
    revision: open.revision,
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
    seen: [
      ...standings.map(({ key }) => key),
      ...itemKeys,
      record.terms,
      ...(record.handedIn ? [record.handedIn.digest] : []),
    ],
    mates: open.students.filter((other) => other !== student && teamOf(other) === teamOf(student)).map(personOf),
    isReadOnly: open.isReadOnly,
    canWaive: isMisnamed && !standings.some(({ decision }) => decision.kind === "waiver"),
    workKey: workKeyOf(record),
    place: placeOf(student, cluster?.members ?? ours, open.students),
    cluster: cluster && {
      title: cluster.title,
      members: cluster.members.map((member) => ({
        ...personOf(member),
        score: member.report.score,
        status: member.report.status,
      })),
    },
    last: lastAction(open.log, marker),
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
    open: queue.filter(({ isWaiting }) => isWaiting).length,
    previous: before.at(-1)?.record.id,
    next: after[0]?.record.id,
    nextOpen: [...after, ...before].find(({ isWaiting }) => isWaiting)?.record.id,
  };
}

function shownTest(test: SchemeTest, student: Marked): ShownTest {
  const { id, title, points, manual } = test;
  const parts = hasScoredParts(test)
    ? test.parts.map((part) => ({ id: part.id, points: roundMarks(pointsOf(part, test)) }))
    : [];
  const marking = markingOf(student, id);
  const isHeld = marking?.held !== undefined;
  return { id, title, points, manual, parts, isHeld, given: isHeld ? undefined : marksBeforeItems(marking) };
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
    return { id, text, marks, test, versions, holders: log.holdersOf(id), isTicked: ticked.has(id) };
  });
}

function shownDecisions({ record: { scheme }, log }: OpenClass, { standings, record }: Marked): ShownDecision[] {
  return standings.map(({ key, by, decision, entry, held, canKeep = false }) => {
    const items = (decision.kind === "marks" && decision.items) || [];
    const reasons = items.length > 0 ? ` (${items.map(itemText).join(", ")})` : "";
    // While an item's worth is in dispute, there is no figure to give.
    const hasWorth = (entry?.kind === "pin" ? [entry.item] : itemsIn(entry)).every((item) => log.item(item));
    const text = hasWorth
      ? withNote(capitalised(describeDecision(decision, record.raw, scheme)) + reasons, decision.note)
      : withNote(
          entry?.kind === "pin" ? "Pinned" : "Ticked",
          items.map((item) => item.text).join(", ") || decision.note,
        );
    const isStale = decision.isStale ?? false;
    return { key, text, by, at: entry?.at, held, isStale, canKeep: held ? canKeep : isStale };
  });
}
