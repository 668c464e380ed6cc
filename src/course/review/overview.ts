import { type Concern, inSections, transientConcerns } from "../concerns.js";
import { type DashboardData, dashboardData } from "../export/dashboard.js";
import type { OpenClass } from "./open-class.js";
import { type Cluster, clustersOf, type Share, sectionsOf, shareOf } from "./queue.js";

const MAX_CLUSTERS = 30;

export interface Overview {
  readonly dashboard: DashboardData;
  readonly sections: readonly string[];
  /** How many students the share has. */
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
  const transient = students.flatMap(({ report, concerns }) => transientConcerns(report, concerns));
  const concerns = inSections([...transient, ...open.record.concerns.filter(isOurs)]);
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
    open: students.filter(({ isWaiting }) => isWaiting).map(({ record }) => record.id),
    clusters: [
      ...clusters.filter(({ kind }) => kind === "question"),
      ...clusters.filter(({ kind }) => kind === "mistake").slice(0, MAX_CLUSTERS),
    ],
  };
}
