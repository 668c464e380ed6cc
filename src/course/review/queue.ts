import type { Report } from "../../grader/report.js";
import { digestOf } from "../../io/digest.js";
import { InputError } from "../../text/errors.js";
import { cached } from "../../text/maps.js";
import { shortened } from "../../text/words.js";
import { firstCause, reportConcerns } from "../concerns.js";
import type { Marked } from "./open-class.js";

/** Part of a class: "2/3" is the second of three shares, and "section:Lab 1" a section. Nothing is everyone. */
export type Share = string;

export function shareOf(students: readonly Marked[], share: Share): readonly Marked[] {
  if (share === "") return students;
  if (share.startsWith("section:")) {
    const wanted = share.slice("section:".length);
    const sections = sectionsOf(students);
    const section =
      sections.find((one) => one === wanted) ?? sections.find((one) => one.toLowerCase() === wanted.toLowerCase());
    if (section !== undefined) return students.filter(({ record }) => record.section === section);
    const known =
      sections.length > 0
        ? `The sections are: ${sections.join(", ")}.`
        : "Sections come from the --gradebook of grade.";
    throw new InputError(`nobody is in the section "${wanted}". ${known}`);
  }
  const [own = 0, all = 0] = /^(\d{1,3})\/(\d{1,3})$/.exec(share)?.slice(1).map(Number) ?? [];
  if (own < 1 || own > all)
    throw new InputError(`a share is written as 2/3, for the second of three, and not as "${share}"`);
  // The works are dealt out like cards, so that shares are equal and a group has one marker.
  const turns = new Map<string, number>();
  return students.filter((student) => cached(turns, teamOf(student), () => turns.size) % all === own - 1);
}

export function sectionsOf(students: readonly Marked[]): string[] {
  return [...new Set(students.flatMap(({ record }) => record.section ?? []))].sort();
}

/** A key that the members of a group share, and that a lone student has alone. */
export function teamOf({ record: { id, group } }: Marked): string {
  return group === undefined ? `student ${id}` : `group ${group}`;
}

/** Students with the same open question, or the same first mistake. */
export interface Cluster {
  readonly id: string;
  readonly kind: "question" | "mistake";
  readonly title: string;
  readonly members: readonly Marked[];
}

type Label = Omit<Cluster, "members">;
const labels = new WeakMap<Report, readonly Label[]>();

/** They go by what the checks gave, so that deciding for a student does not take them out. */
export function clustersOf(students: readonly Marked[]): Cluster[] {
  const clusters = new Map<string, Label & { members: Marked[] }>();
  for (const student of students) {
    for (const label of cached(labels, student.record.raw, () => labelsOf(student.record.raw))) {
      cached(clusters, label.id, () => ({ ...label, members: [] })).members.push(student);
    }
  }
  return [...clusters.values()]
    .filter(({ members }) => new Set(members.map(teamOf)).size > 1)
    .sort((first, second) => second.members.length - first.members.length);
}

function labelsOf(raw: Report): Label[] {
  const cause = raw.fix?.findingBefore ?? firstCause(raw)?.finding;
  const questions = reportConcerns(raw).filter(({ kind }) => kind === "review" || kind === "our-limit");
  const label = (kind: Cluster["kind"], text: string): Label => {
    const title = shortened(text.replace(/\s+/g, " "), 200);
    // The same mistake shows at another move or line in each program.
    return { id: digestOf([kind, text.replace(/\b\d+\b/g, "0")]).slice(0, 10), kind, title };
  };
  return [
    ...questions.map(({ detail = "" }) => label("question", detail)),
    ...(cause ? [label("mistake", cause.message)] : []),
  ];
}
