import { InputError } from "../../text/errors.js";
import { groupedBy } from "../../text/maps.js";
import { printableLine } from "../../text/printable.js";
import { counted } from "../../text/words.js";
import type { MarkerEntry } from "../decisions/marker-file.js";
import { type MarkerLog, studentsIn } from "../decisions/marker-log.js";
import type { Draft } from "./student-steps.js";

export interface Undoable {
  readonly action: string;
  readonly text: string;
  readonly student?: string;
}

const UNDONE: Record<Exclude<MarkerEntry["kind"], "marks">, string> = {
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

/** The marker's latest action that can be undone. One that another marker has built on is passed over. */
export function lastAction(log: MarkerLog, marker: string): Undoable | undefined {
  const own = log.lines.map(({ entry }) => entry).filter(({ by, kind }) => by === marker && kind !== "undo");
  const [action, entries] = [...groupedBy(own, actionOf)].findLast(([, entries]) => !whyNotUndone(entries, log)) ?? [];
  if (action === undefined || !entries) return undefined;
  const students = studentsIn(entries);
  const name = entries.find((entry) => "name" in entry)?.name ?? students[0];
  const whom = students.length > 1 ? counted(students.length, "student") : name;
  const main = entries.findLast(({ kind }) => kind !== "removal");
  const what = main?.kind === "marks" ? `the marks in ${main.test}` : UNDONE[main?.kind ?? "removal"];
  return { action, text: printableLine(whom ? `${what} for ${whom}` : what), student: students[0] };
}

export function undoing(action: string, log: MarkerLog): Draft {
  const entries = log.lines
    .map(({ entry }) => entry)
    .filter((entry) => actionOf(entry) === action && entry.kind !== "undo");
  const obstacle = whyNotUndone(entries, log);
  if (obstacle) throw new InputError(`That cannot be undone, since ${obstacle}.`);
  return { kind: "undo", of: entries.map(({ id }) => id) };
}

function actionOf({ id }: MarkerEntry): string {
  return id.replace(/-\d+$/, "");
}

function whyNotUndone(entries: readonly MarkerEntry[], log: MarkerLog): string | undefined {
  if (entries.every(({ id }) => log.isUndone(id))) return "it has been undone already";
  const [later] = entries.flatMap(({ id }) => log.replacementOf(id) ?? []);
  if (later) return `${later.by} has changed it again`;
  const isInUse = entries.some((entry) => entry.kind === "item" && !entry.replaces && log.holdersOf(entry.item) > 0);
  return isInUse ? "its item is in use" : undefined;
}
