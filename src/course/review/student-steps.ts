import type { NotedDecision } from "../../grader/final-report.js";
import { mostFor, resultAt, roundMarks } from "../../grader/marks.js";
import { InputError } from "../../text/errors.js";
import { capitalised } from "../../text/words.js";
import { overlap, sameOutcome } from "../decisions/adjustment.js";
import type { MarkerEntry, StudentEntry } from "../decisions/marker-file.js";
import { itemsIn } from "../decisions/marker-log.js";
import { checkedMarks, topicOf } from "../decisions/merge.js";
import { DATE_ORDER_ADVICE, lengthOf, ownDueOf } from "../decisions/read-adjustments.js";
import type { Standing } from "../decisions/standing.js";
import type { Step } from "./action.js";
import type { Marked, OpenClass } from "./open-class.js";

type Without<Union, Keys extends string> = Union extends unknown ? Omit<Union, Keys> : never;
/** A line of a marker's file, before it is signed. */
export type Draft = Without<MarkerEntry, "id" | "at" | "by">;
type Ruling = Without<StudentEntry, "id" | "at" | "by" | "student" | "name" | "work">;
type StudentStep = Exclude<Step, { do: "item" | "remove-item" | "undo" }>;

/** What the marker had on the screen. The same decision for another member of the group counts as seen too. */
export class Seen {
  readonly #keys: ReadonlySet<string>;
  readonly standings: readonly Standing[];

  constructor(keys: readonly string[], students: readonly Marked[]) {
    this.#keys = new Set(keys);
    this.standings = students.flatMap(({ standings }) => standings.filter(({ key }) => this.has(key)));
  }

  has(key: string): boolean {
    return this.#keys.has(key);
  }

  knows({ key, decision }: Standing): boolean {
    return this.has(key) || this.standings.some((one) => isSame(one.decision, decision));
  }
}

function isSame(first: NotedDecision, second: NotedDecision): boolean {
  return overlap(first, second) && sameOutcome(first, second);
}

/** The lines that one step adds for one student. */
export function draftsFor(step: StudentStep, student: Marked, open: OpenClass, seen: Seen): Draft[] {
  const { id, name, handedIn, raw } = student.record;
  if (handedIn && !seen.has(handedIn.digest))
    throw new InputError(`The work of ${name} has changed. Look at it again.`);
  return new Steps(student, open, seen).take(step).map((ruling): Draft => {
    // Whoever replaces a decision has also answered the removals that stood against it.
    const keys = (ruling.replaces ?? []).flatMap((key) => [key, ...open.log.removalsAgainst(key).map((one) => one.id)]);
    const replaces = keys.length > 0 ? [...new Set(keys)] : undefined;
    if (ruling.kind === "removal") return { student: id, kind: "removal", replaces };
    const was = ruling.kind === "marks" && { was: checkedMarks(raw, ruling) };
    return { student: id, name, ...ruling, ...was, note: ruling.note || undefined, work: handedIn?.digest, replaces };
  });
}

type RulingOrRemoval = Ruling | { readonly kind: "removal"; readonly replaces: string[] };

class Steps {
  readonly #student: Marked;
  readonly #open: OpenClass;
  readonly #seen: Seen;

  constructor(student: Marked, open: OpenClass, seen: Seen) {
    this.#student = student;
    this.#open = open;
    this.#seen = seen;
  }

  take(step: StudentStep): RulingOrRemoval[] {
    const { record } = this.#student;
    switch (step.do) {
      case "marks":
        return step.ifOpen && !this.#isOpen(step) ? [] : [this.#marks(step)];
      case "tick":
        return this.#tick(step.item, step.isOn);
      case "pin": {
        const { item, file, line, source } = step;
        return [...this.#tick(item, true), { kind: "pin", item, file, line, source }];
      }
      case "comment": {
        const { file, line, source, note } = step;
        return [{ kind: "comment", file, line, source, note }];
      }
      case "note":
        return [{ kind: "note", note: step.note }];
      case "change": {
        const change = { kind: "change", marks: roundMarks(step.marks), note: step.note ?? "" } as const;
        if (!this.#student.standings.some(({ decision }) => overlap(decision, change))) return [change];
        throw new InputError(`${record.name} has this change already. To make it twice, give another reason.`);
      }
      case "extension": {
        const dueMs = this.#dueOf(step.until);
        // A length follows the rubric's due date. A date is kept in a form that every machine reads alike.
        const until = lengthOf(step.until) || dueMs === undefined ? step.until : dateText(dueMs);
        return [
          { kind: "extension", until, note: step.note, replaces: this.#rivalsOf({ kind: "extension", note: "" }) },
        ];
      }
      case "waiver":
        return [{ kind: "waiver", note: step.note, replaces: this.#rivalsOf({ kind: "waiver", note: "" }) }];
      case "file": {
        const file = { kind: "file", required: step.required, path: step.path } as const;
        const required = this.#open.reader.workRecord(record.id)?.required.find(({ name }) => name === step.required);
        if (!required?.pickable.includes(step.path))
          throw new InputError(`${step.path} cannot be graded as ${step.required}.`);
        return [{ ...file, replaces: this.#rivalsOf({ ...file, note: "" }) }];
      }
      case "fix": {
        if (!this.#seen.has(record.terms)) {
          throw new InputError(
            `Another decision on the files of ${record.name} has been made since. Close this, and look again.`,
          );
        }
        const files = step.files.map(({ path, text }) => {
          const was = record.sources?.[path];
          if (typeof was !== "string") throw new InputError(`${path} is not among the files that count.`);
          return { path, was, text };
        });
        const fix = { kind: "fix", cost: roundMarks(step.cost), note: step.note ?? "", files } as const;
        return [{ ...fix, replaces: this.#rivalsOf(fix) }];
      }
      case "remove":
        return this.#like(step.key).map(({ key }) => ({ kind: "removal", replaces: [key] }));
      case "keep":
        return this.#like(step.key)
          .slice(0, 1)
          .map((standing) => this.#again(standing));
    }
  }

  #isOpen({ test, part }: Extract<Step, { do: "marks" }>): boolean {
    const { report, standings } = this.#student;
    const isWaiting = resultAt(report, { test, part })?.status === "review";
    return (
      isWaiting &&
      !standings.some(({ decision }) => overlap(decision, { kind: "marks", test, part, marks: 0, note: "" }))
    );
  }

  #dueOf(until: string): number | undefined {
    try {
      return ownDueOf(until, { rubric: this.#open.record.scheme, dateOrder: this.#open.inputs.dateOrder });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const cause = capitalised(error.message.replace(DATE_ORDER_ADVICE, "")).replace(/\.$/, "");
      throw new InputError(`${cause}. An extension is a length such as 2 days, or a date such as 2015-03-11 18:00.`);
    }
  }

  #marks({ test, part, marks, note }: Extract<Step, { do: "marks" }>): Ruling {
    const outOf = mostFor({ test, part }, this.#open.record.scheme);
    if (outOf === undefined) throw new InputError(`The rubric has no ${part ?? test}.`);
    if (marks < 0 || roundMarks(marks) > outOf)
      throw new InputError(`The marks for ${part ?? test} must be from 0 to ${outOf}.`);
    const given = { kind: "marks", test, part, marks: roundMarks(marks) } as const;
    const before = markingOf(this.#student, test);
    // New marks that settle a dispute take neither side's items.
    const items = before?.isDisputed || part ? [] : itemsIn(before?.entry).filter((id) => this.#open.log.items.has(id));
    const kept = { items: items.length > 0 ? items : undefined, note: note ?? (part ? "" : before?.decision.note) };
    return { ...given, outOf, ...kept, replaces: this.#rivalsOf({ ...given, note: "" }) };
  }

  /** It builds on what stands now, so that two tabs that tick different items keep both. */
  #tick(id: string, isOn: boolean): RulingOrRemoval[] {
    const { standings, record } = this.#student;
    const [item] = this.#open.log.items.get(id) ?? [];
    if (!item) throw new InputError("That item has been removed.");
    const holding = standings.filter(({ entry }) => itemsIn(entry).includes(id));
    if (holding.length > 0 === isOn) return [];
    const pins = standings.filter(({ entry }) => entry?.kind === "pin" && entry.item === id);
    const removal = (gone: readonly Standing[]): RulingOrRemoval[] =>
      gone.length > 0 ? [{ kind: "removal", replaces: keysOf(gone) }] : [];
    const { test } = item;
    if (test === undefined) return isOn ? [{ kind: "tick", item: id }] : removal([...holding, ...pins]);
    const all = standings.filter(({ decision }) => decision.kind === "marks" && decision.test === test);
    const before = markingOf(this.#student, test);
    const outOf = mostFor({ test }, this.#open.record.scheme) ?? 0;
    const { entry, decision } = before ?? {};
    if (all.some(({ isDisputed }) => isDisputed) || (entry?.kind === "marks" && entry.outOf !== outOf)) {
      throw new InputError(`The marks of ${record.name} for ${test} need another look. Settle that first.`);
    }
    const marks = marksBeforeItems(before);
    const items = [...itemsIn(entry).filter((other) => other !== id), ...(isOn ? [id] : [])];
    // With its last item gone, the test is unmarked again, and not worth full marks.
    if (items.length === 0 && marks === undefined) return removal([...all, ...pins]);
    return [
      { kind: "marks", test, marks, outOf, items, note: decision?.note, replaces: keysOf(all) },
      ...removal(pins),
    ];
  }

  #again({ key, entry, decision }: Standing): Ruling {
    const replaces = [...new Set([key, ...this.#rivalsOf(decision)])];
    const { note } = decision;
    if (entry) {
      const { id: _id, at: _at, by: _by, student: _student, name: _name, work: _work, ...ruling } = entry;
      return { ...ruling, replaces };
    }
    if (decision.kind === "marks") {
      const { test, part, marks } = decision;
      return {
        kind: "marks",
        test,
        part,
        marks,
        outOf: mostFor(decision, this.#open.record.scheme) ?? 0,
        note,
        replaces,
      };
    }
    if (decision.kind === "change") return { kind: "change", marks: decision.marks, note, replaces };
    if (decision.kind === "note") return { kind: "note", note, replaces };
    if (decision.kind !== "extension") throw new InputError("Confirm this one in its sheet, with the new fingerprint.");
    // Without a due date in the rubric, any length only lifts the late flag.
    return {
      kind: "extension",
      until: decision.dueMs === undefined ? "1 day" : dateText(decision.dueMs),
      note,
      replaces,
    };
  }

  /** This student's decisions that are the one with that key, which may be another member's. */
  #like(key: string): Standing[] {
    const own = this.#student.standings.filter((one) => one.key === key);
    const shown = this.#seen.standings.find((one) => one.key === key);
    if (!shown) throw new InputError("That decision has just been changed. Look at it again.");
    return own.length > 0
      ? own
      : this.#student.standings.filter(({ decision }) => isSame(decision, shown.decision)).slice(0, 1);
  }

  /** The keys of the decisions that a new one replaces. */
  #rivalsOf(decision: NotedDecision): string[] {
    const rivals = this.#student.standings.filter((one) => overlap(one.decision, decision));
    const unseen = rivals.find((one) => !this.#seen.knows(one));
    const { name } = this.#student.record;
    if (unseen) {
      throw new InputError(
        `${name} has a decision on ${topicOf(decision)}, by ${unseen.by}, that you have not seen. Look at that student, and then decide again.`,
      );
    }
    const whole = rivals.find((one) => one.decision.kind === "marks" && !one.decision.part);
    if (whole && decision.kind === "marks" && decision.part && !whole.held) {
      throw new InputError(`${name} has marks for ${decision.test} as a whole. Remove those first.`);
    }
    return keysOf(rivals);
  }
}

/** The decision that gives a whole test its marks. Of several, it is the one with items. */
export function markingOf({ standings }: Marked, test: string): Standing | undefined {
  return standings
    .filter(({ decision }) => decision.kind === "marks" && decision.test === test && !decision.part)
    .sort((first, second) => itemsIn(second.entry).length - itemsIn(first.entry).length)[0];
}

export function marksBeforeItems(standing: Standing | undefined): number | undefined {
  const given = standing?.entry ?? standing?.decision;
  return given?.kind === "marks" ? given.marks : undefined;
}

function keysOf(standings: readonly Standing[]): string[] {
  return standings.map(({ key }) => key);
}

function dateText(ms: number): string {
  return new Date(ms).toISOString().replace(".000", "");
}
