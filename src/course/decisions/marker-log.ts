import { cached, groupedBy } from "../../text/maps.js";
import { compareText } from "../../text/words.js";
import type { ItemEntry, MarkerEntry, MarkerLine, StudentEntry } from "./marker-file.js";

/**
 * All markers' files as one. A decision names those that it replaces, which are the ones that its marker saw. So no
 * clock and no order of files ever decides, and two decisions that were made apart both stay, to be seen to disagree.
 */
export class MarkerLog {
  /** Each line once, however many copies of a file there are. */
  readonly lines: readonly MarkerLine[];
  /** What each item is now. There are several where markers have changed it apart. */
  readonly items: ReadonlyMap<string, readonly ItemEntry[]>;
  readonly byStudent: ReadonlyMap<string, readonly MarkerLine<StudentEntry>[]>;
  readonly #undone: ReadonlySet<string>;
  readonly #replacedBy = new Map<string, MarkerEntry[]>();
  readonly #removedApart = new Map<string, MarkerEntry[]>();

  constructor(all: readonly MarkerLine[]) {
    // Equal lines are read as one object.
    this.lines = [...new Map(all.map((line) => [line.entry, line])).values()].sort((first, second) =>
      compareText(first.entry.at, second.entry.at),
    );
    this.#undone = new Set(this.lines.flatMap(({ entry }) => (entry.kind === "undo" ? entry.of : [])));
    const done = this.lines.filter(({ entry }) => !this.isUndone(entry.id));
    for (const { entry } of done)
      for (const id of entry.replaces ?? []) cached(this.#replacedBy, id, () => []).push(entry);
    const standing = done.filter(({ entry }) => !this.#replacedBy.has(entry.id));
    for (const { entry } of standing) if (entry.kind === "removal") this.#findRivalsOf(entry);
    const items = standing.flatMap(({ entry }) => (entry.kind === "item" ? entry : []));
    this.items = groupedBy(items, ({ item }) => item);
    const decisions = standing.filter((line): line is MarkerLine<StudentEntry> => "name" in line.entry);
    this.byStudent = groupedBy(decisions, ({ entry }) => entry.student);
  }

  isUndone(id: string): boolean {
    return this.#undone.has(id);
  }

  replacementOf(id: string): MarkerEntry | undefined {
    return this.#replacedBy.get(id)?.[0];
  }

  /** The removals of what this decision was built on, of which its marker did not know. */
  removalsAgainst(id: string): readonly MarkerEntry[] {
    return this.#removedApart.get(id) ?? [];
  }

  /** Nothing where it is unknown, or where markers disagree about it. */
  item(id: string): ItemEntry | undefined {
    const [first, ...rest] = this.items.get(id) ?? [];
    return rest.every(({ text, marks }) => text.toLowerCase() === first?.text.toLowerCase() && marks === first.marks)
      ? first
      : undefined;
  }

  /** How many students have an item. */
  holdersOf(item: string): number {
    return [...this.byStudent.values()].filter((lines) => lines.some(({ entry }) => itemsIn(entry).includes(item)))
      .length;
  }

  #findRivalsOf(removal: MarkerEntry): void {
    const heirs = new Set((removal.replaces ?? []).flatMap((id) => this.#replacedBy.get(id) ?? []));
    heirs.delete(removal);
    for (const heir of heirs) {
      cached(this.#removedApart, heir.id, () => []).push(removal);
      for (const next of this.#replacedBy.get(heir.id) ?? []) heirs.add(next);
    }
  }
}

export function itemsIn(entry: MarkerEntry | undefined): readonly string[] {
  return entry?.kind === "tick" ? [entry.item] : (entry?.kind === "marks" && entry.items) || [];
}

/** The ids of the students that some lines are about. */
export function studentsIn(entries: readonly MarkerEntry[]): string[] {
  return [...new Set(entries.flatMap((entry) => ("student" in entry && entry.student) || []))];
}
