import { look } from "./clock.js";
import { lacking } from "./forbidden.js";

interface Entry {
  readonly name: string;
  readonly entryType: "mark" | "measure";
  readonly startTime: number;
  readonly duration: number;
}

let entries: Entry[] = [];

/** Node's `performance`, on our clock. */
export const performance = {
  now: look,
  timeOrigin: 0,
  mark: (name: string): Entry => add({ name, entryType: "mark", startTime: look(), duration: 0 }),
  measure(name: string, from?: string | { start?: string | number; end?: string | number }, to?: string): Entry {
    const { start = 0, end = look() } = typeof from === "object" ? from : { start: from, end: to };
    return add({ name, entryType: "measure", startTime: timeOf(start), duration: timeOf(end) - timeOf(start) });
  },
  getEntries: (): Entry[] => [...entries],
  getEntriesByName: (wanted: string): Entry[] => entries.filter(({ name }) => name === wanted),
  getEntriesByType: (wanted: string): Entry[] => entries.filter(({ entryType }) => entryType === wanted),
  clearMarks: (name?: string): void => clear("mark", name),
  clearMeasures: (name?: string): void => clear("measure", name),
  timerify: (timed: unknown): unknown => timed,
  ...lacking(
    "performance",
    "addEventListener clearResourceTimings eventLoopUtilization nodeTiming removeEventListener",
  ),
};

function add(entry: Entry): Entry {
  entries.push(entry);
  return entry;
}

function timeOf(mark: string | number): number {
  return typeof mark === "number" ? mark : (entries.findLast(({ name }) => name === mark)?.startTime ?? 0);
}

function clear(type: Entry["entryType"], wanted: string | undefined): void {
  entries = entries.filter(({ entryType, name }) => entryType !== type || (wanted ?? name) !== name);
}
