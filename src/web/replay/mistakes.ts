import type { Finding } from "../../grader/report.js";
import { type Direction, directionsFrom, type Position } from "../../maze-api/position.js";
import { cellsAlong } from "../../maze-api/route.js";
import { momentOfMistake, type Timeline } from "../../maze-api/timeline.js";
import type { Site } from "../../maze-api/trace.js";

/** A moment of a run that a finding is about. */
export interface Mistake {
  /** The index of the moment in the timeline. */
  readonly index: number;
  readonly blamed?: Site;
  /** The cells of a shortest way on, or none. */
  readonly shortestWay: readonly Position[];
}

/** The first finding's moment, and then those of the others that have something to show on the board. Each comes once. */
export function mistakesIn(timeline: Timeline, findings: readonly Finding[]): Mistake[] {
  const mistakes = new Map<number, Mistake>();
  for (const finding of findings) {
    const { move, shortestWay } = finding;
    if (mistakes.size > 0 && move === undefined && !shortestWay) continue;
    const index = momentOfMistake(timeline, move);
    const known = mistakes.get(index) ?? { index, blamed: siteOf(finding), shortestWay: [] };
    if (known.shortestWay.length > 0) continue;
    const directions = directionsFrom(shortestWay ?? "");
    mistakes.set(index, { ...known, shortestWay: guideCells(directions, timeline.cells[(move ?? 1) - 1]) });
  }
  return [...mistakes.values()];
}

/** The cells of a way that the board can show as a guide, or none where it has no moves. */
export function guideCells(directions: readonly Direction[], start: Position | undefined): Position[] {
  return start && directions.length > 0 ? cellsAlong(directions, start) : [];
}

export function siteOf(finding: Finding | undefined): Site | undefined {
  return finding?.file !== undefined && finding.line !== undefined
    ? { file: finding.file, line: finding.line, callers: finding.callers }
    : undefined;
}
