import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupedBy } from "../text/grouped-by.js";
import { counted } from "../text/words.js";
import type { ClassInputs } from "./class-inputs.js";
import type { Concern } from "./concerns.js";
import type { StudentResult } from "./grade-student.js";
import type { ClassList } from "./lms/roster/place-students.js";

export function rosterConcern(file: string, { works, owners, gradebook }: ClassList): Concern {
  const open = counted(works.filter((work) => !owners.has(work)).length, "submission");
  const detail = gradebook
    ? `No mark goes to the gradebook for ${open}. Check and complete the column "student" in ${file}, then grade again with --roster ${file}`
    : `To fill in a gradebook, grade again with --gradebook. ${file} then suggests whose each work is.`;
  return { kind: "no-roster", detail };
}

/** A roster in the results folder is not read as the adjustments there are, since it may be only our suggestion. */
export function unreadRoster({ out, roster }: ClassInputs): Concern[] {
  const file = join(out, "roster.csv");
  if (roster !== undefined || !existsSync(file)) return [];
  return [{ kind: "unused-roster", detail: `${file} is not read until you give it to --roster` }];
}

/** An extension or a mark that names one member may have been meant for them all. */
export function groupsThatDiffer(students: readonly StudentResult[], { gradebook }: ClassList): Concern[] {
  const inCanvas =
    gradebook?.kind === "canvas" ? ". Canvas gives all of them the last, unless it grades each alone" : "";
  return [...groupedBy(students, ({ group }) => group)].flatMap(([group, members]) => {
    const marks = members.map(({ report }) => report.score);
    if (group === undefined || new Set(marks).size === 1) return [];
    const detail = `${marks.join(", ")}. An adjustment with the id "${group}" is for the whole group${inCanvas}.`;
    return members.map(({ id, report: { name } }): Concern => ({ kind: "group-differs", id, name, detail }));
  });
}

export function namesakes({ download }: ClassList): Concern[] {
  return [...groupedBy(download.students, ({ name }) => name.toLowerCase()).values()]
    .flatMap((alike) => (alike.length > 1 ? alike : []))
    .map(({ id, name }) => ({ kind: "same-name", id, name }));
}
