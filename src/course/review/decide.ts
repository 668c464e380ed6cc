import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { roundMarks } from "../../grader/marks.js";
import { digestOf } from "../../io/digest.js";
import { waitForFolder } from "../../io/folder-lock.js";
import { itemText } from "../../reports/text.js";
import { InputError } from "../../text/errors.js";
import { counted, inPlainLetters } from "../../text/words.js";
import { addToMarkerFile, type MarkerEntry } from "../decisions/marker-file.js";
import { MARKING, markerFileOf } from "../decisions/marker-folder.js";
import { itemsIn, type MarkerLog, studentsIn } from "../decisions/marker-log.js";
import type { Action, Step } from "./action.js";
import type { OpenClass } from "./open-class.js";
import { type Draft, draftsFor, Seen } from "./student-steps.js";
import { undoing } from "./undo.js";

export interface Saved {
  /** The ids of the new lines. */
  readonly ids: readonly string[];
  /** How many students they are about, and of how many they replace a decision. */
  readonly students: number;
  readonly overruled: number;
}

/** Saves an action in the marker's file. A refusal is an `InputError`. */
export async function decide(action: Action, open: OpenClass, marker: string): Promise<Saved> {
  if (open.isReadOnly) throw new InputError(open.regradeAdvice);
  // Another app may be saving to the same file.
  const lock = await waitForFolder(join(open.out, MARKING), true);
  try {
    open.refresh();
    if (open.fault) throw new InputError(open.fault);
    const students = [...new Set(action.students)].map((id) => open.student(id));
    const seen = new Seen(action.seen, students);
    const drafts = action.steps.flatMap((step): Draft[] => {
      if (step.do === "undo") return [undoing(step.action, open.log)];
      if (step.do === "item" || step.do === "remove-item") return [itemDraft(step, open, seen)];
      return students.flatMap((student) => draftsFor(step, student, open, seen));
    });
    const [prefix, at] = [randomBytes(5).toString("hex"), new Date().toISOString()];
    const entries = drafts.map(
      (draft, index): MarkerEntry => ({ at, by: marker, ...draft, id: `${prefix}-${index + 1}` }),
    );
    const file = markerFileOf(open.out, marker);
    if (entries.length > 0)
      addToMarkerFile(file, open.record.scheme.title, [...borrowedItems(entries, open, file), ...entries]);
    // A tick builds on the marks that it replaces.
    const overruling = action.steps.some((step) => step.do === "tick")
      ? []
      : entries.filter(({ replaces }) => replaces);
    return {
      ids: entries.map(({ id }) => id),
      students: studentsIn(entries).length,
      overruled: studentsIn(overruling).length,
    };
  } finally {
    lock.release();
    open.refresh();
  }
}

/** The lines that made another marker's item are copied along, so that each file can be read without the others. */
function borrowedItems(entries: readonly MarkerEntry[], open: OpenClass, file: string): MarkerEntry[] {
  const used = new Set(entries.flatMap(itemsIn));
  const all = open.log.lines.map(({ entry }) => entry);
  const story = all.filter(
    (entry) => (entry.kind === "item" || entry.kind === "removal") && used.has(entry.item ?? ""),
  );
  const undone = all.filter((entry) => entry.kind === "undo" && story.some(({ id }) => entry.of.includes(id)));
  const own = new Set(story.some(({ by }) => by !== entries[0]?.by) ? open.entriesIn(file) : all);
  return [...story, ...undone].filter((entry) => !own.has(entry));
}

function refuseIfInUse(item: string, log: MarkerLog): void {
  const holders = log.holdersOf(item);
  if (holders > 0)
    throw new InputError(
      `This item is ticked for ${counted(holders, "student")}. Untick it first, or make it worth 0.`,
    );
}

function itemDraft(step: Extract<Step, { do: "item" | "remove-item" }>, { log, record }: OpenClass, seen: Seen): Draft {
  const versions = log.items.get(step.item ?? "") ?? [];
  if (step.item !== undefined && versions.length === 0) throw new InputError("That item has been removed.");
  const unseen = versions.find(({ id }) => !seen.has(id));
  if (unseen) throw new InputError(`${unseen.by} has just made this item "${itemText(unseen)}". Look at it again.`);
  const replaces = versions.length > 0 ? versions.map(({ id }) => id) : undefined;
  if (step.do === "remove-item") {
    refuseIfInUse(step.item, log);
    return { kind: "removal", item: step.item, replaces };
  }
  const [text, test] = [step.text.replace(/\s+/g, " "), versions[0] ? versions[0].test : step.test];
  if (test !== undefined && !record.scheme.tests.some(({ id, manual }) => id === test && manual)) {
    throw new InputError(`An item belongs to a manual test or to the total, and ${test} is neither.`);
  }
  const twin = [...log.items.values()]
    .flat()
    .find((one) => one.item !== step.item && one.test === test && one.text.toLowerCase() === text.toLowerCase());
  if (twin) throw new InputError(`There is an item "${itemText(twin)}" already.`);
  return {
    kind: "item",
    item: step.item ?? newItemId(text, test, log),
    text,
    marks: roundMarks(step.marks),
    test,
    replaces,
  };
}

/** It follows from the words, so that two markers who write the same item have one item. */
function newItemId(text: string, test: string | undefined, log: MarkerLog): string {
  const words = inPlainLetters(text).match(/[a-z0-9]+/g) ?? [];
  for (let attempt = 0; ; attempt++) {
    const id = [...words.slice(0, 3), digestOf([text.toLowerCase(), test, attempt]).slice(0, 6)].join("-");
    if (!log.items.has(id)) return id;
  }
}
